## Cards: the words of rules that the spells of 2014 use

card-counters-up-to = a spell of up to level { $level } fails, and a higher one on a check ({ $bonus }) against 10 + its level
card-fact-metal-armor = the target wears metal armor
card-form-own-hp = has the form’s HP; at 0 it changes back, and takes the rest of the damage
card-is-score = { $who } has { $ability } { $value } or less
card-on-being-targeted = when an attack, or harm with no area, is aimed at it
card-pool = Affects { $dice } HP of creatures, from the one with the fewest up
card-against-rolled = against that roll
card-roll-at-a-foe = it is aimed at a foe
card-roll-one-action = it takes one action
card-spell-of-edition = From the rules of { $edition }, since this table’s SRD lacks it.
card-tag-slot-is-lost = A spell that fails still spends its slot

## What a spell of 2014 is for, where that of 2024 differs

gist-2014-spell-conjure-animals = One of CR 2, two of CR 1, four of CR 1⁄2, or eight weaker ones.
gist-2014-spell-conjure-minor-elementals = One of CR 2, two of CR 1, four of CR 1⁄2, or eight weaker ones.
gist-2014-spell-conjure-woodland-beings = One of CR 2, two of CR 1, four of CR 1⁄2, or eight weaker ones.
gist-2014-spell-contagion = Three failed saves turn the poison into the chosen disease, and three successes end it.
gist-2014-spell-counterspell = Stops a spell as it is cast.
gist-2014-spell-darkvision = Lets a creature see 60 feet in the dark.
gist-2014-spell-daylight = Lights a wide area brightly. It is not sunlight.
gist-2014-spell-flame-strike = A higher slot adds fire, or radiant if you choose that.
gist-2014-spell-light = An object shines like a torch: bright for 20 feet, dim for 20 more. A foe who holds it gets a Dex save.
gist-2014-spell-mirror-image = Three duplicates draw attacks away from you. Each is gone once it is hit.
gist-2014-spell-sleep = There is no save. Magic cannot put elves to sleep.
gist-2014-spell-tiny-hut = A dry, warm dome for ten, which keeps out all who were not in it, and all spells.
gist-2014-spell-true-strike = On your next turn, your first attack on the target has advantage.
