## Cards. These are read only when one is asked for, so every key starts with `card-`

## Finding one

card-unknown = Le SRD n'a rien du nom de `{ $typed }`.
card-how-to-add = Ajoutez votre sort avec `/spell import`, une action avec `/character edit`, ou un monstre avec `/monster import`.
card-did-you-mean = Vouliez-vous dire { $list } ?
card-which = `{ $typed }` a plusieurs sens. Lequel ?
card-index = Choisissez pour lire sa fiche, ou utilisez `/lookup` pour le reste.
card-see-also = Voir aussi : { $list }
card-for-gms = La fiche d'un monstre est réservée aux MJ et à ceux qui peuvent prendre sa forme.
card-only-named = Le bot n'a que le nom de { $name }. Son effet revient à la table.
card-shared-by = Partagé par { $name }
card-page = Page { $page } sur { $count }

## The small print

card-applied = Le bot gère tout, sauf mouvement et vue.
card-partly = Le bot laisse à la table ce qui porte ✋.
card-manual = Le bot laisse son effet à la table.
card-shown-for = Valeurs pour { $list }.
card-for-reader = { $name }
card-for-example = le niveau { $level }, modificateurs de { $modifier }
card-for-amount = une quantité de 1
card-for-caster = un lanceur de niveau { $level }, modificateurs de { $modifier }
card-for-choice = le choix « { $choice } »
card-slot = Emplacement { $level }
card-kind-spell = sort
card-kind-action = action
card-kind-monster = monstre
card-kind-2014 = 2014
card-kind-2024 = 2024
card-kind-condition = état

## The first lines

card-time = Temps : { $value }
card-range = Portée : { $value }
card-area = Zone : { $value }
card-components = Composantes : { $value }
card-duration = Durée : { $value }
card-ritual = rituel
card-touch = contact
card-self = personnelle
card-instant = instantanée
card-shape = { $shape } de { $size }
card-reach = allonge { $value }
card-ranges = portée { $value }
card-feet = { $count } pieds
card-miles = { $count ->
    [one] { $count } mile
   *[other] { $count } miles
}
card-rounds = { $count ->
    [one] { $count } round
   *[other] { $count } rounds
}
card-minutes = { $count ->
    [one] { $count } minute
   *[other] { $count } minutes
}
card-hours = { $count ->
    [one] { $count } heure
   *[other] { $count } heures
}
card-days = { $count ->
    [one] { $count } jour
   *[other] { $count } jours
}
card-targets = { $count ->
    [one] { $count } cible
   *[other] { $count } cibles
}
card-rays = { $count ->
    [one] { $count } tir
   *[other] { $count } tirs, cibles au choix
}
card-per-rest = { $count } par repos
card-per-turn = { $count } par tour
card-in-lair = { $count } dans son antre
card-costs = coûte { $value }
card-free-on-failure = gratuit si le jet échoue encore
card-choice = Au choix : { $value }
card-up-to-cr = jusqu'au FP { $cr }
card-when-hit = quand une attaque touche
card-when-hitting = après avoir touché
card-when-missed = quand une attaque rate
card-when-missing = après avoir raté
card-when-failing-a-save = sur une sauvegarde ratée
card-when-failing-a-check = sur un test raté
card-when-failing-a-roll = sur un d20 raté
card-when-a-foe-succeeds = quand un ennemi réussit un jet
card-when-an-ally-fails = quand un allié rate un jet
card-when-an-ally-is-hit = quand un allié est touché
card-when-a-spell-is-cast = quand un sort est lancé
card-when-damaged = quand un autre vous blesse

## Steps

