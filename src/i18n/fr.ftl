# Français. See en.ftl for the conventions.

decimal-separator = ,
percent = { $value } %
percent-under = moins de { $value } %
percent-over = plus de { $value } %

## Descriptions of commands and options: at most 100 characters each

command-roll = Lancer les dés : 2d6+3, d20 avantage ou un jet enregistré
command-r = Lancer les dés (raccourci de /roll)
command-saved = Vos jets enregistrés
command-saved-add = Enregistrer un jet sous un nom, puis le lancer par ce nom
command-saved-list = Lister vos jets enregistrés
command-saved-remove = Supprimer un de vos jets enregistrés
command-odds = Les probabilités exactes d'un jet, avec un graphique
command-luck = Comment les d20 d'un membre sont tombés ici
command-hp = Points de vie
command-hp-show = Afficher les PV actuels
command-hp-set = Fixer les PV à une valeur
command-hp-damage = Infliger des dégâts
command-hp-heal = Rendre des PV
command-hp-maxhp = Fixer le maximum de PV
command-hp-init = Repartir à neuf : en vie, sans PV temporaires ni états
command-hp-temp = Donner des PV temporaires ; 0 les efface
command-hp-defenses = Définir résistances, vulnérabilités et immunités
command-hp-deathsave = Faire un jet de sauvegarde contre la mort (règles 5e)
command-hp-stabilize = Stabiliser une créature mourante (règles 5e)
command-hp-history = Les derniers changements de PV
command-undo = Annuler votre dernier changement de PV ou d'état
command-party = Le groupe de ce salon et ses PV
command-rest = Un repos long : tous les PV, plus de PV temporaires
command-combat = Initiative et tours
command-combat-start = Commencer un combat dans ce salon, comme MJ
command-combat-join = Rejoindre le combat et lancer l'initiative
command-combat-add = Ajouter des monstres ; seul le MJ voit leurs PV
command-combat-next = Passer au tour suivant
command-combat-show = Publier un tableau à jour
command-combat-remove = Retirer quelqu'un du combat
command-combat-end = Terminer le combat
command-condition = Empoisonné, concentration ou tout autre mot
command-condition-add = Appliquer un état
command-condition-remove = Retirer un état
command-table = Les règles, le MJ et la langue de ce serveur
command-data = Les données qui vous concernent
command-data-export = Recevoir un fichier de toutes vos données
command-data-forget = Supprimer toutes vos données
command-help = Comment lancer les dés et suivre les PV

option-dice = Une formule comme 2d6+3, ou un jet enregistré
option-mode = Lancer avec avantage ou désavantage
option-secret = Personne d'autre ne voit la réponse
option-versus = Une seconde formule à comparer
option-saved-name = Le nom du jet enregistré
option-luck = Le membre (par défaut : vous)
option-who = Noms, mentions, une plage comme Gobelin 1-4, ou groupe (par défaut : vous)
option-leaving = Noms, mentions ou une plage comme Gobelin 1-4
option-amount = Un nombre ou un jet : 7, 2d6+3 ; pour les dégâts, aussi 8d6 feu
option-half = Les cibles qui ont réussi leur sauvegarde et subissent la moitié
option-crit = Un coup critique : double les dés, et compte double à 0 PV
option-keep = Ce qui ne change pas : la proportion (par défaut), les dégâts subis ou les PV actuels
option-ratio = La part du maximum de PV : 0,5 ou 50% (par défaut : tout)
option-resist = Types de dégâts réduits de moitié, séparés par des virgules, ou aucun
option-vulnerable = Types de dégâts doublés, séparés par des virgules, ou aucun
option-immune = Types de dégâts ignorés, séparés par des virgules, ou aucun
option-remove = Qui quitte le groupe
option-bonus = Le bonus d'initiative
option-initiative = Une initiative à utiliser au lieu de la lancer
option-monster = Le nom du monstre
option-monster-hp = Ses PV : un nombre, ou un jet refait pour chacun
option-count = Combien ; ils sont numérotés
option-condition = L'état
option-rounds = Sa durée, en tours de la créature touchée
option-rules = basic : mort à 0 PV. 5e : jets de sauvegarde contre la mort
option-gm = Le membre qui peut modifier les PV de tout le monde
option-language = La langue des réponses publiques ; auto suit celle de chaque membre
option-topic = Le sujet à expliquer

