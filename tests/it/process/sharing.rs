//! Several processes on one database, and moving from one database to another.

use super::database::{Postgres, Sql};
use super::{alice, copies, health, health_in, on_both_databases};
use crate::fake::{Bot, Launch, Member, Reply, eventually};

on_both_databases!(
    processes_may_start_together,
    two_processes_lose_no_update,
    no_process_shows_stale_hp,
    one_interaction_sent_to_two_processes_counts_once,
    forgetting_reaches_every_process,
    a_backup_of_a_running_bot_moves_to_sqlite,
    one_server_can_be_deleted_under_a_running_bot,
);

fn processes_may_start_together(launch: Launch) {
    let bots: [Bot; 4] = copies(launch);
    let shown = bots.each_ref().map(|bot| health_in(&bot.send(&alice(), "/hp damage 1")));
    assert_eq!(shown, [99, 98, 97, 96]);
}

fn two_processes_lose_no_update(launch: Launch) {
    let bots: [Bot; 2] = copies(launch);
    let mut shown = Vec::new();
    for _ in 0..5 {
        let hits: Vec<Reply> =
            (0..10).map(|n| bots[n % 2].begin(&alice(), "/hp damage 1")).collect();
        shown.extend(hits.into_iter().map(|hit| health_in(&hit.wait())));
    }
    shown.sort_unstable();
    assert_eq!(shown, (50..100).collect::<Vec<_>>());
}

fn no_process_shows_stale_hp(launch: Launch) {
    let bots: [Bot; 2] = copies(launch);
    for turn in 0..6 {
        let after = health_in(&bots[turn % 2].send(&alice(), "/hp damage 1"));
        assert_eq!(bots.each_ref().map(|bot| health(bot, &alice())), [after; 2]);
    }
    assert_eq!(health(&bots[0], &alice()), 94);
}

fn one_interaction_sent_to_two_processes_counts_once(launch: Launch) {
    let [first, second] = copies(launch);
    for _ in 0..5 {
        let hit = first.begin(&alice(), "/hp damage 1d12");
        second.deliver_again(&hit);
        eventually("one of the two is turned away", || hit.repeats() == 1);
        assert_eq!(health(&second, &alice()), health_in(&hit));
    }
}

fn export(bot: &Bot, who: &Member) -> String {
    String::from_utf8(bot.send(who, "/data export").file().unwrap().1).unwrap()
}

fn forgetting_reaches_every_process(launch: Launch) {
    let [mut first, second] = copies(launch);
    let elsewhere = alice().in_server(1);
    let bob = Member::new("bob");
    let untouched_luck = first.send(&alice(), "/luck").text();
    first.send(&bob, "/hp damage 3");
    first.send(&alice(), "/hp damage 7");
    first.send(&elsewhere, "/saved add Longsword dice:1d20+7");
    assert!(export(&second, &alice()).contains("Longsword"));
    // These counts are still in the first process's memory when the second is told to forget.
    first.send(&alice(), "/roll 30d20");

    second.click(&alice(), &second.send(&alice(), "/data forget"), "Confirm");
    assert_eq!(health(&first, &alice()), 100);
    assert!(first.send(&elsewhere, "/roll Longsword").is_private());
    first.stop();
    assert_eq!(second.send(&alice(), "/luck").text(), untouched_luck);
    assert!(!export(&second, &alice()).contains("Longsword"));
    assert_eq!(health(&second, &bob), 97);
}

fn one_server_can_be_deleted_under_a_running_bot(launch: Launch) {
    let bot = launch.start();
    // One id starts with the other.
    let [gone, kept] = [12, 123].map(|id| Member { guild: Some(id), ..alice() });
    for member in [&gone, &kept] {
        bot.send(member, "/hp damage 7");
        bot.send(member, "/saved add Longsword dice:1d20+7");
    }
    assert!(export(&bot, &kept).contains("\"server:12\""));
    let run = |arguments: &[&str]| launch.command(arguments).output().unwrap();
    let asked = run(&["forget-server", "12"]);
    assert!(!asked.status.success() && String::from_utf8_lossy(&asked.stderr).contains("--yes"));
    assert_eq!(health(&bot, &gone), 93);
    assert!(run(&["forget-server", "12", "--yes"]).status.success());
    assert!(run(&["backup", "copy"]).status.success());
    let left = std::fs::read_to_string(launch.folder().join("copy")).unwrap();
    assert!(!left.contains("server:12/") && left.contains("server:123/"));
    assert_eq!([health(&bot, &gone), health(&bot, &kept)], [100, 93]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_backup_that_is_killed_leaves_no_copy() {
    let launch = Launch::new();
    launch.start().stop();
    let mut sql = Sql::sqlite(&launch);
    sql.run(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000) \
         INSERT INTO documents SELECT i, 1, NULL, 1, hex(zeroblob(100)) FROM n",
    );
    sql.close();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("copy");
    let mut backup = launch.command(&["backup", file.to_str().unwrap()]).spawn().unwrap();
    eventually("some of the copy is written", || {
        let open = std::fs::read_dir(format!("/proc/{}/fd", backup.id())).unwrap().flatten();
        open.map(|fd| fd.path()).any(|fd| {
            fd.read_link().is_ok_and(|file| file.starts_with(folder.path()))
                && fd.metadata().is_ok_and(|file| file.len() > 0)
        })
    });
    backup.kill().unwrap();
    assert!(!backup.wait().unwrap().success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

fn a_backup_of_a_running_bot_moves_to_sqlite(launch: Launch) {
    move_house(&launch, &Launch::new());
}

#[test]
#[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
fn a_backup_moves_from_sqlite_to_postgres() {
    let database = Postgres::create();
    move_house(&Launch::new(), &Launch::new().env("DATABASE_URL", &database.url));
}

fn move_house(from: &Launch, to: &Launch) {
    let old = from.start();
    old.send(&alice(), "/saved add 롱소드 dice:2d1+15");
    old.send(&alice(), "/hp damage 7");
    let hit = old.send(&alice(), "/hp damage 3");
    let file = from.folder().join("copy");
    let run = |launch: &Launch, verb| {
        launch.command(&[verb, file.to_str().unwrap()]).output().unwrap().status.code()
    };
    assert_eq!(run(from, "backup"), Some(0));

    let whole = std::fs::read(&file).unwrap();
    std::fs::write(&file, &whole[..whole.len() * 3 / 4]).unwrap();
    assert_eq!(run(to, "restore"), Some(1), "a truncated file");
    std::fs::write(&file, whole).unwrap();
    assert_eq!(run(to, "restore"), Some(0));
    assert_eq!(run(to, "restore"), Some(1), "a database that has data");

    let new = to.start();
    assert_eq!(new.deliver(&hit.event()).wait().text(), hit.text());
    assert_eq!(health(&new, &alice()), 90);
    assert!(new.send(&alice(), "/roll 롱소드").text().contains("**17**"));
    assert_eq!(health_in(&new.click(&alice(), &hit, "Undo")), 93);
}
