## A choice of rolls

words-for-or = or
request-title-choice = 📣 { $name } calls for one of these
request-which = Which do you roll?
request-too-many-choices = A call offers at most { $most } rolls to choose from.
request-no-such-choice = `{ $typed }` is no skill, ability or save. A comment goes after `#`.