## Buttons

button-again = Relancer
button-odds = Probabilités
button-reveal = Révéler
button-damage = Dégâts
button-half = Moitié
button-heal = Soigner
button-undo = Annuler
button-death-save = Jet contre la mort
button-refresh = Actualiser
button-join = Rejoindre
button-next = Suivant
button-show-board = Voir le tableau
button-monsters = PV des monstres
button-confirm = Confirmer

## Trouble

fault-apology = Désolé, une erreur s'est produite de notre côté. L'hébergeur la retrouvera sous `{ $reference }`.
fault-busy = Le bot est occupé. Rien n'a été modifié ; réessayez dans un instant.
fault-offline = La base de données ne répond pas : rien n'a été modifié. Réessayez dans un instant ; les jets simples fonctionnent toujours.
fault-saved-offline = Vos jets enregistrés sont illisibles pour le moment : la base de données ne répond pas.
fault-unconfirmed = La base de données s'est tue pendant l'enregistrement, qui a peut-être abouti. Vérifiez `/hp history` avant de réessayer.
fault-duplicate = C'est déjà fait.
reply-refused = Discord a refusé la réponse, peut-être à cause d'AutoMod. La commande a bien été exécutée.
outdated-command = Cette commande a changé. Rechargez Discord et retapez-la.
outdated-button = Ce bouton ne fonctionne plus. Tapez la commande à la place.
missing-option = Il manque `{ $option }`, comme dans `{ $example }`.
bad-option-text = `{ $option }` accepte au plus { $most } caractères.
bad-option-integer = `{ $option }` attend un nombre entier de { $min } à { $max }.
bad-option-choice = `{ $option }` attend une valeur parmi { $choices }.
bad-option-user = `{ $option }` attend un membre.
bad-name = Un nom compte de 1 à { $longest } caractères.
denied-creature = Seul un MJ peut faire cela à { $name }. Un gestionnaire du serveur peut en nommer un avec `/table gm`.
denied-fight = Seul le MJ du combat peut faire cela.
denied-next = Seuls le MJ du combat et le joueur dont c'est le tour peuvent passer au suivant.
denied-undo = Seuls l'auteur de ce changement et les MJ peuvent l'annuler.
denied-button = Ce bouton appartient à quelqu'un d'autre.
denied-table = Seul un MJ peut modifier les réglages de la table.
denied-naming-gm = Seuls les gestionnaires du serveur peuvent nommer un MJ.

## Rolls

roll-by = 🎲 { $name } lance { $formula }
roll-success = ✅ Réussite
roll-failure = ❌ Échec
roll-natural-twenty = 🌟 20 naturel !
roll-natural-one = 💀 1 naturel !
roll-critical-success = 🌟 Réussite critique !
roll-critical-failure = 💀 Échec critique !
roll-revealed = 👁️ { $name } révèle un jet secret :
roll-already-revealed = Ce jet a déjà été révélé.
roll-already-applied = Vous avez déjà appliqué ce jet. Si c'était le mauvais bouton, faites `/undo` puis appuyez de nouveau.

saved-added = `{ $formula }` est enregistré sous { $name }. Lancez-le avec `/roll { $name }`.
saved-replaced = Il remplace `{ $formula }`.
saved-removed = Jet supprimé : { $name }, qui valait `{ $formula }`.
saved-reserved = `{ $name }` a déjà un sens dans un jet et ne peut pas servir de nom. Commencez par un autre mot.
saved-full = Vous avez { $most } jets enregistrés ici, le maximum. Faites de la place avec `/saved remove`.
saved-heading = Vos jets enregistrés ({ $count }) :
saved-none = Vous n'avez aucun jet enregistré ici. Essayez `/saved add Épée dice:1d20+7; 1d8+4[tranchant]`.
saved-unknown = Vous n'avez aucun jet nommé `{ $typed }`. Voir `/saved list`.
saved-near = Vous n'avez aucun jet nommé `{ $typed }`. Vouliez-vous dire `{ $name }` ?

