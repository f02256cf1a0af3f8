## Rolls

roll-by = 🎲 { $name }: { $result }
roll-success = ✅ Success
roll-failure = ❌ Failure
roll-natural-twenty = 🌟 Natural 20!
roll-natural-one = 💀 Natural 1!
roll-critical-success = 🌟 Critical!
roll-critical-failure = 💀 Fumble!
roll-revealed = 👁️ { $name } reveals a secret roll:
roll-already-revealed = That roll was already revealed.
roll-already-applied = You have already applied that roll. If it was the wrong button, `/undo` and press again.

saved-added = Saved `{ $formula }` as { $name }. Roll it with `/roll dice:{ $name }`.
saved-replaced = It replaces `{ $formula }`.
saved-removed = Removed { $name }, which was `{ $formula }`.
saved-reserved = `{ $name }` already means something in a roll, so it cannot be a name. Start it with another word.
saved-full = You have { $most } saved rolls here, which is the most. Make room with `/saved remove`.
saved-heading = Your saved rolls ({ $count }):
saved-none = You have no saved rolls here. Try `/saved add name:Longsword dice:1d20+7; 1d8+4[slashing]`.
saved-unknown = You have no saved roll called `{ $typed }`. See `/saved list`.

## Odds and luck

odds-chance = Chance of success: { $chance }
odds-mean = Average { $mean }
odds-usual = usually { $low } to { $high }
odds-bounds = from { $min } to { $max }
odds-unbounded = from { $min }, with no upper limit
odds-estimate = ⚠️ An estimate from sample rolls, not exact: chances are within ±{ $margin } points.
odds-duel = 🟦 beats 🟧 { $first } · 🟧 beats 🟦 { $second } · tie { $ties }
odds-rank = A total of { $total } is better than { $share } of rolls.
odds-first-part = The chart shows the first formula.
odds-versus-one-part = To compare, give one formula on each side, without `;`.
odds-alt = Bar chart of the chance of each total of { $formula }, which usually comes to { $low } to { $high }.

luck-heading = 🍀 { $name } has rolled { $count } { $count ->
        [one] d20
       *[other] d20s
    } here.
luck-none = 🍀 { $name } has rolled no d20 in public here yet.
luck-average = Average { $mean }, against { $fair } for a fair die.
luck-naturals = Natural 20s: { $twenties } · natural 1s: { $ones } · expected of each: { $expected }
luck-too-few = That is too few rolls to tell luck from chance. Ask again after { $least }.
luck-ordinary = Nothing unusual: fair dice often fall like this.
luck-high = Unusually lucky: fair dice stray this far less than once in { $times } times.
luck-low = Unusually unlucky: fair dice stray this far less than once in { $times } times.
luck-uneven = The average is ordinary, but the faces are unusually uneven: fair dice do that about once in 100 times.
luck-legend = 🟦 rolled · 🟧 fair dice
luck-alt = Bar chart of how often each face came up in { $count } d20 rolls, averaging { $mean }, against a fair die's even 5%.
luck-one-member = Luck is counted for one member at a time. Name or mention one.
roll-try = Try number { $tries }
strike-hit = 🎯 Hit
strike-critical = 🌟 Critical hit
strike-miss = 💨 Miss
strike-fumble = 💨 Miss, natural 1
saved-has-save = A saved roll cannot call for a saving throw, but an action can. Add it as one, and use it with `/attack`.
button-add-action = Add as an action
