## Hit points

status-line = { $name } : { $state }
status-temp = { $amount } PV temp.
status-dead = 💀 mort
status-dying = 🩸 mourant
status-dying-tallies = { $successes } { $successes ->
        [one] réussite
       *[other] réussites
    }, { $failures } { $failures ->
        [one] échec
       *[other] échecs
    }
status-stable = 💤 stabilisé
status-healthy = indemne
status-hurt = blessé
status-bloodied = en sang
status-down = vaincu
status-condition-for = { $name } ({ $rounds } { $rounds ->
        [one] round
       *[other] rounds
    })

change-set = PV fixés
change-damage = Dégâts
change-heal = Soins
change-maxhp = PV max
change-init = Remise à neuf
change-temp = PV temporaires
change-defenses = Défenses
change-death-save = Jet de sauvegarde contre la mort
change-stabilize = Premiers soins
change-rest = Repos long
change-condition = État

step-saved = réussi
step-immune = immunité
status-condition-immunities = ne peut pas être : { $list }
step-resistant = résistance
step-vulnerable = vulnérabilité
damage-critical = coup critique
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
set-relative = `/hp set` attend une nouvelle valeur, pas une variation.
set-clamped-low = ramené à 0
set-clamped-high = limité au maximum
maxhp-relative = `/hp maxhp` attend le nouveau maximum, pas une variation.
maxhp-was = le maximum était de { $max }
maxhp-clamped = ramené au minimum de 1
init-unreadable = `{ $typed }` n'est pas une proportion. Écrivez `0,5` ou `50%`.
init-not-alive = La proportion doit dépasser 0, puisqu'il s'agit de rendre la vie. Pour 0 PV, utilisez `/hp set amount:0`.
defenses-none = aucune défense
defenses-unknown-type = `{ $word }` n'est pas un type de dégâts. Un type à vous s'écrit entre crochets, comme `[sacré]`, et `aucun` vide la liste.
defenses-too-many = Une liste contient au plus { $most } types, de { $longest } caractères chacun.
save-needs-5e = L'agonie relève des règles 5e. Un MJ peut les activer avec `/table rules:5e`.
save-outdated = Ce bouton valait pour un jet précédent : rien n'a été lancé. Pour le prochain, utilisez celui-ci.
save-natural-one = 💀 1 naturel : deux échecs
save-natural-twenty = 🌟 20 naturel : de retour avec 1 PV

hint-maxhp = Fixez votre maximum : `/hp maxhp`
hint-rules = Pour les jets de sauvegarde contre la mort, un MJ peut utiliser `/table rules:5e`.
hint-ratio-above-one = Une proportion supérieure à 1 donne tous les PV. Pour un pourcentage, ajoutez `%`.

history-heading = 📜 { $name }, du plus récent au plus ancien :
history-empty = 📜 Aucun changement pour { $name }.
history-entry = { $change } par { $author }
history-undone = annulé
history-forgotten = un ancien membre
undo-done = { $name } annule : { $change }
undo-nothing = Vous n'avez rien à annuler ici.
undo-gone = C'est déjà annulé, ou trop ancien pour l'être.
undo-blocked = Un changement plus récent à { $name } y fait obstacle : { $change } par { $author }. Annulez d'abord celui-là.
undo-blocked-by = Un changement plus récent par { $author } y fait obstacle.
undo-no-effect = Il n'y avait rien à rétablir.

party-heading = 👥 Le groupe
party-empty = Ce salon n'a pas encore de groupe. Rejoignez-le en fixant vos PV avec `/hp maxhp`.
party-not-in = { $name } ne fait pas partie du groupe de ce salon.
party-removed = 👋 Départ du groupe : { $names }
status-ac = CA { $ac }
damage-typed = { $amount } dégâts { $kind }
damage-untyped = { $amount } dégâts
damage-cancelled = immunité : { $types } sans effet
change-concentration = Concentration
change-attack = Attaque
change-spell = Sort
change-sheet = Fiche
change-counter = Compteur
change-short-rest = Repos court
change-hit-die = Dé de vie
change-turn = Tour suivant
change-roster = Changement du combat
change-fight-end = Fin du combat
maxhp-ratio-kept = proportion conservée
defenses-qualifier = Une réserve comme « d'attaques non magiques » n'est pas suivie. Les types seuls vaudraient contre toute attaque.
save-once-a-turn = Ce jet contre la mort a été lancé. Le suivant viendra à votre prochain tour.
undo-last-was = Votre dernier geste : { $change }.
undo-fight-moved = Le combat a changé depuis : impossible d'annuler.
undo-elsewhere = C'était dans un autre salon. Annulez-le là-bas.