## Odds and luck

odds-chance = Chances de réussite : { $chance }
odds-mean = Moyenne { $mean }
odds-usual = le plus souvent de { $low } à { $high }
odds-bounds = de { $min } à { $max }
odds-unbounded = à partir de { $min }, sans maximum
odds-estimate = ⚠️ Estimation par tirages, non exacte : les probabilités sont à ±{ $margin } point près.
odds-duel = 🟦 bat 🟧 { $first } · 🟧 bat 🟦 { $second } · égalité { $ties }
odds-rank = Un total de { $total } fait mieux que { $share } des jets.
odds-first-part = Le graphique montre la première formule.
odds-versus-one-part = Pour comparer, donnez une seule formule de chaque côté, sans `;`.
odds-alt = Diagramme de la probabilité de chaque total de { $formula }, qui va le plus souvent de { $low } à { $high }.

luck-heading = 🍀 { $name } a lancé { $count } d20 ici.
luck-none = 🍀 { $name } n'a encore lancé aucun d20 en public ici.
luck-average = Moyenne de { $mean }, contre { $fair } pour un dé équilibré.
luck-naturals = 20 naturels : { $twenties } · 1 naturels : { $ones } · attendus pour chacun : { $expected }
luck-too-few = C'est trop peu de jets pour en conclure quoi que ce soit. Revenez après { $least } jets.
luck-ordinary = Rien d'inhabituel : des dés équilibrés tombent souvent ainsi.
luck-high = Une chance inhabituelle : avec des dés équilibrés, un tel écart arrive moins d'une fois sur { $times }.
luck-low = Une malchance inhabituelle : avec des dés équilibrés, un tel écart arrive moins d'une fois sur { $times }.
luck-uneven = La moyenne est ordinaire, mais les faces sont très inégales : des dés équilibrés le font environ une fois sur 100.
luck-legend = 🟦 obtenus · 🟧 dés équilibrés
luck-alt = Diagramme de la fréquence de chaque face sur { $count } d20, de moyenne { $mean }, face aux 5 % d'un dé équilibré.
luck-one-member = La chance se compte pour un membre à la fois. Nommez-en ou mentionnez-en un.

## Amounts and targets

amount-ambiguous = `{ $typed }` peut se lire de deux façons. Écrivez un entier sans séparateur (`{ $whole }`), et les décimales avec un point.
amount-leftover = Un montant n'accepte pas de commentaire : `{ $word }` n'a pas été compris et rien n'a été modifié. Pour choisir une cible, utilisez `who:{ $word }`.
amount-near-type = `{ $word }` n'est pas un type de dégâts. Vouliez-vous dire `{ $kind }` ? Un type à vous s'écrit entre crochets : `[{ $word }]`.
amount-not-one = Un montant est un seul nombre ou un seul jet, sans `;`, répétition ni `vs`.
amount-out-of = Donnez un seul nombre. Les PV et leur maximum se fixent séparément : `/hp maxhp { $max }`, puis `/hp set { $health }`.
amount-percent = Un montant s'exprime en points. Pour repartir à une part du maximum, utilisez `/hp init ratio:{ $typed }`.
amount-secret = Un changement de PV ne peut pas être secret : rien n'a été lancé. Lancez avec `/roll`, puis donnez le nombre.
amount-fraction = Un nombre à virgule doit être seul : il ne peut pas faire partie d'une formule.
amount-mixed-types = La part de chaque type n'est pas claire. Étiquetez chaque terme d'une somme, comme dans `1d8[tranchant]+2d6[feu]`.
amount-too-large = Un montant ne peut pas dépasser { $most }.
amount-negative-damage = Les dégâts ne peuvent pas être négatifs. Pour rendre des PV, utilisez `/hp heal`.
amount-negative-gain = Ce montant ne peut pas être négatif. Pour retirer des PV, utilisez `/hp damage`.