card-or = { $first } ou { $last }
card-and = { $first } et { $last }
card-or-else = { $first } ; ou { $last }
card-only = N'agit que { $test }
card-works = Agit { $test }
card-no-save = aucune { $test }
card-chosen-ability = avec la caractéristique choisie
card-casts = Lance sans emplacement : { $list }
card-casts-as-usual = Lance au coût habituel : { $list }
card-twist-you = sur soi uniquement
card-twist-only-one = met fin au précédent
card-twist-no-concentration = sans concentration
card-twist-no-temp-hp = sans PV temporaires
card-twist-beast-or-humanoid = seulement une bête ou un humanoïde
card-repeats = Réutilisable tant que l'effet dure
card-zone = Reproposé au tour des ennemis
card-more = Il a d’autres effets, que le bot n’applique pas
card-otherwise = sinon
card-to = pour { $who }
card-melee = Attaque au corps à corps
card-ranged = Attaque à distance
card-hits = { $attack } réussie
card-misses = Si elle rate
card-fails = { $roll }, échec
card-passes = { $roll }, réussite
card-success = En cas de réussite
card-first-success = Si le premier jet réussit
card-half = moitié des dégâts
card-dc-plus-damage = DD { $dc } + les dégâts
card-damage = dégâts : { $amount }
card-heals = soigne { $amount }
card-temp = { $amount } PV temporaires
card-form-hp = les PV de la forme en PV temporaires
card-revives = vit, avec en PV : { $amount }
card-drains = PV max réduits : { $amount }
card-taken = les dégâts infligés
card-half-taken = la moitié des dégâts infligés
card-up-to-half = { $most }, jusqu'à la moitié du maximum
card-all-hp = tous ses PV
card-stabilizes = se stabilise
card-tallies = le compte du tour augmente de : { $amount }
card-kills = meurt
card-breaks = la concentration cesse
card-ends = met fin à : { $list }
card-ends-this = l'effet cesse
card-eases = { $condition } baisse de 1
card-dispels = dissipe les sorts jusqu'au niveau { $level }, et les autres sur un test ({ $bonus }) contre 10 + leur niveau
card-counters = le sort ou l'attaque échoue
card-short-rest = récupère comme après un repos court
card-summons = convoque { $list }
card-rolls = lancez { $dice }
card-regains = récupère { $cost }
card-refills = remonte à { $cost }
card-spends = dépense { $cost }
card-this = ce jet : { $effect }
card-offers = peut utiliser { $name }

## Conditions and traits

card-first-level = commence à { $level }
card-form = prend le profil : { $monster }
card-own-mind = garde son esprit
card-aura = ses alliés en profitent aussi
card-escape = évasion : { $check }
card-contest = contre { $check } de l’adversaire
card-either-check = Athlétisme ou Acrobaties
card-ended-by = cesse si { $who } a l'état { $value }
card-once-a-turn = une fois par tour
card-until-start = jusqu'à ce que { $who } rejoue
card-until-end = jusqu'à ce que { $who } ait rejoué
card-this-turn = ce tour-ci
card-attacked = attaques subies : { $change }
card-next-attacked = prochaine attaque subie : { $change }
card-damaged = dégâts des coups reçus : { $change }
card-immune = immunité : { $condition }
card-on-gaining-this = quand l'effet commence
card-on-losing-this = quand l'effet cesse
card-on-turn-start = au début de son tour
card-on-turn-end = à la fin de son tour
card-on-source-turn-start = au début du tour de la source
card-on-source-turn-end = à la fin du tour de la source
card-on-attacking = après son attaque
card-on-hitting = quand son attaque touche
card-on-missing = quand son attaque rate
card-on-being-hit = quand un coup l'atteint
card-on-being-missed = quand une attaque le rate
card-on-being-healed = quand on le soigne
card-on-nearly-being-hit = quand un coup va l'atteindre
card-on-being-aimed-at = quand une attaque ou des dégâts sans zone le visent
card-on-initiative = au jet d'initiative
card-on-felling = quand il réduit quelqu'un à 0 PV
card-on-dealing-damage = quand il inflige des dégâts
card-on-casting = quand il lance un sort
card-on-acting = quand il fait une action ou une réaction
card-on-damage = quand il subit des dégâts
card-on-dropping = au moment de tomber à 0 PV
card-on-clearing-temp-hp = quand on lui retire ses PV temporaires
card-on-other-harm = après un acte hostile sans dégâts
card-on-falling = une fois à 0 PV
card-on-another-falling = quand un autre tombe à 0 PV
card-on-damage-to-another = quand un autre subit des dégâts
card-on-long-rest = après un repos long
card-on-short-rest = après un repos court
card-on-healing-another = quand il soigne quelqu'un
card-on-summoner-being-healed = quand son invocateur est soigné

## Tests

