## Help

topic-dice = Dice
topic-odds = Odds
topic-hp = HP
topic-combat = Combat
topic-saved = Saved rolls
help-welcome =
    🎲 Roll dice:
    `/roll dice:2d6+3`
    `/roll dice:d20+5 adv`
    That is all you need. The bot can also
    keep HP and run fights.
help-data = Your data: `/data export`, `/data forget`
help-dice =
    🎲 Against a DC, with a comment:
    `/roll dice:d20+5 dc 15 stealth`
    Six times, keeping the best three:
    `/roll dice:6x 4d6kh3`
    Damage that others take by a tap:
    `/roll dice:8d6 fire`
    For your eyes, or only the GM's:
    `/roll dice:d20 secret`
    `/roll dice:d20 blind`
    `adv` `dis` roll twice, `crit` doubles
    `3d6!` explodes, `2d6ro1` rerolls
    `6d10t7` counts successes
    Amend corrects a roll afterwards.
help-odds =
    📊 Any roll has exact odds:
    `/odds dice:d20+7 adv dc 16`
    An attack's damage, misses and all:
    `/odds dice:d20+7 ac 15; 1d8+4`
    Which is better?
    `/odds dice:2d6 versus:1d12`
    Are your d20s cursed? `/luck`
help-hp =
    ❤️ Set your maximum, and play:
    `/hp maxhp amount:38`
    `/hp damage amount:7 fire`
    `/hp heal amount:2d4+2 # potion`
    `/undo` takes back a slip.
    Add `who` to help a friend.
    `/party` shows everyone.
    `/rest` is a long rest.
    For death saves: `/table rules:5e`
help-combat =
    ⚔️ The GM types `/combat start`.
    Players press Join. Add monsters:
    `/combat add name:Ogre count:2`
    Or your own:
    `/combat add name:Thug hp:9 ac:12`
    Then press Next for each turn.
    Act picks an action and a target.
    Back takes back a turn.
    Only the GM sees a monster's numbers.
    `/combat end` when it is over.
help-saved =
    💾 Save a roll once:
    `/saved add name:Sword dice:d20+7; 1d8+4 slashing`
    Then use its name:
    `/roll dice:sword adv`
    `/hp damage amount:sword crit`
    `/saved list` shows them all.
topic-characters = Characters
help-characters =
    🧙 A name and a few taps make one:
    `/character new name:Vex`
    Or bring a D&D Beyond or Foundry
    file to `/character import`.
    The sheet then knows your bonuses:
    `/check what:stealth dc 15`
    `/save what:dex dc 14`
    `/character edit what:ac 17`
    `/shortrest` spends hit dice.
    Each channel remembers who you play.
topic-attacks = Attacks
topic-spells = Spells and effects
help-attacks =
    🗡️ On your turn, pick from the menu.
    Or type an action, and its target:
    `/attack action:axe adv ogre`
    With no sheet, write it out:
    `/attack action:+7 1d12+4 slashing`
    A hit is applied at once.
    Again repeats it. Amend corrects it.
    Do anything else by its name:
    `/act what:dodge`
    While you are away: `/orders`
    The GM calls for rolls:
    `/request what:perception dc 15`
help-spells =
    ✨ Casting spends the slot, and rolls:
    `/cast spell:fireball who:monsters`
    `/cast spell:bless who:party`
    One Undo gives it all back.
    Conditions know their effects:
    `/condition add name:poisoned`
    Or give your own:
    `/condition add name:cover effect:ac +2`
    Each roll names those that it applied.
    Read any rule: `/lookup name:bless`
topic-encounters = Preparing a game
topic-loot = Loot
help-encounters =
    🗺️ Is it too hard for the party?
    `/encounter show monsters:troll, 2 ogres`
    It gives the XP and a forecast.
    Keep it for later:
    `/encounter save name:Bridge monsters:troll`
    `/encounter start monsters:Bridge`
    Paste your own monsters and spells:
    `/monster import`, `/spell import`
    For the older rules:
    `/table edition:2014`
help-loot =
    💰 Put a hoard in a purse:
    `/loot add what:120 gp, a brass key`
    Share out the party's coins:
    `/loot split`
    Paying makes change:
    `/loot add what:5 gp who:me`
    `/loot spend what:5 sp who:me`
    `/loot show` has buttons for it all.
    A healing potion that you carry is
    in your turn's menu.
