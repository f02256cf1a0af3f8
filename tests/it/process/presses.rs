//! Buttons pressed at the same moment, on two processes. The dice are random, so each test
//! asserts what holds for any roll.

use std::time::Duration;

use regex::Regex;

use super::database::Postgres;
use super::proxy::Proxy;
use super::{FULL, alice, copies, health_in, on_both_databases};
use crate::fake::{Bot, Launch, Member, Reply};

on_both_databases!(
    hit_acts_once,
    accept_acts_once,
    a_save_is_rolled_once,
    next_passes_one_turn,
    twenty_five_rolls_at_once_all_count,
);

const ROUNDS: usize = 8;

/// A fight of Alice, Bob and a Thug whose AC is unknown, on Alice's turn.
struct Fight {
    bots: [Bot; 2],
    gm: Member,
    bob: Member,
    turn: Reply,
}

impl Fight {
    fn start(launch: Launch) -> Self {
        let bots: [Bot; 2] = copies(launch);
        let gm = Member::new("gm").manager();
        let bob = Member::new("bob");
        bots[0].send(&bob, &format!("/character new Bob hp:{FULL} ac:12"));
        bots[1].send(&gm, "/combat start");
        bots[0].send(&alice(), "/combat join initiative:20");
        bots[1].send(&bob, "/combat join initiative:10");
        bots[0].send(&gm, &format!("/combat add Thug hp:{FULL} initiative:5"));
        let turn = bots[1].send(&gm, "/combat next");
        Self { bots, gm, bob, turn }
    }

    /// One press reaches each process.
    fn press_at_once(&self, on: &Reply, presses: [(&Member, &str); 2]) -> [Reply; 2] {
        let [first, second] = presses.map(|(who, label)| (who, on.button_id(label)));
        [self.bots[0].press(first.0, on, &first.1), self.bots[1].press(second.0, on, &second.1)]
            .map(Reply::wait)
    }

    fn health_of(&self, name: &str) -> u64 {
        let line = format!("/hp show who:{name}");
        let shown = self.bots.each_ref().map(|bot| health_in(&bot.send(&self.gm, &line)));
        assert_eq!(shown[0], shown[1]);
        shown[0]
    }
}

/// What the table sees. The later press is refused in private, or shows the same.
#[track_caller]
fn one_outcome(replies: [Reply; 2]) -> String {
    let public = replies.iter().filter(|reply| !reply.is_private());
    let mut shown: Vec<String> = public.map(Reply::text).collect();
    shown.dedup();
    assert_eq!(shown.len(), 1, "{:#?}", replies.each_ref().map(Reply::text));
    shown.remove(0)
}

/// The bold number before a damage type, or 0.
fn damage_in(text: &str) -> u64 {
    let found = Regex::new(r"\*\*(\d+)\*\* (slashing|fire)").unwrap().captures(text);
    found.map_or(0, |found| found[1].parse().unwrap())
}

fn hit_acts_once(launch: Launch) {
    let fight = Fight::start(launch);
    let attack = || fight.bots[0].send(&alice(), "/attack +5 1d100 slashing who:Thug");
    // A natural 1 or 20 needs no verdict.
    let open = std::iter::repeat_with(attack).take(100).filter(|it| it.text().contains('❔'));
    for (attack, other) in open.zip(["Hit", "Miss"].into_iter().cycle().take(ROUNDS)) {
        let before = fight.health_of("Thug");
        let shown =
            one_outcome(fight.press_at_once(&attack, [(&fight.gm, "Hit"), (&fight.gm, other)]));
        assert!(damage_in(&shown) > 0 || other == "Miss" && shown.contains("Miss"), "{shown}");
        assert_eq!(before - fight.health_of("Thug"), damage_in(&shown), "{shown}");
    }
    assert!(fight.health_of("Thug") < FULL);
}

