## Cards. These are read only when one is asked for, so every key starts with `card-`

## Finding one

card-unknown = The SRD has nothing called `{ $typed }`.
card-how-to-add = Add your own spell with `/spell import`, an action with `/character edit`, or a monster with `/monster import`.
card-did-you-mean = Did you mean { $list }?
card-which = `{ $typed }` fits several. Which one?
card-index = Pick one to read its card, or use `/lookup` for anything else.
card-see-also = Also: { $list }
card-for-gms = A monster's card is for GMs, and for those who can take its form.
card-only-named = The bot has only the name of { $name }. What it does is the table's.
card-shared-by = Shared by { $name }
card-page = Page { $page } of { $count }

## The small print

card-applied = The bot applies all but movement and sight.
card-partly = The bot leaves what has ✋ to the table.
card-manual = The bot leaves its effect to the table.
card-shown-for = Shown for { $list }.
card-for-reader = { $name }
card-for-example = level { $level } with modifiers of { $modifier }
card-for-amount = an amount of 1
card-for-caster = a level { $level } caster with modifiers of { $modifier }
card-for-choice = the choice “{ $choice }”
card-slot = Slot { $level }
card-kind-spell = spell
card-kind-action = action
card-kind-monster = monster
card-kind-2014 = 2014
card-kind-2024 = 2024
card-kind-condition = condition

## The first lines

card-time = Time: { $value }
card-range = Range: { $value }
card-area = Area: { $value }
card-components = Components: { $value }
card-duration = Duration: { $value }
card-ritual = ritual
card-touch = touch
card-self = self
card-instant = instant
card-shape = { $shape } of { $size }
card-reach = reach { $value }
card-ranges = range { $value }
card-feet = { $count } feet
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
    [one] { $count } hour
   *[other] { $count } hours
}
card-days = { $count ->
    [one] { $count } day
   *[other] { $count } days
}
card-targets = { $count ->
    [one] { $count } target
   *[other] { $count } targets
}
card-rays = { $count ->
    [one] { $count } strike
   *[other] { $count } strikes, on any targets
}
card-per-rest = { $count } a rest
card-per-turn = { $count } a turn
card-in-lair = { $count } in its lair
card-costs = costs { $value }
card-free-on-failure = free if the roll still fails
card-choice = Choose: { $value }
card-up-to-cr = up to CR { $cr }
card-when-hit = when hit
card-when-hitting = after a hit
card-when-missed = when missed
card-when-missing = after a miss
card-when-failing-a-save = on a failed save
card-when-failing-a-check = on a failed check
card-when-failing-a-roll = on a failed d20
card-when-a-foe-succeeds = when a foe's roll succeeds
card-when-an-ally-fails = when an ally's roll fails
card-when-an-ally-is-hit = when an ally is hit
card-when-a-spell-is-cast = when a spell is cast
card-when-damaged = when another damages you

## Steps

card-or = { $first } or { $last }
card-and = { $first } and { $last }
card-or-else = { $first }; or { $last }
card-only = Works only { $test }
card-works = Works { $test }
card-no-save = none { $test }
card-chosen-ability = with the chosen ability
card-casts = Casts with no slot: { $list }
card-casts-as-usual = Casts at its usual cost: { $list }
card-twist-you = on itself only
card-twist-only-one = ends its last casting
card-twist-no-concentration = no concentration
card-twist-no-temp-hp = no temporary HP
card-twist-beast-or-humanoid = only a beast or a humanoid
card-repeats = Can be used again while it lasts
card-zone = Offered again on foes' turns
card-more = It has further effects, which the bot does not apply
card-otherwise = otherwise
card-to = for { $who }
card-melee = Melee attack
card-ranged = Ranged attack
card-hits = { $attack } hits
card-misses = On a miss
card-fails = { $roll } fails
card-passes = { $roll } succeeds
card-success = On a success
card-first-success = If the first save succeeds
card-half = half damage
card-dc-plus-damage = DC { $dc } + the damage
card-damage = damage: { $amount }
card-heals = heals { $amount }
card-temp = { $amount } temp HP
card-form-hp = the form's HP as temp HP
card-revives = lives, with HP: { $amount }
card-drains = maximum HP fall by { $amount }
card-taken = the damage dealt
card-half-taken = half the damage dealt
card-up-to-half = { $most }, up to half its maximum
card-all-hp = all its HP
card-stabilizes = becomes stable
card-tallies = { $amount } is added to this turn's count
card-kills = dies
card-breaks = concentration ends
card-ends = ends { $list }
card-ends-this = it ends
card-eases = { $condition } goes down by 1
card-dispels = ends spells of up to level { $level }, and higher ones on a check ({ $bonus }) against 10 + their level
card-counters = the spell or attack fails
card-short-rest = regains what a short rest gives
card-summons = summons { $list }
card-rolls = roll { $dice }
card-regains = regains { $cost }
card-refills = regains up to { $cost }
card-spends = spends { $cost }
card-this = this roll: { $effect }
card-offers = may use { $name }

## Conditions and traits

