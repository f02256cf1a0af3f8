//! A fight that a released build began goes on under this program, buttons and all.

use std::collections::BTreeMap;

use super::alice;
use super::database::Postgres;
use crate::fake::{Bot, Launch, Member, Reply};

/// Who, what they do, and what the answer holds. They type a command, or press the button of
/// `message > label`. After `name = `, the answer is kept under that name.
type Step<'a> = (&'a str, &'a str, &'a [&'a str]);

struct Release {
    /// The variable that holds the path of its program.
    variable: &'static str,
    /// How its buttons' ids start.
    ids: &'static str,
    before: &'static [Step<'static>],
    after: &'static [Step<'static>],
}

/// Commit 379a377.
const FIRST: Release =
    Release { variable: "HITDICE_TEST_RELEASE", ids: "1:", before: BEFORE, after: AFTER };
/// Commit d2d34e3.
const SECOND: Release =
    Release { variable: "HITDICE_TEST_RELEASE_2", ids: "2:", before: BEFORE_2, after: AFTER_2 };

const BEFORE: &[Step] = &[
    ("gm", "/table rules:5e", &[]),
    ("far", "/hp maxhp 44", &[]),
    ("far", "/hp damage 4", &[]),
    ("alice", "/hp maxhp 30", &[]),
    ("alice", "/saved add Axe dice:1d20+7; 2d1+4[slashing]", &[]),
    ("alice", "/hp defenses resist:cold", &[]),
    ("alice", "/hp temp 3", &[]),
    ("bob", "/hp maxhp 9", &[]),
    ("cat", "/hp maxhp 20", &[]),
    ("gm", "start = /combat start", &[]),
    ("alice", "/combat join initiative:20 bonus:2", &[]),
    ("bob", "/combat join initiative:10", &[]),
    ("gm", "/combat add Goblin hp:12 count:3 initiative:15", &[]),
    ("gm", "first = /combat next", &["Alice's turn"]),
    ("alice", "/condition add Blessed rounds:3", &[]),
    ("gm", "/condition add poisoned who:Goblin 1 rounds:1", &[]),
    ("alice", "/hp damage 12 who:Goblin 2", &[]),
    ("alice", "slash = /hp damage 5 who:Goblin 1, Goblin 3", &[]),
    ("gm", "fall = /hp damage 9 who:Bob", &["dying"]),
    ("gm", "fire = /roll 6d1[fire]", &[]),
    ("cat", "burn = fire > Damage", &["14/20"]),
    ("cat", "potion = /roll 2d1[healing]", &[]),
    ("cat", "secret = /roll 3d1+40 secret:true", &[]),
    ("gm", "turn = first > Next", &["Goblin 1's turn"]),
    ("gm", "party = /party", &[]),
    ("gm", "help = /help", &[]),
    ("gm", "goodbye = /data forget", &[]),
    ("gm in a thread", "/combat start", &[]),
    ("dan in a thread", "/hp maxhp 15", &[]),
    ("dan in a thread", "/combat join initiative:3", &[]),
    ("gm in a thread", "/combat add Rat hp:4 initiative:8", &[]),
    ("gm in a thread", "rat = /combat next", &["Rat's turn"]),
    ("dan in a thread", "/hp damage 1 who:Rat", &[]),
];