fn accept_acts_once(launch: Launch) {
    let fight = Fight::start(launch);
    let mut left = FULL;
    for round in 0..ROUNDS {
        let attack = fight.bots[round % 2].send(&alice(), "/attack +30 1d100 slashing who:Bob");
        assert_eq!(fight.health_of("Bob"), left, "hurt before accepting");
        let presses = [(&fight.bob, "Accept"), (&fight.gm, "Accept")];
        left -= damage_in(&one_outcome(fight.press_at_once(&attack, presses)));
        assert_eq!(fight.health_of("Bob"), left);
    }
    assert!(left < FULL);
}

fn a_save_is_rolled_once(launch: Launch) {
    let fight = Fight::start(launch);
    let mut left = FULL;
    for (round, other) in ["Roll", "the rest"].into_iter().cycle().take(ROUNDS).enumerate() {
        let line = "/attack dex dc 11 4d1 fire half who:Bob as:Thug";
        let breath = fight.bots[round % 2].send(&fight.gm, line);
        let second = if other == "Roll" { &fight.bob } else { &fight.gm };
        let shown =
            one_outcome(fight.press_at_once(&breath, [(&fight.bob, "Roll"), (second, other)]));
        assert_ne!(shown.contains('✅'), shown.contains('❌'), "{shown}");
        left -= if shown.contains('✅') { 2 } else { 4 };
        assert_eq!(fight.health_of("Bob"), left, "{shown}");
    }
}

fn next_passes_one_turn(launch: Launch) {
    let fight = Fight::start(launch);
    let gm = &fight.gm;
    let mut turn = fight.turn.clone();
    for step in 1..=ROUNDS {
        let round = 1 + step / 3;
        let name = ["Alice", "Bob", "Thug"][step % 3];
        let expected = format!("Round {round} · {name}'s turn");
        let replies = fight.press_at_once(&turn, [(gm, "Next"), (gm, "Next")]);
        assert!(replies.iter().all(|reply| reply.text().contains(&expected)), "{expected}");
        assert_ne!(replies[0].is_private(), replies[1].is_private());
        turn = replies.into_iter().find(|reply| !reply.is_private()).unwrap();
    }
}

fn twenty_five_rolls_at_once_all_count(launch: Launch) {
    roll_at_once(&copies(launch), || ());
}

/// One after another, they take longer than a silent database is waited for.
#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn twenty_five_rolls_all_count_on_a_distant_postgres() {
    let database = Postgres::create();
    let proxy = Proxy::to(&database.url);
    let bots = copies(Launch::new().env("DATABASE_URL", &proxy.url));
    roll_at_once(&bots, || proxy.add_to_round_trip(Duration::from_millis(80)));
}

fn roll_at_once(bots: &[Bot; 2], just_before: impl FnOnce()) {
    let gm = Member::new("gm").manager();
    let players: Vec<Member> = ('a'..='y').map(|it| Member::new(&format!("player{it}"))).collect();
    let seats = || players.iter().zip(bots.iter().cycle());
    // Half are in the party, and so are called by name. The others roll unasked.
    for (player, bot) in seats().take(13) {
        bot.send(player, "/hp damage 1");
    }
    let call = bots[0].send(&gm, "/request d1000");
    let roll = call.button_id("Roll");
    just_before();
    let presses: Vec<Reply> =
        seats().map(|(player, bot)| bot.press(player, &call, &roll)).collect();
    let presses: Vec<Reply> = presses.into_iter().map(Reply::wait).collect();

    let closed = bots[1].click(&gm, &call, "Close").text();
    for (player, press) in players.iter().zip(presses) {
        // A newcomer is a mention until the other process has saved their name.
        let own = format!(r"(?i)(?:{}|<@{}>): \*\*(\d+)\*\*", player.name, player.id());
        let own = Regex::new(&own).unwrap();
        let totals = |text: &str| -> Vec<String> {
            own.captures_iter(text).map(|found| found[1].to_owned()).collect()
        };
        assert_eq!(totals(&closed).len(), 1, "{} in {closed}\n{}", player.name, press.text());
        assert_eq!(totals(&press.text()), totals(&closed), "{}", press.text());
    }
}