card-first-level = starts at { $level }
card-form = takes the numbers of the { $monster }
card-own-mind = keeps its mind
card-aura = its allies have this too
card-escape = escape: { $check }
card-contest = against the other's { $check }
card-either-check = Athletics or Acrobatics
card-ended-by = ends if { $who } is { $value }
card-once-a-turn = once a turn
card-until-start = until { $who }'s next turn
card-until-end = through { $who }'s next turn
card-this-turn = this turn
card-attacked = attacks against it: { $change }
card-next-attacked = the next attack against it: { $change }
card-damaged = damage of hits on it: { $change }
card-immune = cannot be { $condition }
card-on-gaining-this = when it begins
card-on-losing-this = when it ends
card-on-turn-start = as its turn starts
card-on-turn-end = as its turn ends
card-on-source-turn-start = as its source's turn starts
card-on-source-turn-end = as its source's turn ends
card-on-attacking = after it attacks
card-on-hitting = when it hits
card-on-missing = when it misses
card-on-being-hit = when it is hit
card-on-being-missed = when it is missed
card-on-being-healed = when it is healed
card-on-nearly-being-hit = when it would be hit
card-on-being-aimed-at = when an attack, or damage with no area, is aimed at it
card-on-initiative = on rolling initiative
card-on-felling = when it brings another to 0 HP
card-on-dealing-damage = when it deals damage
card-on-casting = when it casts a spell
card-on-acting = when it takes an action or a reaction
card-on-damage = when it takes damage
card-on-dropping = as it drops to 0 HP
card-on-clearing-temp-hp = when its temp HP are taken away
card-on-other-harm = after harm that deals no damage
card-on-falling = once it is at 0 HP
card-on-another-falling = when another falls to 0 HP
card-on-damage-to-another = when another takes damage
card-on-long-rest = after a long rest
card-on-short-rest = after a short rest
card-on-healing-another = when it heals another
card-on-summoner-being-healed = when its summoner is healed

## Tests

