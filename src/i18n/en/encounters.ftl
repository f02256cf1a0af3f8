## Encounters, and the end of a fight

words-list-and = and, plus, with
words-list-group = group, grouped
words-list-hidden = hidden, hiding
words-list-lair = lair
words-list-filler = x, ×, *, of, in, its, their, as, the
words-list-one = a, an
words-list-pair = pair, couple
words-list-dozen = dozen
words-list-numbers = one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty
encounter-empty = Name some monsters, as in `troll, 2 ogres`.
encounter-no-name = “{ $typed }” names no monster. Write the name beside its number, as in `2 ogres`.
encounter-none-of = The number in “{ $typed }” must be at least 1.
encounter-dice-count = “{ $typed }” has dice for its number. Roll them first, and write the result.
encounter-too-many-kinds = An encounter holds up to { $most } kinds of monster.
