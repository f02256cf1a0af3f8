# English. In a message, `backticks` mark code. A `words-…` entry lists what members may type,
# separated by commas; every language's words work for everyone.

decimal-separator = .
percent = { $value }%
percent-under = under { $value }%
percent-over = over { $value }%

## Descriptions of commands and options: at most 100 characters each

command-roll = Roll dice: 2d6+3, d20 adv, or one of your saved rolls
command-r = Roll dice (short for /roll)
command-saved = Your own named rolls
command-saved-add = Save a roll under a name, then roll it by that name
command-saved-list = List your saved rolls
command-saved-remove = Delete one of your saved rolls
command-odds = The exact odds of a roll, with a chart
command-luck = How a member's d20s have fallen here
command-hp = Hit points
command-hp-show = Show current HP
command-hp-set = Set HP to a value
command-hp-damage = Take HP away
command-hp-heal = Give HP back
command-hp-maxhp = Set maximum HP
command-hp-init = Start afresh: alive, with no temp HP or conditions
command-hp-temp = Give temporary HP; 0 clears them
command-hp-defenses = Set resistances, vulnerabilities and immunities
command-hp-deathsave = Roll a death saving throw (5e rules)
command-hp-stabilize = Stabilize someone who is dying (5e rules)
command-hp-history = The last changes to someone's HP
command-undo = Take back your last change to HP or conditions
command-party = This channel's party and its HP
command-rest = A long rest: full HP, no temp HP
command-combat = Initiative and turns
command-combat-start = Start a fight in this channel, as its GM
command-combat-join = Join the fight and roll initiative
command-combat-add = Add monsters; only the GM sees their HP
command-combat-next = Pass the turn
command-combat-show = Post a fresh board
command-combat-remove = Take someone out of the fight
command-combat-end = End the fight
command-condition = Poisoned, concentrating, or any other word
command-condition-add = Put a condition on someone
command-condition-remove = Take a condition off someone
command-table = This server's rules, GM and language
command-data = What is stored about you
command-data-export = Get a file of all that is stored about you
command-data-forget = Delete all that is stored about you
command-help = How to roll dice and track HP

option-dice = A formula such as 2d6+3, or a saved roll
option-mode = Roll with advantage or disadvantage
option-secret = Only you see the answer
option-versus = A second formula to compare with
option-saved-name = The saved roll's name
option-luck = The member (default: you)
option-who = Names, mentions, a range like Goblin 1-4, or party (default: you)
option-leaving = Names, mentions, or a range like Goblin 1-4
option-amount = A number or a roll: 7, 2d6+3; for damage also 8d6 fire
option-half = The targets who saved, and take half
option-crit = A critical hit: doubles the dice, and counts double at 0 HP
option-keep = What stays the same: the ratio (default), the damage taken, or current HP
option-ratio = The share of maximum HP: 0.5 or 50% (default: all)
option-resist = Damage types taken at half, separated by commas, or none
option-vulnerable = Damage types taken double, separated by commas, or none
option-immune = Damage types not taken at all, separated by commas, or none
option-remove = Who leaves the party
option-bonus = The initiative bonus
option-initiative = An initiative to use instead of rolling
option-monster = The monster's name
option-monster-hp = Its HP: a number, or a roll made for each
option-count = How many; they are numbered
option-condition = The condition
option-rounds = How many of its bearer's turns it lasts
option-rules = basic: 0 HP is dead. 5e: death saving throws
option-gm = The member who may change everyone's HP
option-language = The language of public replies; auto follows each member's
option-topic = What to explain

## Buttons

button-again = Again
button-odds = Odds
button-reveal = Reveal
button-damage = Damage
button-half = Half
button-heal = Heal
button-undo = Undo
button-death-save = Death save
button-refresh = Refresh
button-join = Join
button-next = Next
button-show-board = Show board
button-monsters = Monster HP
button-confirm = Confirm

## Trouble

