waiting-for = ⏳ { $name }: { $what }
waiting-roll = a roll
waiting-verdict = hit or miss
waiting-consent = accept the damage
waiting-not-for-you = That does not wait for you.
button-nudge = 🔔 Nudge
nudge-title = 🔔 A reminder from { $name }
nudge-too-soon = They were reminded less than an hour ago.
nudge-nobody = The fight waits for nobody else.
catch-up = 📜 Since your last turn
catch-up-hp = { $amount } HP
catch-up-more = and { $count } before, in `/hp history`
amend-too-late = { $name } has had a turn since that roll. Only the GM can change it now.
resolution-continued = Too much has happened since, so this is resolved as things stand now.
replay-not-rolled = a roll is no longer needed
replay-now-hit = now a hit
replay-now-miss = now a miss
replay-now-passed = now a success
replay-now-failed = now a failure
combat-round-shared = ⚔️ Round { $round } · in any order
combat-any-order = 🔀 From the next turn, neighbours on one side act in any order. Each presses Next when done.
combat-fixed-order = ➡️ From the next turn, all act in the order of initiative.
button-any-order = Allow any order
button-fixed-order = Keep the order
orders-title = 📜 Standing orders
orders-none = None is on, so you are always asked.
orders-no-sheet = Standing orders need a sheet. Make one with `/character new`.
hint-orders = Pick an order again to switch it off. A reply names each that fires.
menu-orders = Switch on or off…
menu-keep-slots = Spell slots to keep…
order-keep-slots = { $count ->
    [0] Keep no slot
    [one] Keep 1 slot
    *[other] Keep { $count } slots
    }
order-saves = Roll my saves
order-saves-detail = those for concentration too
order-always = { $name }, always
order-when-turning = when it turns a hit
order-when-hit = when you are hit
order-when-hitting = when you hit
order-when-critical = on a critical hit
order-when-failing = on any failed save
order-when-conditions = your monsters, against conditions
order-when-useful = whenever it fits a roll
order-rolled-saves = 📜 { $name }'s order: roll my saves
order-fired = 📜 { $what }, by { $name }'s order
order-taken-back = { $name } took back { $what }
