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
table-here = This channel has settings of its own.
table-edition = Edition: { $year }
table-edition-of-fight = The fight that is under way keeps the rules of { $year }.
table-gm-here = GM here: { $name }.
table-too-many = At most { $most } channels can have settings of their own.
monster-of-channel = This channel's own
monster-channel-full = This channel has { $most } monsters of its own, which is the most. Make room with `/monster remove`.
denied-servers-monster = { $name } belongs to the whole server, so only a GM of the server can remove it.