fault-apology = Sorry, something went wrong on our side. The host can look it up as `{ $reference }`.
fault-busy = The bot is busy just now. Nothing was changed; try again in a moment.
fault-offline = The database is not answering, so nothing was changed. Try again in a moment; plain rolls still work.
fault-saved-offline = Your saved rolls cannot be read just now: the database is not answering.
fault-unconfirmed = The database went silent while saving, so this may or may not have been saved. Check `/hp history` before you try again.
fault-duplicate = That was already done.
reply-refused = Discord refused my reply, perhaps through AutoMod. The command itself was carried out.
outdated-command = This command has changed. Reload Discord and type it again.
outdated-button = This button no longer works. Type the command instead.
missing-option = This needs `{ $option }`, as in `{ $example }`.
bad-option-text = `{ $option }` takes at most { $most } characters.
bad-option-integer = `{ $option }` takes a whole number from { $min } to { $max }.
bad-option-choice = `{ $option }` takes one of { $choices }.
bad-option-user = `{ $option }` takes a member.
bad-name = A name has 1 to { $longest } characters.
denied-creature = Only a GM can do that to { $name }. A server manager can name one with `/table gm`.
denied-fight = Only the fight's GM can do that.
denied-next = Only the fight's GM, or the player whose turn it is, can pass the turn.
denied-undo = Only the author of that change, or a GM, can undo it.
denied-button = That button is someone else's.
denied-table = Only a GM can change the table's settings.
denied-naming-gm = Only those who may manage the server can name a GM.

## Rolls

roll-by = 🎲 { $name } rolls { $formula }
roll-success = ✅ Success
roll-failure = ❌ Failure
roll-natural-twenty = 🌟 Natural 20!
roll-natural-one = 💀 Natural 1!
roll-critical-success = 🌟 Critical!
roll-critical-failure = 💀 Fumble!
roll-revealed = 👁️ { $name } reveals a secret roll:
roll-already-revealed = That roll was already revealed.
roll-already-applied = You have already applied that roll. If it was the wrong button, `/undo` and press again.

saved-added = Saved `{ $formula }` as { $name }. Roll it with `/roll { $name }`.
saved-replaced = It replaces `{ $formula }`.
saved-removed = Removed { $name }, which was `{ $formula }`.
saved-reserved = `{ $name }` already means something in a roll, so it cannot be a name. Start it with another word.
saved-full = You have { $most } saved rolls here, which is the most. Make room with `/saved remove`.
saved-heading = Your saved rolls ({ $count }):
saved-none = You have no saved rolls here. Try `/saved add Longsword dice:1d20+7; 1d8+4[slashing]`.
saved-unknown = You have no saved roll called `{ $typed }`. See `/saved list`.
saved-near = You have no saved roll called `{ $typed }`. Did you mean `{ $name }`?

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

## Amounts and targets

amount-ambiguous = `{ $typed }` could be read two ways. Write a whole number without separators (`{ $whole }`), and decimals with a point.
amount-leftover = An amount takes no comment, so `{ $word }` was not understood and nothing was changed. To pick a target, use `who:{ $word }`.
amount-near-type = `{ $word }` is no damage type. Did you mean `{ $kind }`? A type of your own goes in brackets: `[{ $word }]`.
amount-not-one = An amount is one number or one roll, without `;`, a repeat or `vs`.
amount-out-of = Give one number. Current and maximum HP are set apart: `/hp maxhp { $max }`, then `/hp set { $health }`.
amount-percent = An amount is in points. To start afresh at a share of the maximum, use `/hp init ratio:{ $typed }`.
amount-secret = A change of HP cannot be secret, so nothing was rolled. Roll with `/roll`, then give the number.
amount-fraction = A number with decimals must stand alone: it cannot be part of a formula.
amount-mixed-types = It is not clear how much of that is of each type. Label each term of a sum, as in `1d8[slashing]+2d6[fire]`.
amount-too-large = An amount can be at most { $most }.
amount-negative-damage = Damage cannot be negative. To give HP back, use `/hp heal`.
amount-negative-gain = That amount cannot be negative. To take HP away, use `/hp damage`.

