//! A database that is damaged, locked, read-only or gone.

use std::fs;
use std::process::Command;

use super::database::{Cluster, Postgres, Sql, sqlite_file};
use super::{FULL, alice, assert_rolls, fill_up, health};
use crate::fake::{Bot, Launch, Member, Reply, eventually};

/// A folder in which the bot has run and saved something.
fn used() -> Launch {
    let mut bot = Bot::start();
    bot.send(&alice(), "/hp damage 7");
    bot.stop();
    bot.launch.clone()
}

#[track_caller]
fn assert_refused_untouched(launch: &Launch, command: Command, reason: &str) {
    let before = fs::read(sqlite_file(launch)).unwrap();
    let identifies = launch.discord.world().identifies.len();
    let mut bot = Bot::spawn(launch.clone(), command);
    assert!(matches!(bot.wait_for_exit(), Some(1 | 2)));
    assert!(bot.log().contains("DATABASE_URL") && bot.log().contains(reason), "{}", bot.log());
    assert!(fs::read(sqlite_file(launch)).unwrap() == before, "the file has changed");
    assert_eq!(launch.discord.world().identifies.len(), identifies);
}

#[test]
fn a_corrupt_file_is_refused_and_left_alone() {
    let launch = used();
    let sound = fs::read(sqlite_file(&launch)).unwrap();
    let mut scribbled = sound.clone();
    scribbled[4096..].fill(0xAB);
    for damaged in [b"Dear diary, ".repeat(99), sound[..sound.len() / 2].to_vec(), scribbled] {
        fs::write(sqlite_file(&launch), damaged).unwrap();
        assert_refused_untouched(&launch, launch.command(&["serve"]), "damaged");
    }
}

#[test]
fn a_file_from_a_newer_version_is_refused_and_left_alone() {
    let launch = used();
    let mut sql = Sql::sqlite(&launch);
    sql.run("UPDATE _sqlx_migrations SET version = version + 9000");
    sql.close();
    assert_refused_untouched(&launch, launch.command(&["serve"]), "newer");
}

#[test]
#[cfg(unix)]
fn an_unwritable_file_is_refused_and_left_alone() {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;

    use super::database::{NOBODY, is_root};

    let mut launch = used();
    fs::set_permissions(sqlite_file(&launch), Permissions::from_mode(0o444)).unwrap();
    let mut command = launch.command(&["serve"]);
    // Root may write anything, and others may not be able to reach root's build folder.
    if is_root() {
        let copy = launch.folder().join("hitdice");
        assert!(Command::new("cp").arg(&launch.program).arg(&copy).status().unwrap().success());
        fs::set_permissions(launch.folder(), Permissions::from_mode(0o777)).unwrap();
        launch.program = copy;
        command = launch.command(&["serve"]);
        command.uid(NOBODY).gid(NOBODY);
    }
    assert_refused_untouched(&launch, command, "writ");
}

#[track_caller]
fn assert_cannot_save(bot: &Bot, cause: &str) {
    let refusal = bot.send(&alice(), "/hp damage 1");
    assert!(refusal.is_private() && refusal.text().contains("cannot save"), "{}", refusal.text());
    let (status, health) = bot.get("/healthz");
    assert!(status == 503 && health.contains(cause), "{status} {health}");
    assert!(bot.log().contains(health.trim()));
}

#[test]
fn a_file_that_is_moved_or_replaced_confirms_nothing_until_it_is_back() {
    let mut bot = Launch::new().monitored().start();
    let aside = bot.launch.folder().join("aside");
    for (name, is_replaced) in
        [("hitdice.db", false), ("hitdice.db", true), ("hitdice.db-wal", false)]
    {
        eventually("HP can be changed", || !bot.send(&alice(), "/hp damage 10").is_private());
        let file = bot.launch.folder().join(name);
        fs::rename(&file, &aside).unwrap();
        if is_replaced {
            fs::copy(&aside, &file).unwrap();
        }
        assert_cannot_save(&bot, "moved");
        assert_rolls(&bot, &alice());
        fs::rename(&aside, &file).unwrap();
    }
    bot.restart();
    assert_eq!(health(&bot, &alice()), 70);
}