who-nobody = Cela ne désigne personne ici.
who-too-many = C'est trop : { $most } au plus à la fois.
who-unknown = Personne ici ne s'appelle `{ $typed }`. Choisissez un nom dans la liste, ou @mentionnez le membre.
who-near = Personne ici ne s'appelle `{ $typed }`. Vouliez-vous dire { $names } ?
who-ambiguous = `{ $typed }` désigne plusieurs créatures : { $names }. Choisissez dans la liste, ou utilisez ce qui est entre parenthèses.
unfit-slain = { $name } a succombé : ni soins ni repos n'y feront rien. Seuls `/hp init`, `/hp set` ou une annulation lui rendront la vie.
unfit-not-dying = { $name } n'est pas en train de mourir.
unfit-condition = { $name } n'a pas l'état { $condition }.

## Hit points

status-line = { $name } : { $state }
status-temp = { $amount } PV temp.
status-dead = 💀 mort
status-dying = 🩸 mourant
status-dying-tallies = 🩸 mourant ({ $successes } { $successes ->
        [one] réussite
       *[other] réussites
    }, { $failures } { $failures ->
        [one] échec
       *[other] échecs
    })
status-stable = 💤 stabilisé
status-healthy = 🟢 indemne
status-hurt = 🟡 blessé
status-bloodied = 🔴 en sang
status-down = 💀 vaincu
status-condition-for = { $name } ({ $rounds } { $rounds ->
        [one] round
       *[other] rounds
    })

deed-set = ✏️ PV fixés
deed-damage = 💥 Dégâts
deed-heal = 💚 Soins
deed-maxhp = ❤️ PV max
deed-init = ✨ Remise à neuf
deed-temp = 🛡️ PV temporaires
deed-defenses = 🛡️ Défenses
deed-death-save = 🎲 Jet de sauvegarde contre la mort
deed-stabilize = 🩹 Premiers soins
deed-rest = 🏕️ Repos long
deed-condition = 🌀 État

step-saved = sauvegarde
step-immune = immunité
step-resistant = résistance
step-vulnerable = vulnérabilité
damage-critical = coup critique
damage-in-all = { $amount } en tout
damage-from-temp = { $amount } pris sur les PV temporaires
damage-failures = compte pour { $count ->
        [one] un échec
       *[other] deux échecs
    } contre la mort
damage-massive = mort instantanée par dégâts massifs
damage-concentration = sauvegarde de concentration DD { $dc }
damage-half-not-a-target = { $name } figure dans `half` mais pas parmi les cibles. Indiquez toutes les créatures touchées dans `who`.
temp-cleared = PV temporaires effacés
temp-higher-stays = en avait { $had } ; ils ne se cumulent pas, la valeur la plus haute reste
set-relative = `/hp set` attend une nouvelle valeur, pas une variation. Vouliez-vous dire `/hp heal { $amount }` ?
set-clamped-low = ramené à 0
set-clamped-high = limité au maximum
maxhp-relative = `/hp maxhp` attend le nouveau maximum, pas une variation. Pour un gain de niveau, utilisez `/hp maxhp { $total } keep:damage`.
maxhp-was = le maximum était de { $max }
maxhp-clamped = ramené au minimum de 1
init-unreadable = `{ $typed }` n'est pas une proportion. Écrivez `0,5` ou `50%`.
init-not-alive = La proportion doit dépasser 0, puisqu'il s'agit de rendre la vie. Pour 0 PV, utilisez `/hp set 0`.
defenses-none = aucune défense
defenses-unknown-type = `{ $word }` n'est pas un type de dégâts. Un type à vous s'écrit entre crochets, comme `[sacré]`, et `aucun` vide la liste.
defenses-too-many = Une liste contient au plus { $most } types, de { $longest } caractères chacun.
save-needs-5e = L'agonie relève des règles 5e. Un MJ peut les activer avec `/table rules:5e`.
save-outdated = Ce bouton valait pour un jet précédent : rien n'a été lancé. Pour le prochain, utilisez celui-ci.
save-natural-one = 💀 1 naturel : deux échecs
save-natural-twenty = 🌟 20 naturel : de retour avec 1 PV