who-nobody = That names nobody here.
who-too-many = That is too many: at most { $most } at once.
who-unknown = Nobody here is called `{ $typed }`. Pick a name from the list, or @mention the member.
who-near = Nobody here is called `{ $typed }`. Did you mean { $names }?
who-ambiguous = `{ $typed }` fits more than one: { $names }. Pick from the list, or use what is in parentheses.
unfit-slain = { $name } is dead, and beyond healing or rest. `/hp init`, `/hp set` or undo can bring them back.
unfit-not-dying = { $name } is not dying.
unfit-condition = { $name } does not have the condition { $condition }.

## Hit points

status-line = { $name }: { $state }
status-temp = { $amount } temp
status-dead = 💀 dead
status-dying = 🩸 dying
status-dying-tallies = 🩸 dying ({ $successes } { $successes ->
        [one] success
       *[other] successes
    }, { $failures } { $failures ->
        [one] failure
       *[other] failures
    })
status-stable = 💤 stable
status-healthy = 🟢 healthy
status-hurt = 🟡 hurt
status-bloodied = 🔴 bloodied
status-down = 💀 down
status-condition-for = { $name } ({ $rounds } { $rounds ->
        [one] round
       *[other] rounds
    })

deed-set = ✏️ HP set
deed-damage = 💥 Damage
deed-heal = 💚 Healing
deed-maxhp = ❤️ Max HP
deed-init = ✨ Fresh start
deed-temp = 🛡️ Temp HP
deed-defenses = 🛡️ Defenses
deed-death-save = 🎲 Death save
deed-stabilize = 🩹 First aid
deed-rest = 🏕️ Long rest
deed-condition = 🌀 Condition

step-saved = saved
step-immune = immune
step-resistant = resistant
step-vulnerable = vulnerable
damage-critical = critical hit
damage-in-all = { $amount } in all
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
set-relative = `/hp set` takes a new value, not a change. Did you mean `/hp heal { $amount }`?
set-clamped-low = clamped to 0
set-clamped-high = clamped to the maximum
maxhp-relative = `/hp maxhp` takes the new maximum, not a change. For a level-up, use `/hp maxhp { $total } keep:damage`.
maxhp-was = maximum was { $max }
maxhp-clamped = clamped to the minimum of 1
init-unreadable = `{ $typed }` is no ratio. Write it as `0.5` or `50%`.
init-not-alive = The ratio must be above 0, since this brings a creature to life. For 0 HP, use `/hp set 0`.
defenses-none = no defenses
defenses-unknown-type = `{ $word }` is no damage type. A type of your own goes in brackets, as in `[holy]`, and `none` clears the list.
defenses-too-many = A list holds at most { $most } types, of { $longest } characters each.
save-needs-5e = Dying is part of the 5e rules. A GM can turn them on with `/table rules:5e`.
save-outdated = That button was for an earlier save, so nothing was rolled. When the next is due, use this one.
save-natural-one = 💀 Natural 1: two failures
save-natural-twenty = 🌟 Natural 20: back with 1 HP

hint-maxhp = Everyone starts with 100 HP. Set your own maximum with `/hp maxhp`.
hint-rules = For death saves at 0 HP, a GM can use `/table rules:5e`.
hint-ratio-kept = The ratio was kept. To fill up, use `/hp set { $max }`.
hint-ratio-above-one = A ratio above 1 means full HP. For a percentage, add `%`.
hint-raise = To raise the maximum, use `/hp maxhp`.
hint-set-negative = To take HP away, use `/hp damage`.

history-heading = 📜 { $name }, newest first:
history-empty = 📜 { $name } has had no changes yet.
history-entry = { $deed } by { $author }: { $state }
history-undone = undone
history-forgotten = a former member
undo-done = ↩️ { $name } undid: { $deed }
undo-nothing = You have nothing to undo here.
undo-gone = That was already undone, or is too old to undo.
undo-blocked = This cannot be undone while a later change to { $name } stands: { $deed } by { $author }. Undo that one first.
undo-no-effect = There was nothing to restore.

