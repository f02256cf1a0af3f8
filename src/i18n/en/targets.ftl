## Amounts and targets

amount-ambiguous = `{ $typed }` could be read two ways. Write a whole number without separators (`{ $whole }`), and decimals with a point.
amount-leftover = `{ $word }` was not understood, so nothing was changed. A target goes in `who`, and a reason after a `#`.
amount-near-type = `{ $word }` is no damage type. Did you mean `{ $kind }`? A type of your own goes in brackets: `[{ $word }]`.
amount-not-one = An amount is one number or one roll, without `;`, a repeat or `vs`.
amount-out-of = Give one number. Current and maximum HP are set apart: `/hp maxhp amount:{ $max }`, then `/hp set amount:{ $health }`.
amount-percent = An amount is in points. To start afresh at a share of the maximum, use `/hp init ratio:{ $typed }`.
amount-secret = A change of HP cannot be secret, so nothing was rolled. Roll with `/roll`, then give the number.
amount-fraction = A number with decimals must stand alone: it cannot be part of a formula.
amount-mixed-types = It is not clear how much of that is of each type. Label each term of a sum, as in `1d8[slashing]+2d6[fire]`.
amount-too-large = An amount can be at most { $most }.
amount-negative-damage = Damage cannot be negative. To give HP back, use `/hp heal`.
amount-negative-gain = That amount cannot be negative. To take HP away, use `/hp damage`.

who-nobody = That names nobody here.
who-too-many = That is too many: at most { $most } at once.
who-unknown = Nobody here is called `{ $typed }`.
who-ambiguous = `{ $typed }` fits more than one. Which?
as-only-one = Here `as` takes only one creature. Which?
unfit-slain = { $name } is dead, and beyond healing or rest. `/hp init`, `/hp set` or undo can bring them back.
unfit-not-dying = { $name } is not dying.
unfit-condition = { $name } does not have the condition { $condition }.
who-stranger = That member has not used the bot here. Pick them below.
who-only-one = `{ $option }` takes one creature here.
who-ask = Who takes it?
who-none-here = There is nobody here to pick yet.
offer-gone = That change is someone else's, or was already taken back.
offer-replaces = In place of: { $change }
character-name-taken = Another character of that player is called { $name }.
character-too-many = You have { $most } characters here, which is the most.
denied-elsewhere = { $name } is not played in this channel, so its GM cannot do that.
denied-server = You are GM of this channel only. Add `here:true`.
denied-back = Only the fight's GM, or whoever passed that turn, can take it back.