const AFTER: &[Step] = &[
    ("gm", "/hp damage 1 who:Far", &["Far: 39/44"]),
    ("gm", "/undo", &["Far: 40/44"]),
    ("gm", "/combat show", &["Round 1 · Goblin 1's turn", "Alice: 30/30", "Bob: 0/9", "poisoned"]),
    ("alice", "/hp show", &["30/30", "3 temp", "blessed (2 rounds)", "cold"]),
    ("alice", "/saved list", &["Axe"]),
    ("alice", "/roll axe", &["Axe", "slashing"]),
    ("gm", "party > Refresh", &["Alice: 30/30", "Bob: 0/9", "Cat: 14/20"]),
    ("gm", "turn > Monster HP", &["Goblin 1: 7/12", "Goblin 2: 0/12", "Goblin 3: 7/12"]),
    ("gm", "turn > Refresh", &["Goblin 1's turn"]),
    ("gm", "first > Next", &["Goblin 1's turn"]),
    ("alice", "slash > Undo", &["Goblin 1", "Goblin 3"]),
    ("gm", "/hp show who:Goblin 1-3", &["Goblin 1: 12/12", "Goblin 2: 0/12", "Goblin 3: 12/12"]),
    ("alice", "/undo", &["Goblin 2"]),
    ("gm", "/hp show who:Goblin 2", &["12/12"]),
    ("cat", "fire > Damage", &["already"]),
    ("cat", "burn > Undo", &["20/20"]),
    ("cat", "fire > Half", &["17/20"]),
    ("cat", "potion > Heal", &["19/20"]),
    ("cat", "fire > Again", &["**6**"]),
    ("cat", "secret > Reveal", &["**43**"]),
    ("cat", "start > Join", &["Cat"]),
    ("gm", "/combat move who:Cat initiative:1", &[]),
    ("gm", "turn > Next", &["Goblin 2's turn"]),
    ("gm", "/combat back", &["Goblin 1's turn"]),
    ("gm", "/combat show", &["poisoned (1 round)"]),
    ("alice", "/attack axe who:Goblin 3", &["Alice · Axe → Goblin 3"]),
    ("bob", "fall > Death save", &["Bob", "Death sav"]),
    ("bob", "/undo", &["Bob: 0/9"]),
    ("gm", "fall > Undo", &["Bob: 9/9"]),
    ("bob", "/hp history", &["9 → 0", "Gm"]),
    ("alice", "/character new Korga class:fighter", &["Korga"]),
    ("alice", "/character list", &["Alice: 30/30", "Korga"]),
    ("alice", "/saved list", &["no saved rolls"]),
    ("alice", "/character use Alice", &["Alice"]),
    ("alice", "/saved list", &["Axe"]),
    ("gm", "help > Combat", &["/combat"]),
    ("gm in a thread", "/hp show who:Rat", &["Rat: 3/4"]),
    ("gm in a thread", "rat > Next", &["Dan's turn"]),
    ("dan in a thread", "/undo", &["Rat"]),
    ("gm in a thread", "/hp show who:Rat, Dan", &["Rat: 4/4", "Dan: 15/15"]),
    ("gm in a thread", "/combat end", &[]),
    ("gm in a thread", "/combat show", &["Goblin 1's turn"]),
    ("far", "/undo", &["44/44"]),
    ("gm", "goodbye > Confirm", &["deleted"]),
    ("bob", "/combat show", &["Goblin 1's turn"]),
];

const BEFORE_2: &[Step] = &[
    ("gm", "/table rules:5e", &[]),
    ("alice", "/character new Korga class:barbarian level:5 hp:60 ac:14", &[]),
    ("bob", "/character new Mira class:cleric level:5 hp:40 ac:12", &[]),
    ("gm", "/monster import text:Mud Imp AC 12 HP 9. Bite: +4 to hit, 1d6+2 piercing", &[]),
    ("gm", "/combat start", &[]),
    ("alice", "/combat join initiative:20", &[]),
    ("bob", "/combat join initiative:10", &[]),
    ("gm", "/combat add Troll initiative:15", &[]),
    ("gm", "/combat add Mud Imp count:2 group:true initiative:5", &[]),
    ("gm", "/combat add Spy hidden:true initiative:1", &[]),
    ("gm", "first = /combat next", &["Korga's turn"]),
    ("bob", "/cast bless who:Korga", &["blessed"]),
    ("alice", "/use rage", &["raging"]),
    ("alice", "cut = /hp damage 20 who:Troll", &[]),
    ("gm", "turn = first > Next", &["Troll's turn"]),
    ("gm", "/hp damage 7 who:Mud Imp 1", &[]),
    ("gm", "breath = /attack dex dc 90 8d1 fire half who:Korga", &["To roll"]),
];