party-heading = 👥 The party
party-empty = This channel has no party yet. Join it by setting your HP, with `/hp maxhp`.
party-not-in = { $name } is not in this channel's party.
party-removed = 👋 Left the party: { $names }

## Fights

combat-gathering = ⚔️ Roll initiative!
combat-round = ⚔️ Round { $round } · { $name }'s turn
combat-your-turn = ⚔️ { $name }, your turn (round { $round }).
combat-joined = 🎲 { $name } joins with initiative { $initiative }
combat-added = ⚔️ Added with initiative { $initiative }
combat-removed = 👋 Left the fight: { $names }
combat-ended = 🏁 The fight is over{ $rounds ->
        [0] {""}
        [one] , after one round
       *[other] , after { $rounds } rounds
    }.
combat-none = There is no fight in this channel. Start one with `/combat start`.
combat-over = That fight is over.
combat-already = This channel already has a fight. See it with `/combat show`, or finish it with `/combat end`.
combat-already-in = You are already in this fight. Until its first turn you can correct your place with `/combat join bonus:3`.
combat-not-in = { $name } is not in this fight.
combat-nobody = Nobody in this fight can take a turn. Press Join, or use `/combat add`.
combat-full = A fight holds at most { $most } combatants.
combat-no-monsters = This fight has no monsters.
combat-no-hp = A monster needs more than 0 HP.
combat-reserved-name = `{ $name }` already means something in `who`. Pick another name.
hint-combat = Players: press Join, or use `/combat join bonus:3`. GM: add monsters with `/combat add`, then press Next.
hint-monsters = Only you see these numbers.
hint-turn-moved = The turn had already been passed. This board is now up to date.
condition-removed = no longer { $condition }
condition-ended = ⏳ { $name }: { $condition } has ended.
condition-too-many = { $name } has { $most } conditions, which is the most.

## Settings and data

table-rules-basic = Rules: `basic`, where 0 HP is dead.
table-rules-5e = Rules: `5e`, with death saving throws.
table-gm = GM: { $name }, and those who may manage the server.
table-no-gm = GM: those who may manage the server.
table-language = Language of public replies: { $code }.
table-language-auto = Language: `auto`, each member's own.

data-exported = Here is all that is stored about you, in every server.
data-file = Your data, as JSON
data-forget-ask = This deletes your HP, history, saved rolls and luck in every server, and cannot be undone. `/data export` gives you a copy first.
data-half-forgotten = Your data was deleted, but the database stopped answering before recent replies were. Press Confirm again in a moment.
data-forgotten = All that was stored about you has been deleted.

## Help

topic-dice = Dice
topic-odds = Odds
topic-hp = HP
topic-combat = Combat
topic-saved = Saved rolls
help-welcome = 🎲 hitdice rolls dice and keeps track of HP.
help-first-roll = `{ $example }` rolls dice
help-first-maxhp = `{ $example }` sets your maximum HP
help-first-damage = `{ $example }` takes a hit
help-first-heal = `{ $example }` drinks a potion
help-first-undo = `{ $example }` takes back a slip
help-data = Your data: `/data export`, `/data forget`
help-dice =
    🎲 Type a formula, and a comment after it if you like.
    `adv` and `dis` roll twice · `vs 15` tests a target · `crit` doubles the dice · `secret` hides the roll
    `4d6kh3` keeps the highest · `3d6!` explodes · `2d6ro1` rerolls once · `6d10t7` counts successes
    Name a damage type, and everyone gets a button to take the damage.
help-odds = 📊 Anything that can be rolled has odds. A roll's Odds button shows how good it was.
help-hp = ❤️ Each command acts on you, unless `who` names others. Players may help anyone and hurt monsters; the rest is the GM's.
help-combat = ⚔️ Start a fight, let players press Join, add monsters, then press Next for each turn.
help-saved = 💾 Save a roll once, then use its name: `/roll longsword adv`, or `/hp damage longsword crit`.

## The terminal