card-caster = le lanceur
card-user = l'utilisateur
card-bearer = le porteur
card-target = la cible
card-other = l'autre créature
card-source = la source
card-if = si { $test }
card-unless = sauf si { $test }
card-but-not = mais pas si { $test }
card-so = { $value }
card-not = non ({ $value })
card-is = { $who } { $value }
card-is-same = { $who } est { $value }
card-is-hp = { $who } a au plus { $value } PV
card-is-size = { $who } est au plus de taille { $value }
card-is-type = { $who } est de type { $value }
card-is-immune = { $who } a l'immunité : { $value }
card-has = { $who } a « { $value } »
card-has-from = { $who } a « { $value } » par { $from }
card-state-hurt = a perdu des PV
card-state-bloodied = a au plus la moitié de ses PV
card-state-already-bloodied = subit des dégâts en étant déjà à la moitié de ses PV ou moins
card-state-down = est à 0 PV
card-state-felled = tombe ainsi à 0 PV
card-state-dead = a perdu la vie
card-state-first = est la première
card-state-an-ally = un allié
card-state-an-early-ally = un allié (1 + le niveau du sort au plus)
card-state-in-armor = en armure
card-state-nimble = résiste mieux en Dex qu'en For
card-state-on-sources-side = du même camp que { $source }
card-again = il a été lancé plus tôt
card-first-use = on vient de le lancer
card-dealt = les dégâts sont de type { $value }
card-against = c'est contre l'état { $value }
card-at-level = son niveau atteint { $value }
card-with = c'est avec : { $value }
card-choosing = le choix est « { $value } »
card-none-left = la réserve de { $value } est vide
card-all-left = la réserve de { $value } est pleine
card-some-spent = la réserve de { $value } est entamée
card-some-left = il reste de la réserve de { $value }
card-held = la fiche le compte déjà
card-keeping = le sort est { $value }
card-rolled = le dé donne { $faces }
card-rolled-at-least = le dé donne { $value } ou plus
card-rolled-at-most = le dé donne { $value } ou moins
card-failed-by = le jet est raté de { $value } ou plus
card-tally = le compte du tour atteint { $value }
card-spell-of = c'est un sort de la classe { $value }
card-slot-up-to = l'emplacement est de niveau { $value } au plus
card-with-slot = le sort prend un emplacement
card-holding = { $who } en tient déjà { $count } ainsi ({ $value })
card-roll-advantage = le jet a l'avantage
card-roll-disadvantage = le jet a le désavantage
card-roll-critical = c'est un critique
card-roll-melee = c'est au corps à corps
card-roll-ranged = c'est à distance
card-roll-proficient = la maîtrise s'applique
card-roll-attack-roll = c'est une attaque
card-roll-saving-throw = c'est une sauvegarde
card-roll-ability-check = c'est un test
card-roll-your-turn = c'est son tour
card-roll-spell = c'est un sort
card-roll-cantrip = c'est un sort mineur
card-roll-first-wound = ce sont les premiers dégâts de cet usage
card-roll-untyped = aucun type n'est donné aux dégâts
card-roll-from-nobody = on ignore qui les a infligés
card-roll-magical = c'est magique
card-roll-first-damage = c'est son premier jet de dégâts
card-roll-matching-dice = deux de ses dés sont égaux
card-roll-time-is-up = il a duré tout son temps
card-fact-near = c'est à 5 pieds ou moins
card-fact-source-in-sight = la source est en vue
card-fact-seeing = l'autre est en vue
card-fact-seen = l'autre le voit
card-fact-ally-near = un allié jouxte la cible
card-fact-charging = c'est après une charge
card-fact-sunlight = c'est au soleil
card-fact-bright-light = en lumière vive
card-fact-running-water = dans l'eau vive
card-fact-darkness = la lumière est faible ou nulle
card-fact-underwater = c'est sous l'eau
card-fact-nonmagical-attack = l'attaque n'est pas magique
card-fact-silvered = l'arme est argentée
card-fact-surprised = la cible a été surprise
card-fact-yet-to-act = la cible n'a pas encore joué
card-fact-ally-in-sight = il voit un allié à 30 pieds
card-fact-in-aura = c'est dans l'aura
card-fact-facing-source = l'autre est la source
card-fact-near-conjured = c’est à 5 pieds des esprits
card-fact-enchanted-weapon = c’est avec l’arme enchantée
card-fact-near-rider = c’est à 5 pieds de son cavalier
card-fact-on-home-plane = il est sur son plan d’origine
card-fact-qualifying = la taille ou le type convient
card-fact-sensed = l’autre a la vision aveugle ou lucide
card-fact-within-15-feet = c’est à 15 pieds ou moins

## Schools, shapes, sizes, types and tags