const AFTER_2: &[Step] = &[
    ("gm", "/combat show", &["Round 1 · Troll's turn", "blessed", "raging"]),
    // The troll has regenerated 15 of the 20.
    ("gm", "/hp show who:Troll", &["89/94"]),
    ("gm", "/hp show who:Mud Imp 1", &["2/9"]),
    ("bob", "/character show", &["Slot 1 ●●●○"]),
    ("alice", "saved = breath > Roll", &["Korga: 52/60"]),
    ("gm", "saved > Undo", &["Korga: 60/60"]),
    ("gm", "/hp damage 10 slashing who:Korga", &["Korga: 55/60"]),
    ("gm", "turn > Next", &["Mira's turn"]),
    ("bob", "/condition remove concentrating", &["Korga: no longer blessed"]),
    ("bob", "/loot add 5 gp", &["5 gp"]),
    ("gm", "/combat next", &["Mud Imp"]),
    ("gm", "/attack bite who:Mira", &["Bite"]),
    ("gm", "/combat back", &["Mira's turn"]),
    ("gm", "/combat reveal Spy", &["Spy"]),
    ("gm", "/combat end", &[]),
];

fn member(name: &str) -> Member {
    match name.strip_suffix(" in a thread") {
        Some(name) => member(name).in_thread(),
        None if name == "gm" => Member::new(name).manager(),
        None if name == "far" => Member::new(name).in_channel(alice().channel + 1),
        None => Member::new(name),
    }
}

fn play(bot: &Bot, ids: &str, steps: &[Step<'static>], kept: &mut BTreeMap<&str, Reply>) {
    let mut wrong = Vec::new();
    for &(who, step, expected) in steps {
        let (name, action) = step.split_once(" = ").unwrap_or(("", step));
        let reply = match action.split_once(" > ") {
            Some((message, label)) => {
                let id = kept[message].button_id(label);
                assert!(id.starts_with(ids), "{id} is not the release's");
                bot.press(&member(who), &kept[message], &id).wait()
            }
            None => bot.send(&member(who), action),
        };
        let text = reply.text();
        wrong.extend(
            expected
                .iter()
                .filter(|words| !text.contains(**words))
                .map(|it| (step, it, text.clone())),
        );
        kept.insert(name, reply);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn upgrade(steps: &Release, from: &Launch, restored_to: Option<&Launch>) {
    let mut release = from.clone();
    release.program = std::env::var(steps.variable).expect(steps.variable).into();
    from.discord.world().allows_any_user_agent = true;
    let mut old = release.start();
    let mut kept = BTreeMap::new();
    play(&old, steps.ids, steps.before, &mut kept);
    let file = from.folder().join("copy");
    let run = |launch: &Launch, verb| launch.command(&[verb, file.to_str().unwrap()]).output();
    if let Some(to) = restored_to {
        assert!(run(&release, "backup").unwrap().status.success());
        assert!(run(to, "restore").unwrap().status.success());
    }
    old.kill();
    from.discord.world().allows_any_user_agent = false;
    play(&restored_to.unwrap_or(from).start(), steps.ids, steps.after, &mut kept);
}

#[test]
#[ignore = "needs those builds in HITDICE_TEST_RELEASE and HITDICE_TEST_RELEASE_2, and the server in HITDICE_TEST_POSTGRES"]
fn a_fight_goes_on_from_either_database_and_from_its_backup() {
    for release in [&FIRST, &SECOND] {
        let databases: [Postgres; 3] = std::array::from_fn(|_| Postgres::create());
        let on = |n: usize| Launch::new().env("DATABASE_URL", &databases[n].url);
        upgrade(release, &Launch::new(), None);
        let first = Launch::new();
        upgrade(release, &first, Some(&first.moved()));
        upgrade(release, &on(0), None);
        let first = on(1);
        upgrade(release, &first, Some(&first.moved().env("DATABASE_URL", &databases[2].url)));
    }
}
