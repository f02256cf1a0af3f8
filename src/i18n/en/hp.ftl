## Hit points

status-line = { $name }: { $state }
status-temp = { $amount } temp
status-dead = 💀 dead
status-dying = 🩸 dying
status-dying-tallies = { $successes } { $successes ->
        [one] success
       *[other] successes
    }, { $failures } { $failures ->
        [one] failure
       *[other] failures
    }
status-stable = 💤 stable
status-healthy = healthy
status-hurt = hurt
status-bloodied = bloodied
status-down = down
status-condition-for = { $name } ({ $rounds } { $rounds ->
        [one] round
       *[other] rounds
    })

change-set = HP set
change-damage = Damage
change-heal = Healing
change-maxhp = Max HP
change-init = Fresh start
change-temp = Temp HP
change-defenses = Defenses
change-death-save = Death save
change-stabilize = First aid
change-rest = Long rest
change-condition = Condition

step-saved = saved
step-immune = immune
status-condition-immunities = cannot be: { $list }
step-resistant = resistant
step-vulnerable = vulnerable
damage-critical = critical hit
damage-from-temp = { $amount } taken by temp HP
damage-failures = counts as { $count ->
        [one] one failed death save
       *[other] two failed death saves
    }
damage-massive = killed outright by massive damage
damage-concentration = concentration save DC { $dc }
damage-half-not-a-target = { $name } is in `half` but not among the targets. List everyone who is hit in `who`.
temp-cleared = temp HP cleared
temp-higher-stays = had { $had }; temp HP never add up, so the higher stays
set-relative = `/hp set` takes a new value, not a change.
set-clamped-low = clamped to 0
set-clamped-high = clamped to the maximum
maxhp-relative = `/hp maxhp` takes the new maximum, not a change.
maxhp-was = maximum was { $max }
maxhp-clamped = clamped to the minimum of 1
init-unreadable = `{ $typed }` is no ratio. Write it as `0.5` or `50%`.
init-not-alive = The ratio must be above 0, since this brings a creature to life. For 0 HP, use `/hp set amount:0`.
defenses-none = no defenses
defenses-unknown-type = `{ $word }` is no damage type. A type of your own goes in brackets, as in `[holy]`, and `none` clears the list.
defenses-too-many = A list holds at most { $most } types, of { $longest } characters each.
save-needs-5e = Dying is part of the 5e rules. A GM can turn them on with `/table rules:5e`.
save-outdated = That button was for an earlier save, so nothing was rolled. When the next is due, use this one.
save-natural-one = 💀 Natural 1: two failures
save-natural-twenty = 🌟 Natural 20: back with 1 HP

hint-maxhp = Set your own maximum: `/hp maxhp`
hint-rules = For death saves at 0 HP, a GM can use `/table rules:5e`.
hint-ratio-above-one = A ratio above 1 means full HP. For a percentage, add `%`.

history-heading = 📜 { $name }, newest first:
history-empty = 📜 { $name } has had no changes yet.
history-entry = { $change } by { $author }
history-undone = undone
history-forgotten = a former member
undo-done = { $name } undid: { $change }
undo-nothing = You have nothing to undo here.
undo-gone = That was already undone, or is too old to undo.
undo-blocked = A later change to { $name } stands in the way: { $change } by { $author }. Undo that one first.
undo-blocked-by = A later change by { $author } stands in the way.
undo-no-effect = There was nothing to restore.

party-heading = 👥 The party
party-empty = This channel has no party yet. Join it by setting your HP, with `/hp maxhp`.
party-not-in = { $name } is not in this channel's party.
party-removed = 👋 Left the party: { $names }
status-ac = AC { $ac }
damage-typed = { $amount } { $kind }
damage-untyped = { $amount } damage
damage-cancelled = immune to { $types }, which did nothing
change-concentration = Concentration
change-attack = Attack
change-spell = Spell
change-sheet = Sheet
change-counter = Counter
change-short-rest = Short rest
change-hit-die = Hit die
change-turn = Next turn
change-roster = Change to the fight
change-fight-end = End of the fight
maxhp-ratio-kept = the ratio was kept
defenses-qualifier = A qualifier such as "from nonmagical attacks" is not tracked. The types alone would count against every attack.
save-once-a-turn = That death save has been rolled. The next comes with your next turn.
undo-last-was = Your last step was: { $change }.
undo-fight-moved = The fight has changed since, so that cannot be undone.
undo-elsewhere = That was in another channel. Undo it there.