card-word-abjuration = abjuration
card-word-conjuration = invocation
card-word-divination = divination
card-word-enchantment = enchantement
card-word-evocation = évocation
card-word-illusion = illusion
card-word-necromancy = nécromancie
card-word-transmutation = transmutation
card-word-any-range = toute distance
card-word-sight-range = à vue
card-word-special-range = spéciale
card-word-until-dispelled = jusqu'à dissipation
card-word-special-duration = variable
card-word-cone = cône
card-word-cube = cube
card-word-cylinder = cylindre
card-word-emanation = émanation
card-word-line = ligne
card-word-sphere = sphère
card-word-tiny = TP
card-word-small = P
card-word-medium = M
card-word-large = G
card-word-huge = TG
card-word-gargantuan = Gig
card-word-creature = créature
card-word-aberration = aberration
card-word-beast = bête
card-word-celestial = céleste
card-word-construct = artificiel
card-word-dragon = dragon
card-word-elemental = élémentaire
card-word-fey = fée
card-word-fiend = fiélon
card-word-giant = géant
card-word-humanoid = humanoïde
card-word-monstrosity = monstruosité
card-word-ooze = vase
card-word-plant = plante
card-word-undead = mort-vivant
card-word-immobile = Vitesse 0
card-word-down = à 0 PV
card-word-temp-hp = PV temporaires
card-word-possessed = possédé
card-word-none = aucun
card-word-pact-slot = emplacement de pacte
card-word-verbal = des paroles
card-word-somatic = des gestes
card-word-teleport = une téléportation
card-word-weapon = une arme
card-word-melee-weapon = une arme de corps à corps
card-word-ranged-weapon = une arme à distance
card-word-monk-weapon = une arme de moine
card-word-unarmed = les mains nues
card-word-unarmed-strike = les mains nues
card-word-typed-damage = des dégâts typés
card-word-precise = une arme de finesse ou à distance
card-word-extra = une attaque en plus
card-word-armor = une armure
card-word-heavy-armor = une armure lourde
card-word-a-shield = un bouclier
card-word-finesse = finesse
card-word-loading = chargement
card-word-two-handed = à deux mains
card-word-heavy = lourde
card-word-thrown = lancer
card-word-reach = allonge
card-word-versatile = polyvalente
card-word-ammunition = munitions
card-word-circle = cercle
card-word-square = carré
card-word-wall = mur

## Classes and weapons

card-kind-class = classe
card-kind-subclass = sous-classe
card-kind-species = espèce
card-kind-feature = aptitude
card-kind-feat = don
card-kind-mastery = botte
card-kind-weapon = arme
card-class = Dé de vie d{ $sides }. Sauvegardes : { $saves }.
card-explodes = Une face maximale ajoute un dé, { $most } au plus en tout
card-gives-spells = Sorts, selon le niveau où ils arrivent
card-hp = { $hp } PV
card-weapon-simple = arme courante
card-weapon-martial = arme de guerre
card-weapon-melee = corps à corps
card-weapon-ranged = à distance
card-weapon-range = Portée { $near } pieds, ou { $far } avec le désavantage
card-two-hands = À deux mains : { $damage }
card-mastery = Botte : { $name }
card-property-ammunition = Munitions : une par attaque
card-property-finesse = Finesse : Force ou Dextérité
card-property-heavy = Lourde : désavantage sous 13 dans sa caractéristique
card-property-light = Légère : une action bonus attaque avec une seconde arme légère, sans modificateur aux dégâts
card-property-loading = Chargement : un seul tir par action
card-property-reach = Allonge : 10 pieds
card-property-thrown = Lancer : se lance avec la même caractéristique
card-property-two-handed = À deux mains
card-regained = autant
card-spell-at-most = c’est un sort de niveau { $value } au plus
card-tag-mark = Quand sa cible tombe, une action bonus le déplace sans emplacement
card-barred-forms = pas { $list }
card-tag-once-a-turn = Il frappe une créature une fois par tour
card-tag-only-one = Le réutiliser met fin à son effet précédent
card-tag-readied = Le lancer ne fait que le préparer : la première attaque prend aussi une action
card-tag-choice-for-each = Pour un autre choix sur une autre cible, relancez-le au même tour, sans emplacement
card-tag-dies-with-caster = Il cesse si le lanceur meurt
card-tag-hard-to-dispel = Seul un emplacement de niveau 9 le dissipe
card-tag-beyond-dispelling = Dissipation de la magie n’y met pas fin
card-tag-own-initiative = Ce qu’il convoque lance sa propre initiative
card-tag-against-magic-missile = Il répond aussi à Projectile magique, dont il arrête tous les traits
