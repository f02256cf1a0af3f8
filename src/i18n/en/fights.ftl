## Fights

combat-gathering = ⚔️ Roll initiative!
combat-round = ⚔️ Round { $round } · { $name }'s turn
combat-joined = 🎲 { $name } joins at { $initiative }
combat-added = ⚔️ Added at { $initiative }
combat-removed = 👋 Left the fight: { $names }
combat-ended = 🏁 The fight is over{ $rounds ->
        [0] {""}
        [one] , after one round
       *[other] , after { $rounds } rounds
    }.
combat-none = There is no fight in this channel.
combat-over = That fight is over.
combat-already = This channel already has a fight. See it with `/combat show`, or finish it with `/combat end`.
combat-already-in = { $name } is already in this fight. `/combat move` changes an initiative.
combat-not-in = { $name } is not in this fight.
combat-nobody = Nobody in this fight can take a turn. Press Join, or use `/combat add`.
combat-full = A fight holds at most { $most } combatants.
combat-no-monsters = This fight has no monsters.
combat-no-hp = A monster needs more than 0 HP.
combat-reserved-name = `{ $name }` already means something in `who`. Pick another name.
hint-combat = Players press Join. The GM uses `/combat add`, then presses Next.
hint-monsters = Only you see these numbers.
hint-blank-monster = With `hp` it has no stat block. To keep that, undo this and add `like:{ $name }`.
hint-turn-moved = That button was for another turn. This is the present one.
condition-removed = no longer { $condition }
condition-too-many = { $name } has { $most } conditions, which is the most.
combat-round-gm = ⚔️ Round { $round } · the GM's turn
combat-moved = ↕️ { $names }: initiative { $initiative }
combat-revealed = 👁️ Revealed: { $names }
combat-not-hidden = None of those is hidden.
combat-hidden-turn = The table is not told whose turn it is.
combat-gm-joins = You run this game and have no character. Add monsters with `/combat add`, or play too with `/combat join`.
combat-no-turn-before = There is no earlier turn to go back to. `/combat goto` gives anyone the turn.
combat-turn-taken-back = ↩️ { $name } went back a turn
hint-hidden = Hidden until it acts, or until `/combat reveal`.
monster-not-found = No monster is called `{ $typed }`. For one of your own making, give `hp` too.
monster-which = `{ $typed }` fits several monsters. Which?
combat-too-many-of-player = A player may bring up to { $most } creatures into a fight. Its GM can add more.
combat-too-many-of-member = One member may run up to { $most } fights in a server. End one first.
combat-too-many = This server has { $most } fights going on, which is the most. A GM can end one.
combat-oldest = The oldest is in { $channel }, at round { $round }.
button-end-oldest = End the oldest
combat-ended-elsewhere = 🏁 The fight in { $channel } is over. `/undo` there brings it back.
marker-bad-action = A marker has up to { $most } saves or amounts of damage, with `;` between them: `Roots str dc 13 restrained 1 round; Rocks 2d6`.
