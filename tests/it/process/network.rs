//! A PostgreSQL that is far away, behind PgBouncer, or at the end of a failing connection.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::database::{PgBouncer, Postgres};
use super::proxy::{Answers, Proxy};
use super::{alice, health, health_in};
use crate::fake::{Bot, Launch, Member, Reply, eventually};

/// In the order in which they must stop.
fn behind_proxy() -> (Bot, Proxy, Postgres) {
    let database = Postgres::create();
    let proxy = Proxy::to(&database.url);
    (Launch::new().env("DATABASE_URL", &proxy.url).monitored().start(), proxy, database)
}

fn players(count: u64) -> Vec<Member> {
    (0..count).map(|n| Member::new(&format!("player{n}")).in_server(n / 5)).collect()
}

/// How many of the hits, one by each member, were saved.
fn volley(bot: &Bot, members: &[Member]) -> usize {
    let hits: Vec<Reply> = members.iter().map(|member| bot.begin(member, "/hp damage 1")).collect();
    hits.into_iter().map(Reply::wait).filter(|hit| !hit.is_private()).count()
}

/// Begins a hit whose connection fails once the server has been sent its commit.
fn hit_and_fail(bot: &Bot, proxy: &Proxy, fate: Answers) -> Reply {
    let event = bot.event(&alice(), "/hp damage 10");
    proxy.fail_after(event["id"].as_str().unwrap(), fate);
    let hit = bot.deliver(&event);
    eventually("the commit has been sent", || proxy.has_failed());
    hit
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_warm_change_takes_at_most_three_round_trips_to_postgres() {
    let (bot, proxy, _database) = &behind_proxy();
    for line in ["/hp damage 1", "/hp damage 1 who:Alice", "/hp show"] {
        let round_trips = (0..6).map(|_| {
            // Long enough for the connection to count as idle, which costs a ping.
            sleep(Duration::from_millis(120));
            let before = proxy.round_trips();
            health_in(&bot.send(&alice(), line));
            proxy.round_trips() - before
        });
        // The least, since the first is cold and background work adds to some.
        let least = round_trips.min().unwrap();
        println!("{line}: {least} round trips");
        assert!((1..=3).contains(&least));
    }
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_distant_postgres_keeps_its_connections_through_a_pause() {
    let (bot, proxy, _database) = &behind_proxy();
    let members = players(40);
    proxy.add_to_round_trip(Duration::from_millis(80));
    eventually("all are served", || volley(bot, &members) == members.len());
    sleep(Duration::from_secs(1));
    proxy.pause(Duration::from_secs(2));
    let shown: Vec<Reply> = members.iter().map(|member| bot.begin(member, "/hp show")).collect();
    assert!(shown.into_iter().all(|reply| reply.wait().text().contains("not answering")));
    assert_eq!(volley(bot, &members), members.len());
    // Two to start up, and a pool's worth.
    assert!(proxy.connections_made() <= 2 + 8, "{}", proxy.connections_made());
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn silent_connections_to_postgres_are_replaced() {
    let (bot, proxy, _database) = &behind_proxy();
    let members = players(40);
    proxy.add_to_round_trip(Duration::from_millis(20));
    let read_at_once = || {
        let replies: Vec<Reply> = members.iter().map(|m| bot.begin(m, "/party")).collect();
        replies.into_iter().map(Reply::wait).all(|reply| !reply.is_private())
    };
    // Twice, so that a pool that lost places to the first would have none left.
    for _ in 0..2 {
        eventually("every connection is in use", read_at_once);
        sleep(Duration::from_secs(1));
        proxy.silence_open_connections();
        assert!(!read_at_once());
        eventually("changes are saved again", || volley(bot, &members) == members.len());
    }
    assert_eq!(bot.get("/healthz").0, 200);
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_commit_that_postgres_does_not_confirm_counts_once_and_is_never_denied() {
    let (bot, proxy, _database) = &behind_proxy();
    assert_eq!(health_in(&bot.send(&alice(), "/hp damage 1")), 99);
    assert_eq!(health_in(&hit_and_fail(bot, proxy, Answers::Cut).wait()), 89);
    assert_eq!(health_in(&bot.send(&alice(), "/hp damage 1")), 88);
    let unconfirmed = hit_and_fail(bot, proxy, Answers::Dropped);
    eventually("the member is told", || {
        unconfirmed.is_answered() && unconfirmed.text().contains("may or may not")
    });
    assert_eq!(health(bot, &alice()), 78);
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_process_that_freezes_in_a_commit_holds_no_lock_in_postgres() {
    let database = Postgres::create();
    let proxy = Proxy::to(&database.url);
    let start = |url| Launch::new().env("DATABASE_URL", url).start();
    let mut frozen = start(&proxy.url);
    let other = start(&database.url);
    hit_and_fail(&frozen, &proxy, Answers::Dropped);
    frozen.signal("STOP");
    eventually("its commit has landed", || health(&other, &alice()) == 90);
    let members = [players(20), vec![alice()]].concat();
    assert_eq!(volley(&other, &members), members.len());
    assert_eq!(health(&other, &alice()), 89);
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES, and pgbouncer on the PATH"]
fn postgres_works_through_pgbouncer_in_session_mode() {
    let database = Postgres::create();
    let bouncer = PgBouncer::before(&database, "session");
    let mut bot = Launch::new().env("DATABASE_URL", &bouncer.url).start();
    let members = players(20);
    for _ in 0..2 {
        assert_eq!(volley(&bot, &members), members.len());
        bot.restart();
    }
    assert_eq!(health(&bot, &members[0]), 98);
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES, and pgbouncer on the PATH"]
fn postgres_through_pgbouncer_in_transaction_mode_works_or_says_why_not() {
    let database = Postgres::create();
    let bouncer = PgBouncer::before(&database, "transaction");
    let launch = Launch::new().env("DATABASE_URL", &bouncer.url);
    let run = launch.command(&["forget-server", "1"]).output().unwrap();
    // Recent versions keep track of each client's prepared statements.
    let said = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() || said.contains("pool_mode to session"), "{said}");
}

/// Steady hits by 500 members, then a pause. It needs a quiet machine, so CI leaves it out.
#[test]
#[ignore = "a measurement; needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn measure_a_distant_database() {
    for (delay, rate) in [(5, 50), (20, 200), (80, 20), (80, 200)] {
        let (bot, proxy, _database) = &behind_proxy();
        proxy.add_to_round_trip(Duration::from_millis(delay));
        let mut members = players(500).into_iter().cycle();
        let mut send_for = |seconds: u32| -> Vec<Reply> {
            let start = Instant::now();
            let send = |number| {
                sleep((Duration::from_secs(1) * number / rate).saturating_sub(start.elapsed()));
                bot.begin(&members.next().unwrap(), "/hp damage 1")
            };
            (0..seconds * rate).map(send).collect()
        };
        let steady = send_for(10);
        proxy.pause(Duration::from_secs(2));
        let [steady, after] = [steady, send_for(8)].map(|hits| {
            let is_refused = hits.into_iter().map(|hit| !hit.wait().text().contains("/100"));
            is_refused
                .zip(0..)
                .filter(|(refused, _)| *refused)
                .map(|(_, n)| n)
                .collect::<Vec<u32>>()
        });
        // Hits that were under way when the pause began belong to it.
        let refused = steady.iter().filter(|number| **number < 9 * rate).count();
        let last = after.last().map_or(0.0, |number| f64::from(*number) / f64::from(rate));
        println!(
            "{delay} ms, {rate} a second: {refused} of {} refused; the last that a 2 s pause cost \
             was sent {last:.2} s after it began",
            9 * rate
        );
        assert!(refused == 0 && last < 2.0 + 3.0, "short of the goal");
    }
}

/// Steady attacks on a kind of monster, in 100 fights. CI leaves it out too.
#[test]
#[ignore = "a measurement; needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn measure_a_distant_database_under_attacks() {
    for (delay, rate) in [(80, 40), (20, 150)] {
        let (bot, proxy, _database) = &behind_proxy();
        let gm = |server| Member::new(&format!("gm{server}")).in_server(server);
        let gms: Vec<_> = (0..100).map(gm).collect();
        for gm in &gms {
            bot.send(gm, "/combat start");
            bot.send(gm, "/combat add Thug hp:9000 ac:12 count:2");
        }
        proxy.add_to_round_trip(Duration::from_millis(delay));
        let start = Instant::now();
        let send = |(number, gm)| {
            sleep((Duration::from_secs(1) * number / rate).saturating_sub(start.elapsed()));
            bot.begin(gm, "/attack +5 1d6 who:thugs")
        };
        let attacks: Vec<Reply> = (0..9 * rate).zip(gms.iter().cycle()).map(send).collect();
        let answers = attacks.into_iter().map(Reply::wait);
        let refused = answers.filter(|attack| !attack.text().contains("Thug 2")).count();
        println!("{delay} ms, {rate} attacks a second: {refused} of {} refused", 9 * rate);
        assert_eq!(refused, 0, "short of the goal");
    }
}