hint-maxhp = Tout le monde commence à 100 PV. Fixez votre maximum avec `/hp maxhp`.
hint-rules = Pour les jets de sauvegarde contre la mort, un MJ peut utiliser `/table rules:5e`.
hint-ratio-kept = La proportion a été conservée. Pour faire le plein, utilisez `/hp set { $max }`.
hint-ratio-above-one = Une proportion supérieure à 1 donne tous les PV. Pour un pourcentage, ajoutez `%`.
hint-raise = Pour relever le maximum, utilisez `/hp maxhp`.
hint-set-negative = Pour retirer des PV, utilisez `/hp damage`.

history-heading = 📜 { $name }, du plus récent au plus ancien :
history-empty = 📜 Aucun changement pour { $name }.
history-entry = { $deed } par { $author } : { $state }
history-undone = annulé
history-forgotten = un ancien membre
undo-done = ↩️ { $name } annule : { $deed }
undo-nothing = Vous n'avez rien à annuler ici.
undo-gone = C'est déjà annulé, ou trop ancien pour l'être.
undo-blocked = Impossible d'annuler tant qu'un changement plus récent touche { $name } : { $deed } par { $author }. Annulez d'abord celui-là.
undo-no-effect = Il n'y avait rien à rétablir.

party-heading = 👥 Le groupe
party-empty = Ce salon n'a pas encore de groupe. Rejoignez-le en fixant vos PV avec `/hp maxhp`.
party-not-in = { $name } ne fait pas partie du groupe de ce salon.
party-removed = 👋 Départ du groupe : { $names }

## Fights

combat-gathering = ⚔️ Lancez l'initiative !
combat-round = ⚔️ Round { $round } · à { $name } de jouer
combat-your-turn = ⚔️ { $name }, à vous de jouer (round { $round }).
combat-joined = 🎲 { $name } rejoint le combat, initiative { $initiative }
combat-added = ⚔️ Ajout au combat, initiative { $initiative }
combat-removed = 👋 Sortie du combat : { $names }
combat-ended = 🏁 Le combat est terminé{ $rounds ->
        [0] {""}
        [one] , après un round
       *[other] , après { $rounds } rounds
    }.
combat-none = Il n'y a pas de combat dans ce salon. Commencez-en un avec `/combat start`.
combat-over = Ce combat est terminé.
combat-already = Un combat est déjà en cours dans ce salon. Affichez-le avec `/combat show`, ou terminez-le avec `/combat end`.
combat-already-in = Vous êtes déjà dans ce combat. Jusqu'au premier tour, vous pouvez corriger votre place avec `/combat join bonus:3`.
combat-not-in = { $name } n'est pas dans ce combat.
combat-nobody = Personne ne peut jouer dans ce combat. Appuyez sur Rejoindre, ou utilisez `/combat add`.
combat-full = Un combat compte au plus { $most } combattants.
combat-no-monsters = Ce combat n'a pas de monstres.
combat-no-hp = Un monstre doit avoir plus de 0 PV.
combat-reserved-name = `{ $name }` a déjà un sens dans `who`. Choisissez un autre nom.
hint-combat = Joueurs : appuyez sur Rejoindre, ou utilisez `/combat join bonus:3`. MJ : ajoutez des monstres avec `/combat add`, puis appuyez sur Suivant.
hint-monsters = Personne d'autre ne voit ces nombres.
hint-turn-moved = Le tour était déjà passé. Ce tableau est maintenant à jour.
condition-removed = fin de l'état { $condition }
condition-ended = ⏳ { $name } : l'état { $condition } prend fin.
condition-too-many = { $name } a { $most } états, le maximum.

## Settings and data

table-rules-basic = Règles : `basic`, où l'on meurt à 0 PV.
table-rules-5e = Règles : `5e`, avec jets de sauvegarde contre la mort.
table-gm = MJ : { $name }, ainsi que les gestionnaires du serveur.
table-no-gm = MJ : les gestionnaires du serveur.
table-language = Langue des réponses publiques : { $code }.
table-language-auto = Langue : `auto`, celle de chaque membre.