card-caster = the caster
card-user = the user
card-bearer = the bearer
card-target = the target
card-other = the other creature
card-source = its source
card-if = if { $test }
card-unless = unless { $test }
card-but-not = but not if { $test }
card-so = { $value }
card-not = not ({ $value })
card-is = { $who } is { $value }
card-is-same = { $who } is { $value }
card-is-hp = { $who } has at most { $value } HP
card-is-size = { $who } is { $value } or smaller
card-is-type = { $who } is of type { $value }
card-is-immune = { $who } is immune to { $value }
card-has = { $who } has “{ $value }”
card-has-from = { $who } has “{ $value }” from { $from }
card-state-hurt = hurt
card-state-bloodied = at half HP or less
card-state-already-bloodied = hurt when already at half HP or less
card-state-down = at 0 HP
card-state-felled = brought to 0 HP by this
card-state-dead = dead
card-state-first = the first one
card-state-an-ally = an ally
card-state-an-early-ally = an ally (as many as 1 + the spell's level)
card-state-in-armor = in armor
card-state-nimble = better at Dex saves than Str
card-state-on-sources-side = on { $source }'s side
card-again = it was cast earlier
card-first-use = it is just being cast
card-dealt = the damage is { $value }
card-against = it is against being { $value }
card-at-level = it is at level { $value } or more
card-with = it is with { $value }
card-choosing = “{ $value }” was chosen
card-none-left = no { $value } is left
card-all-left = no { $value } has been spent
card-some-spent = some { $value } has been spent
card-some-left = some { $value } is left
card-held = the sheet has it already
card-keeping = the spell is { $value }
card-rolled = the roll is { $faces }
card-rolled-at-least = the roll is { $value } or more
card-rolled-at-most = the roll is { $value } or less
card-failed-by = the save failed by { $value } or more
card-tally = this turn's count is { $value } or more
card-spell-of = it is a { $value } spell
card-slot-up-to = its slot is of level { $value } or lower
card-with-slot = it takes a slot
card-holding = { $who } already keeps { $count } { $value } with this
card-roll-advantage = it has advantage
card-roll-disadvantage = it has disadvantage
card-roll-critical = it is a critical hit
card-roll-melee = it is in melee
card-roll-ranged = it is ranged
card-roll-proficient = it is proficient
card-roll-attack-roll = it is an attack
card-roll-saving-throw = it is a save
card-roll-ability-check = it is a check
card-roll-your-turn = it is its own turn
card-roll-spell = it is a spell
card-roll-cantrip = it is a cantrip
card-roll-first-wound = it is the first damage of that use
card-roll-untyped = no type was given for the damage
card-roll-from-nobody = nothing says who dealt it
card-roll-magical = it is magical
card-roll-first-damage = it is its first damage roll
card-roll-matching-dice = two of its dice match
card-roll-time-is-up = it has lasted its full time
card-fact-near = within 5 feet
card-fact-source-in-sight = its source is in sight
card-fact-seeing = it sees the other
card-fact-seen = the other sees it
card-fact-ally-near = an ally is next to the target
card-fact-charging = it has just charged
card-fact-sunlight = in sunlight
card-fact-bright-light = in bright light
card-fact-running-water = in running water
card-fact-darkness = in dim light or darkness
card-fact-underwater = underwater
card-fact-nonmagical-attack = the attack is not magical
card-fact-silvered = the weapon is silvered
card-fact-surprised = the target was surprised
card-fact-yet-to-act = the target has not had a turn
card-fact-ally-in-sight = it sees an ally within 30 feet
card-fact-in-aura = within the aura
card-fact-facing-source = the other is its source
card-fact-near-conjured = within 5 feet of the spirits
card-fact-enchanted-weapon = with the enchanted weapon
card-fact-near-rider = within 5 feet of its rider
card-fact-on-home-plane = it is on its home plane
card-fact-qualifying = it is of that size or kind
card-fact-sensed = the other has blindsight or truesight
card-fact-within-15-feet = within 15 feet

## Schools, shapes, sizes, types and tags

card-word-abjuration = abjuration
card-word-conjuration = conjuration
card-word-divination = divination
card-word-enchantment = enchantment
card-word-evocation = evocation
card-word-illusion = illusion
card-word-necromancy = necromancy
card-word-transmutation = transmutation
card-word-any-range = any distance
card-word-sight-range = as far as sight
card-word-special-range = special
card-word-until-dispelled = until dispelled
card-word-special-duration = it varies
card-word-cone = cone
card-word-cube = cube
card-word-cylinder = cylinder
card-word-emanation = emanation
card-word-line = line
card-word-sphere = sphere
card-word-tiny = Tiny
card-word-small = Small
card-word-medium = Medium
card-word-large = Large
card-word-huge = Huge
card-word-gargantuan = Gargantuan
card-word-creature = creature
card-word-aberration = aberration
card-word-beast = beast
card-word-celestial = celestial
card-word-construct = construct
card-word-dragon = dragon
card-word-elemental = elemental
card-word-fey = fey
card-word-fiend = fiend
card-word-giant = giant
card-word-humanoid = humanoid
card-word-monstrosity = monstrosity
card-word-ooze = ooze
card-word-plant = plant
card-word-undead = undead
card-word-immobile = Speed 0
card-word-down = at 0 HP
card-word-temp-hp = temp HP
card-word-possessed = possessed
card-word-none = none
card-word-pact-slot = pact slot
card-word-verbal = spoken words
card-word-somatic = gestures
card-word-teleport = a teleport
card-word-weapon = a weapon
card-word-melee-weapon = a melee weapon
card-word-ranged-weapon = a ranged weapon
card-word-monk-weapon = a monk's weapon
card-word-unarmed = an unarmed strike
card-word-unarmed-strike = an unarmed strike
card-word-typed-damage = a type of damage
card-word-precise = a finesse or ranged weapon
card-word-extra = an extra attack
card-word-armor = armor
card-word-heavy-armor = heavy armor
card-word-a-shield = a shield
card-word-finesse = finesse
card-word-loading = loading
card-word-two-handed = two-handed
card-word-heavy = heavy
card-word-thrown = thrown
card-word-reach = reach
card-word-versatile = versatile
card-word-ammunition = ammunition
card-word-circle = circle
card-word-square = square
card-word-wall = wall

## Classes and weapons

card-kind-class = class
card-kind-subclass = subclass
card-kind-species = species
card-kind-feature = feature
card-kind-feat = feat
card-kind-mastery = mastery
card-kind-weapon = weapon
card-class = Hit Die d{ $sides }. Saves: { $saves }.
card-explodes = A highest face adds a die, up to { $most } in all
card-gives-spells = Spells, by the level at which they come
card-hp = { $hp } HP
card-weapon-simple = simple weapon
card-weapon-martial = martial weapon
card-weapon-melee = melee
card-weapon-ranged = ranged
card-weapon-range = Range { $near } feet, or { $far } with disadvantage
card-two-hands = In two hands: { $damage }
card-mastery = Mastery: { $name }
card-property-ammunition = Ammunition: each attack uses one piece
card-property-finesse = Finesse: Strength or Dexterity
card-property-heavy = Heavy: disadvantage below 13 in its ability
card-property-light = Light: a bonus action attacks with a second light weapon, adding no modifier to damage
card-property-loading = Loading: one shot for each action
card-property-reach = Reach: 10 feet
card-property-thrown = Thrown: it can be hurled, with the same ability
card-property-two-handed = Two-handed
card-regained = as much
card-spell-at-most = it is a spell of up to level { $value }
card-tag-mark = Once its target falls, a bonus action moves it for no slot
card-barred-forms = not { $list }
card-tag-once-a-turn = It strikes a creature once a turn
card-tag-only-one = Using it again ends what it did before
card-tag-readied = Casting only readies it: the first attack takes an action too
card-tag-choice-for-each = For another choice on another target, cast it again in the same turn, for no slot
card-tag-dies-with-caster = It ends if the caster dies
card-tag-hard-to-dispel = Only a level 9 slot dispels it
card-tag-beyond-dispelling = Dispel Magic does not end it
card-tag-own-initiative = What it summons rolls its own initiative
card-tag-against-magic-missile = It also answers Magic Missile, and stops all its darts