#[test]
fn a_deleted_file_is_noticed_with_no_command() {
    let bot = Launch::new().monitored().start();
    assert_eq!(bot.get("/healthz").0, 200);
    fs::remove_file(sqlite_file(&bot.launch)).unwrap();
    eventually("it is unhealthy", || bot.get("/healthz").1.contains("deleted"));
    assert_cannot_save(&bot, "deleted");
    assert!(!sqlite_file(&bot.launch).exists());
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_read_only_postgres_is_named_and_can_still_be_read() {
    let mut database = Postgres::create();
    let bot = Launch::new().env("DATABASE_URL", &database.url).monitored().start();
    bot.send(&alice(), "/hp damage 7");
    let mut set_read_only = |value| {
        let Postgres { name, admin, .. } = &mut database;
        admin.run(&format!("ALTER DATABASE {name} SET default_transaction_read_only = {value}"));
        admin.run(&format!(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        ));
    };
    set_read_only("on");
    eventually("it is unhealthy", || bot.get("/healthz").1.contains("read-only"));
    assert_cannot_save(&bot, "read-only");
    assert_eq!(health(&bot, &alice()), 93);
    set_read_only("off");
    eventually("it is healthy", || bot.get("/healthz").0 == 200);
}

/// The fake fails any answer that takes over three seconds.
fn assert_hp_waits_for_the_lock(bot: &Bot, mut sql: Sql, lock: &str) {
    bot.send(&alice(), "/hp damage 7");
    sql.run(lock);
    let hits: Vec<Reply> = (0..5).map(|_| bot.begin(&alice(), "/hp damage 1")).collect();
    assert_rolls(bot, &alice());
    hits.into_iter().for_each(|hit| assert!(hit.wait().is_private()));
    assert_cannot_save(bot, "lock");
    sql.run("ROLLBACK");
    eventually("it is healthy with no command's help", || bot.get("/healthz").0 == 200);
    eventually("HP can be changed", || !bot.send(&alice(), "/hp damage 10").is_private());
    assert_eq!(health(bot, &alice()), 83, "a refused change was made after all");
}

#[test]
fn while_the_file_is_locked_hp_is_refused_and_rolls_go_on() {
    let bot = Launch::new().monitored().start();
    assert_hp_waits_for_the_lock(&bot, Sql::sqlite(&bot.launch), "BEGIN EXCLUSIVE");
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn while_postgres_is_locked_hp_is_refused_and_rolls_go_on() {
    let database = Postgres::create();
    let bot = Launch::new().env("DATABASE_URL", &database.url).monitored().start();
    assert_hp_waits_for_the_lock(&bot, Sql::connect(&database.url), "BEGIN; LOCK TABLE documents");
}

#[test]
#[ignore = "needs PostgreSQL's initdb and pg_ctl on the PATH"]
fn postgres_may_be_stopped_and_started_under_load() {
    let cluster = Cluster::create();
    let bot = Launch::new().env("DATABASE_URL", &cluster.url()).monitored().start();
    let members: Vec<Member> = (0..8).map(|n| Member::new(&format!("player{n}"))).collect();
    members.iter().for_each(|member| fill_up(&bot, member));
    let mut hits: Vec<Vec<Reply>> = Vec::new();
    let mut volley = || {
        let sent: Vec<Reply> = members.iter().map(|m| bot.begin(m, "/hp damage 1")).collect();
        assert_rolls(&bot, &alice());
        hits.push(sent.iter().cloned().map(Reply::wait).collect());
        sent.iter().filter(|hit| !hit.is_private()).count()
    };
    let under_load = |volley: &mut dyn FnMut() -> usize, change: &(dyn Fn() + Sync)| {
        std::thread::scope(|scope| {
            let change = scope.spawn(change);
            eventually("the server has obeyed", || (volley(), change.is_finished()).1);
        });
    };
    for mode in ["fast", "immediate"] {
        assert_eq!(volley(), members.len());
        under_load(&mut volley, &|| assert!(cluster.stop(mode)));
        assert_eq!(volley(), 0);
        assert_eq!(bot.get("/healthz"), (503, "the database does not answer\n".to_owned()));
        under_load(&mut volley, &|| cluster.start());
        eventually("the bot has recovered", || volley() == members.len());
        assert_eq!(bot.get("/healthz").0, 200);
    }
    for (index, member) in members.iter().enumerate() {
        let (refused, saved): (Vec<_>, Vec<_>) =
            hits.iter().map(|volley| &volley[index]).partition(|hit| hit.is_private());
        // A commit that the stop cut off may have landed, once for each stop.
        let unacknowledged = (FULL - health(&bot, member)).checked_sub(saved.len() as u64);
        assert!(matches!(unacknowledged, Some(0..=2)), "{unacknowledged:?}");
        refused.iter().for_each(|hit| assert!(!bot.deliver(&hit.event()).wait().is_private()));
        assert_eq!(health(&bot, member), FULL - hits.len() as u64);
    }
}