data-exported = Voici toutes les données qui vous concernent, sur tous les serveurs.
data-file = Vos données, en JSON
data-forget-ask = Ceci supprime vos PV, votre historique, vos jets enregistrés et votre chance sur tous les serveurs, sans retour possible. `/data export` vous en donne d'abord une copie.
data-half-forgotten = Vos données sont supprimées, mais la base a cessé de répondre avant l'effacement des réponses récentes. Appuyez de nouveau sur Confirmer dans un instant.
data-forgotten = Toutes les données qui vous concernaient ont été supprimées.

## Help

topic-dice = Dés
topic-odds = Probabilités
topic-hp = PV
topic-combat = Combat
topic-saved = Jets enregistrés
help-welcome = 🎲 hitdice lance les dés et suit les PV.
help-first-roll = `{ $example }` lance les dés
help-first-maxhp = `{ $example }` fixe vos PV max
help-first-damage = `{ $example }` encaisse un coup
help-first-heal = `{ $example }` boit une potion
help-first-undo = `{ $example }` annule une erreur
help-data = Vos données : `/data export`, `/data forget`
help-dice =
    🎲 Tapez une formule, suivie d'un commentaire si vous voulez.
    `avantage` et `désavantage` lancent deux fois · `vs 15` teste un seuil · `critique` double les dés · `secret` cache le jet
    `4d6kh3` garde les meilleurs · `3d6!` explose · `2d6ro1` relance une fois · `6d10t7` compte les réussites
    Nommez un type de dégâts, et chacun reçoit un bouton pour les subir.
help-odds = 📊 Tout ce qui se lance a ses probabilités. Le bouton Probabilités d'un jet montre ce qu'il valait.
help-hp = ❤️ Chaque commande agit sur vous, sauf si `who` désigne d'autres cibles. Les joueurs peuvent aider tout le monde et blesser les monstres ; le reste revient au MJ.
help-combat = ⚔️ Commencez un combat, laissez les joueurs le rejoindre, ajoutez des monstres, puis appuyez sur Suivant à chaque tour.
help-saved = 💾 Enregistrez un jet une fois, puis utilisez son nom : `/roll longsword avantage` ou `/hp damage longsword critique`.

## The terminal

play-no-token =
    DISCORD_TOKEN n'est pas défini : le bot ne se connecte pas à Discord.
    Pour obtenir un jeton, créez une application sur https://discord.com/developers/applications,
    ouvrez sa page Bot, cliquez sur Reset Token, et mettez `DISCORD_TOKEN=…` dans un fichier `.env`.
play-welcome =
    Tapez les commandes comme dans Discord : `/roll 3d8 avantage`, `/hp damage 7`, `/help`.
    `bob: /hp show` agit pour un autre joueur, `click Annuler` appuie sur un bouton, et `quit` quitte.
play-private = (visible par vous uniquement)
play-file = Fichier : { $path }
play-unknown-command = La commande `{ $typed }` n'existe pas. Essayez `/help`.
play-choose-command = Choisissez parmi { $commands }.
play-stray-text = `{ $typed }` n'a pas sa place ici. La commande est `{ $usage }`.
play-repeated-option = `{ $option }` est donné deux fois.
play-no-button = Aucune réponse récente n'a de bouton `{ $typed }`.

## Words of the game

words-for-me = moi
words-for-party = groupe, le groupe
words-for-none = aucun, aucune
words-for-healing = soin, soins, guérison
words-for-filler = dégâts, dégât, de, d, et, pv, vie

type-acid = acide
words-type-acid = acide
type-bludgeoning = contondant
words-type-bludgeoning = contondant, contondants, contondante
type-cold = froid
words-type-cold = froid
type-fire = feu
words-type-fire = feu
type-force = force
words-type-force = force
type-lightning = foudre
words-type-lightning = foudre
type-necrotic = nécrotique
words-type-necrotic = nécrotique, nécrotiques
type-piercing = perforant
words-type-piercing = perforant, perforants, perforante
type-poison = poison
words-type-poison = poison
type-psychic = psychique
words-type-psychic = psychique, psychiques
type-radiant = radiant
words-type-radiant = radiant, radiants, radiante
type-slashing = tranchant
words-type-slashing = tranchant, tranchants, tranchante
type-thunder = tonnerre
words-type-thunder = tonnerre