play-no-token =
    DISCORD_TOKEN is not set, so the bot is not connecting to Discord.
    To get a token, create an application at https://discord.com/developers/applications,
    open its Bot page, press Reset Token, and put `DISCORD_TOKEN=…` in a file named `.env`.
play-welcome =
    Type the commands as you would in Discord: `/roll 3d8 adv`, `/hp damage 7`, `/help`.
    `bob: /hp show` acts as another player, `click Undo` presses a button, and `quit` leaves.
play-private = (only you see this)
play-file = File: { $path }
play-unknown-command = There is no command `{ $typed }`. Try `/help`.
play-choose-command = Choose one of { $commands }.
play-stray-text = `{ $typed }` does not belong here. The command is `{ $usage }`.
play-repeated-option = `{ $option }` is given twice.
play-no-button = No recent reply has a button called `{ $typed }`.

## Words of the game

words-for-me = me, myself
words-for-party = party, the party
words-for-none = none
words-for-healing = healing, heal, heals
# These add nothing to an amount or a damage type: "7 points of fire damage".
words-for-filler = damage, dmg, points, of, and, hp

type-acid = acid
words-type-acid = acid
type-bludgeoning = bludgeoning
words-type-bludgeoning = bludgeoning
type-cold = cold
words-type-cold = cold
type-fire = fire
words-type-fire = fire
type-force = force
words-type-force = force
type-lightning = lightning
words-type-lightning = lightning
type-necrotic = necrotic
words-type-necrotic = necrotic
type-piercing = piercing
words-type-piercing = piercing
type-poison = poison
words-type-poison = poison
type-psychic = psychic
words-type-psychic = psychic
type-radiant = radiant
words-type-radiant = radiant
type-slashing = slashing
words-type-slashing = slashing
type-thunder = thunder
words-type-thunder = thunder

condition-blinded = blinded
words-condition-blinded = blinded, blind
condition-charmed = charmed
words-condition-charmed = charmed
condition-concentrating = concentrating
words-condition-concentrating = concentrating, concentration, concentrate
condition-deafened = deafened
words-condition-deafened = deafened, deaf
condition-exhaustion = exhaustion
words-condition-exhaustion = exhaustion, exhausted
condition-frightened = frightened
words-condition-frightened = frightened
condition-grappled = grappled
words-condition-grappled = grappled
condition-incapacitated = incapacitated
words-condition-incapacitated = incapacitated
condition-invisible = invisible
words-condition-invisible = invisible
condition-paralyzed = paralyzed
words-condition-paralyzed = paralyzed, paralysed
condition-petrified = petrified
words-condition-petrified = petrified
condition-poisoned = poisoned
words-condition-poisoned = poisoned
condition-prone = prone
words-condition-prone = prone
condition-restrained = restrained
words-condition-restrained = restrained
condition-stunned = stunned
words-condition-stunned = stunned
condition-unconscious = unconscious
words-condition-unconscious = unconscious

## Dice