condition-blinded = aveuglé
words-condition-blinded = aveuglé, aveuglée
condition-charmed = charmé
words-condition-charmed = charmé, charmée
condition-concentrating = concentration
words-condition-concentrating = concentration, concentré, concentrée
condition-deafened = assourdi
words-condition-deafened = assourdi, assourdie
condition-exhaustion = épuisement
words-condition-exhaustion = épuisement, épuisé, épuisée
condition-frightened = effrayé
words-condition-frightened = effrayé, effrayée
condition-grappled = agrippé
words-condition-grappled = agrippé, agrippée
condition-incapacitated = neutralisé
words-condition-incapacitated = neutralisé, neutralisée
condition-invisible = invisible
words-condition-invisible = invisible
condition-paralyzed = paralysé
words-condition-paralyzed = paralysé, paralysée
condition-petrified = pétrifié
words-condition-petrified = pétrifié, pétrifiée
condition-poisoned = empoisonné
words-condition-poisoned = empoisonné, empoisonnée
condition-prone = à terre
words-condition-prone = à terre
condition-restrained = entravé
words-condition-restrained = entravé, entravée
condition-stunned = étourdi
words-condition-stunned = étourdi, étourdie
condition-unconscious = inconscient
words-condition-unconscious = inconscient, inconsciente

## Dice

dice-try = Essayez { $only }.
dice-try-either = Essayez { $first } ou { $second }.
dice-success = réussite
dice-failure = échec
dice-too-long = Une formule compte au plus { $limit } caractères.
dice-too-many-dice = Une commande lance au plus { $limit } dés, relances et explosions comprises.
dice-too-many-sides = Un dé a au plus { $limit } faces.
dice-too-deep = Les parenthèses s'imbriquent sur { $limit } niveaux au plus.
dice-too-many-results = Une commande donne au plus { $limit } résultats.
dice-overflow = Cela donne un nombre trop grand : la limite est d'environ 9 × 10¹⁸.
dice-division-by-zero = C'est une division par zéro.
dice-count-below-one = Il faut au moins 1 dé.
dice-sides-below-one = Un dé a au moins 1 face.
dice-repeat-below-one = Un jet se fait au moins une fois.
dice-nothing-kept = Cela écarterait tous les dés : il faut en garder au moins un.
dice-nothing-dropped = Il faut écarter au moins 1 dé.
dice-endless = Ce jet ne finirait jamais : toutes les faces seraient relancées.
dice-no-such-face = Aucune face de ce dé ne déclencherait cela. `<` et `>` sont stricts : `<=` et `>=` incluent le nombre.
dice-empty = Il n'y a rien à lancer. Un jet s'écrit `d20+5` ou `2d6`.
dice-unknown-start = Ce ne sont ni des dés ni un jet enregistré. Un jet commence par ses dés, comme `d20+5 discrétion`.
dice-unknown-word = Il faut ici un nombre ou des dés, pas un mot.
dice-unknown-modifier = Ce n'est pas un modificateur de dés. Un commentaire est précédé d'une espace.
dice-needs-value = Il manque ici un nombre ou des dés.
dice-needs-sides = Le nombre de faces vient juste après le `d`.
dice-needs-number = Ce modificateur doit être suivi d'un simple nombre, comme `kh3`, `min2` ou `t7`.
dice-needs-one-value = Cette fonction prend une seule valeur, comme `ceil(3d6/2)`.
dice-needs-two-values = Cette fonction prend au moins deux valeurs, comme `max(1d6-2, 1)`. Pour le meilleur dé d'un lot, utilisez `kh1`.
dice-two-divisions = `ceil()` n'arrondit qu'une division. Donnez à chacune son `ceil()`.
dice-fraction = Les nombres sont entiers et sans séparateur. Pour une fois et demie, écrivez `*3/2`.
dice-unclosed = Cette parenthèse ou ce crochet n'est jamais fermé.
dice-inside-brackets = Les parenthèses ne contiennent que du calcul. Mots-clés, seuils et commentaires viennent après.
dice-empty-label = Cette étiquette est vide.
dice-leftover = Cela ressemble à un bout de formule, mais n'a pas sa place ici.
dice-stray-modifier = Un modificateur vient juste après ses dés.
dice-group-modifier = Un groupe ne peut que garder ou écarter parmi deux totaux ou plus, comme `{ "{" }1d8, 2d4{ "}" }kh1`.
dice-failure-alone = `f` se retranche des réussites, qui viennent donc avant, comme `6d10t7f1`.
dice-repeated = Il y a déjà un seuil ici, et il n'en faut qu'un.
dice-ambiguous-reroll = Les lanceurs de dés divergent sur cette relance : cette face seule, ou aussi celles du dessous ?
dice-ambiguous-explosion = Les lanceurs de dés divergent sur cette explosion : cette face seule, ou aussi celles du dessus ?
dice-ambiguous-comparison = Faut-il compter les dés qui réussissent, ou tester leur total ?
dice-ambiguous-times = Faut-il multiplier, ou répéter le jet ?
dice-leading-plus = Un jet ne commence pas par `+`, que les autres lanceurs de dés lisent chacun à sa façon.
dice-spaced-count = Est-ce un jet de plusieurs dés, ou plusieurs jets séparés ?
dice-not-secret = Rien n'a été lancé. Pour un jet privé, ajoutez `secret` à la fin.
dice-no-die-can = Cela compterait les dés qui réussissent, et aucun ne le peut.
dice-every-die-does = Cela compterait les dés qui réussissent, et tous le font.
dice-keyword-in-comment = Au milieu d'un commentaire, est-ce un mot-clé ou un simple mot ?
dice-denied-keyword = Ce mot-clé est nié. Fait-il seulement partie du commentaire, ou doit-il compter ?
dice-notation-in-comment = Ceci se perdrait dans le commentaire, sans être lancé ni ajouté.
dice-misspelt = C'est presque un mot-clé, mais ce ne serait qu'un commentaire.
dice-spelled-out = En toutes lettres, ce ne serait qu'un commentaire. Utilisez des signes comme `+2`, ou `kh3` pour garder, `dl1` pour écarter et `ro1` pour relancer.
dice-target-not-number = Un seuil est un seul nombre entier, comme `vs 15`.
dice-not-simple = Une formule simple se compose d'un nombre, d'un dé et d'un modificateur, comme `2d6+1`, `3d8` ou `d6`.

## Words that players type after a formula. Those of every language work for everyone.

words-advantage = avantage, l'avantage
words-disadvantage = désavantage, desavantage
words-crit = critique
words-secret = secret
words-target = dd, contre
words-armour = ca
words-with = avec, avec un
words-without = sans, pas, pas de, pas un, aucun
words-without-after = aucune
words-private = privé, prive, secrètement, caché
words-near-crit = critiques, crité
words-operation = garder, garde, relancer, relance, moins, fois
words-operand = meilleur, meilleurs, pire, pires

## Why a formula has no odds

odds-error-fails = Pas de probabilités pour une formule dont certains jets donnent une erreur. { $reason }
odds-error-may-divide-by-zero = Pas de probabilités pour une formule qui risque de diviser par zéro. Gardez le diviseur au-dessus de zéro, par exemple avec `max(1, …)`.
odds-error-may-draw-too-many = Pas de probabilités pour une formule qui risque de demander plus de { $limit } dés, relances et explosions comprises. Essayez avec moins de dés.
odds-error-too-intricate = Ces dés ont trop de relances et d'explosions pour en calculer les probabilités. Essayez avec moins de modificateurs.
odds-error-too-large = Cette formule est trop grande pour en calculer, ou même en estimer, les probabilités. Essayez avec moins de dés ou de modificateurs.