dice-try = Try { $only }.
dice-try-either = Try { $first } or { $second }.
dice-success = success
dice-failure = failure
dice-too-long = A formula can have at most { $limit } characters.
dice-too-many-dice = One command can roll at most { $limit } dice, rerolls and explosions included.
dice-too-many-sides = A die can have at most { $limit } sides.
dice-too-deep = Brackets can nest at most { $limit } levels deep.
dice-too-many-results = One command can give at most { $limit } results.
dice-overflow = That makes a number too large: the limit is about 9 × 10¹⁸.
dice-division-by-zero = That divides by zero.
dice-count-below-one = The number of dice must be at least 1.
dice-sides-below-one = A die must have at least 1 side.
dice-repeat-below-one = A roll must be made at least once.
dice-nothing-kept = That would drop every die: at least one must be kept.
dice-nothing-dropped = The number of dice to drop must be at least 1.
dice-endless = That roll would never end: every face would be rolled again.
dice-no-such-face = No face of that die would set this off. `<` and `>` are strict: `<=` and `>=` include the number.
dice-empty = There is nothing to roll. A roll looks like `d20+5` or `2d6`.
dice-unknown-start = That is neither dice nor a saved roll. A roll starts with its dice, as in `d20+5 stealth`.
dice-unknown-word = A number or dice must go here, not a word.
dice-unknown-modifier = That is not a dice modifier. A comment needs a space before it.
dice-needs-value = A number or dice are missing here.
dice-needs-sides = The number of sides must come right after the `d`.
dice-needs-number = This modifier needs a plain number right after it, as in `kh3`, `min2` or `t7`.
dice-needs-one-value = This function takes one value, as in `ceil(3d6/2)`.
dice-needs-two-values = This function takes two values or more, as in `max(1d6-2, 1)`. For the best die of a pool, use `kh1`.
dice-two-divisions = `ceil()` can round only one division up. Give each its own `ceil()`.
dice-fraction = Numbers must be whole, with no separators. For one and a half times, write `*3/2`.
dice-unclosed = This bracket is never closed.
dice-inside-brackets = Only arithmetic can go inside brackets. Keywords, targets and comments come after them.
dice-empty-label = This label is empty.
dice-leftover = This looks like part of the formula, but does not fit there.
dice-stray-modifier = A modifier must come right after its dice.
dice-group-modifier = A group can only keep or drop among two totals or more, as in `{ "{" }1d8, 2d4{ "}" }kh1`.
dice-failure-alone = `f` takes away from counted successes, so they come first, as in `6d10t7f1`.
dice-repeated = There is already a target here, and there can be only one.
dice-ambiguous-reroll = Dice rollers disagree on this reroll: exactly that face, or that face and below?
dice-ambiguous-explosion = Dice rollers disagree on this explosion: exactly that face, or that face and above?
dice-ambiguous-comparison = Should this count the dice that pass, or test their total?
dice-ambiguous-times = Should this multiply, or repeat the roll?
dice-leading-plus = A roll cannot start with `+`, which other rollers read in different ways.
dice-spaced-count = Is that one roll of several dice, or several separate rolls?
dice-not-secret = Nothing was rolled. To keep a roll private, put `secret` after it.
dice-no-die-can = That would count the dice that pass, and no die can.
dice-every-die-does = That would count the dice that pass, and every die does.
dice-keyword-in-comment = In the middle of a comment, is this a keyword or only a word?
dice-denied-keyword = This keyword is denied. Is it only part of the comment, or should it count?
dice-notation-in-comment = This would be lost in the comment, and not rolled or added.
dice-misspelt = This is nearly a keyword, but would be only a comment.
dice-spelled-out = In words, this would be only a comment. Use signs such as `+2`, or `kh3` to keep, `dl1` to drop and `ro1` to reroll.
dice-target-not-number = A target is one whole number, as in `vs 15`.
dice-not-simple = A simple formula is a count, a die and a modifier, as in `2d6+1`, `3d8` or `d6`.

## Words that players type after a formula. Those of every language work for everyone.

words-advantage = adv, advantage
words-disadvantage = dis, disadv, disadvantage
words-crit = crit
words-secret = secret
words-target = vs, versus, dc
words-armour = ac
words-with = with, w/, at
words-without = no, not, not a, not an, without, without any, w/o
words-without-after = none
words-private = p, private, privately, secretly, hidden, gm, gmroll, gr, blindroll, br, selfroll, sr
words-near-crit = critical, crits, critted
words-operation = keep, drop, reroll, plus, minus, times
words-operand = highest, lowest, best, worst, ones

## Why a formula has no odds

odds-error-fails = There are no odds for a formula that some rolls turn into an error. { $reason }
odds-error-may-divide-by-zero = There are no odds for a formula that may divide by zero. Keep the divisor above zero, for example with `max(1, …)`.
odds-error-may-draw-too-many = There are no odds for a formula that may need more than { $limit } dice, rerolls and explosions included. Try fewer dice.
odds-error-too-intricate = These dice have too many rerolls and explosions to work out their odds. Try fewer modifiers.
odds-error-too-large = This formula is too large to work out its odds, or even to estimate them. Try fewer dice or modifiers.
