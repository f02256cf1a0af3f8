use std::sync::atomic::AtomicUsize;

use tempfile::TempDir;

use super::attempt::MAX_SHORT_DOCUMENTS;
use super::read_set::ReadSet;
use super::*;
use crate::dice::DiceSource;
use crate::i18n::Text;
use crate::ids::{ChannelId, Place, Scope, UserId};
use crate::records::{Member, NotLoaded, Seat, Transaction};
use crate::testing::request;

async fn open(folder: &TempDir, script: Option<ScriptedDice>) -> Engine {
    Engine::open(&format!("sqlite://{}/test.db", folder.path().display()), script).await.unwrap()
}

fn words(answer: Answer) -> String {
    let Answer::Reply(reply) = answer else { panic!("not a reply") };
    crate::testing::words(&reply, reply.locale)
}

async fn say(engine: &Engine, line: &str) -> String {
    words(engine.answer(&request("mira", line), &ExpectedDelivery::default()).await)
}

#[tokio::test]
async fn a_panic_costs_one_command_an_apology_and_saves_nothing() {
    let folder = TempDir::new().unwrap();
    let engine = open(&folder, None).await;
    let midway: Handler = |cx| commands::run(cx).map(|_| panic!("midway"));
    let heavy: Handler =
        |_| Ok(Response::Heavy(Delivery::Public, Box::new(|_| panic!("on a worker"))));
    for handler in [midway, heavy] {
        let answer = engine
            .0
            .answer(&request("mira", "/hp damage 7"), &ExpectedDelivery::default(), handler)
            .await;
        assert!(words(answer).starts_with("Sorry"));
    }
    assert!(say(&engine, "/hp damage 1").await.contains("99/100"));
    assert!(engine.metrics().contains(r#"{command="hp damage",outcome="fault"} 2"#));
}

/// The runtime has one thread, so a command that waited on it would stop all the others.
#[tokio::test]
async fn long_commands_hold_up_no_other_server() {
    static STARTED: AtomicUsize = AtomicUsize::new(0);
    static MAY_END: AtomicBool = AtomicBool::new(false);
    fn read_many(cx: &mut Context) -> Result<Response, Stop> {
        for user in 0..=MAX_SHORT_DOCUMENTS as u64 + 1 {
            cx.store.get(&records::member(cx.scope(), UserId(user)))?;
        }
        commands::run(cx)
    }
    let endless: Handler = |cx| {
        let response = read_many(cx)?;
        STARTED.fetch_add(1, Ordering::SeqCst);
        let since = std::time::Instant::now();
        while !MAY_END.load(Ordering::SeqCst) {
            assert!(since.elapsed().as_secs() < 20, "no other command was answered");
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(response)
    };
    let folder = TempDir::new().unwrap();
    let engine = open(&folder, None).await;
    let roll_in = async |server, name: &str, handler: Handler| {
        let mut request = request(name, "/roll 2d1+15");
        request.place.scope = Scope::Server(server);
        words(engine.0.answer(&request, &ExpectedDelivery::default(), handler).await)
    };
    let flood = ["a", "b", "c", "d", "e", "f"].map(|name| roll_in(1, name, endless));
    let elsewhere = async {
        while STARTED.load(Ordering::SeqCst) == 0 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        let replies = vec![roll_in(2, "g", commands::run).await, roll_in(2, "g", read_many).await];
        assert_eq!(STARTED.load(Ordering::SeqCst), 1, "a server gets one worker");
        MAY_END.store(true, Ordering::SeqCst);
        replies
    };
    let (flood, elsewhere) = tokio::join!(futures_util::future::join_all(flood), elsewhere);
    for reply in flood.iter().chain(&elsewhere) {
        assert!(reply.contains("17"), "{reply}");
    }
}

#[tokio::test]
async fn a_plain_roll_never_leaves_its_thread() {
    let folder = TempDir::new().unwrap();
    let engine = open(&folder, None).await;
    let naming: Handler =
        |cx| commands::run(cx).map(|_| Reply::private(Text::from(this_thread())).into());
    let roll = request("mira", "/roll d20");
    let reply = words(engine.0.answer(&roll, &ExpectedDelivery::default(), naming).await);
    assert_eq!(reply.trim(), this_thread());
}

fn this_thread() -> String {
    format!("{:?}", std::thread::current().id())
}

#[tokio::test]
async fn a_conflict_is_neither_a_reroll_nor_stale() {
    static FACES: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    let watched: Handler = |cx| {
        FACES.lock().unwrap().push(cx.dice.clone().face(u32::MAX));
        commands::run(cx)
    };
    let folder = TempDir::new().unwrap();
    let one = open(&folder, None).await;
    let other = open(&folder, None).await;
    assert!(say(&one, "/hp damage 1").await.contains("99/100"));
    assert!(say(&other, "/hp damage 10").await.contains("89/100"));
    let hit = request("mira", "/hp damage 2");
    let reply = words(one.0.answer(&hit, &ExpectedDelivery::default(), watched).await);
    assert!(reply.contains("87/100"));
    assert!(say(&other, "/hp show").await.contains("87/100"));
    let faces = FACES.lock().unwrap();
    assert!(faces.len() > 1 && faces.iter().all(|face| *face == faces[0]), "{faces:?}");
}

#[tokio::test]
async fn without_the_database_rolls_go_on_and_changes_are_refused() {
    let folder = TempDir::new().unwrap();
    let engine = open(&folder, None).await;
    say(&engine, "/hp damage 1").await;
    engine.0.store.close().await;
    assert!(say(&engine, "/roll 2d1+1 goblin").await.contains("3 · goblin"));
    assert!(say(&engine, "/roll 4d6kq3").await.contains("4d6kh3"));
    for line in ["/hp damage 1", "/hp show"] {
        assert!(say(&engine, line).await.contains("nothing was changed"));
    }
    assert_eq!(engine.health().await.unwrap_err(), "the database does not answer");
}

#[tokio::test]
async fn rolls_that_another_process_has_yet_to_write_are_forgotten_too() {
    let folder = TempDir::new().unwrap();
    let one = open(&folder, None).await;
    let other = open(&folder, None).await;
    stop_flushing(&other).await;
    say(&other, "/roll 5d20").await;
    forget(&one, "mira").await;
    say(&other, "/roll 2d20").await;
    assert!(say(&other, "/luck").await.contains("rolled 2 d20s"));
}

async fn stop_flushing(engine: &Engine) {
    engine.0.closing.cancel();
    engine.0.upkeep.wait().await;
}

async fn flush(engine: &Engine) {
    engine.0.flush(&engine.0.pending.keys_under("")).await.unwrap();
}

#[tokio::test]
async fn pending_rolls_are_seen_without_a_write_and_count_once() {
    let folder = TempDir::new().unwrap();
    let engines = [open(&folder, None).await, open(&folder, None).await];
    let [one, other] = &engines;
    tokio::join!(stop_flushing(one), stop_flushing(other));
    let before = dump(&folder).await;
    say(one, "/roll 5d20").await;
    assert!(say(one, "/luck").await.contains("rolled 5 d20s"));
    assert_eq!(dump(&folder).await, before);
    for count in 6..60 {
        say(one, "/roll d20").await;
        let luck = async {
            for _ in 0..3 {
                assert!(say(one, "/luck").await.contains(&format!("rolled {count} d20s")));
            }
        };
        tokio::join!(flush(one), flush(one), luck);
    }
    assert!(say(other, "/luck").await.contains("rolled 59 d20s"));
    assert!(!one.0.pending.keys_under("").iter().any(|key| key.contains("rolls")));
}

#[tokio::test]
async fn names_are_found_at_once_written_only_when_they_change_and_stay_forgotten() {
    let folder = TempDir::new().unwrap();
    let one = open(&folder, None).await;
    let other = open(&folder, None).await;
    stop_flushing(&one).await;
    let show_as = async |name: &str| {
        let mut request = request("mira", "/help");
        request.actor.name = name.to_owned();
        one.answer(&request, &ExpectedDelivery::default()).await;
    };
    let count = async |typed: &str| {
        let prefix = records::members(Scope::Terminal);
        let needle = Member::needle(typed);
        let mut count = 0;
        let mut search = |source: &mut ReadSet| {
            count = Transaction::new(source).search::<Member>(&prefix, &needle, 9)?.len();
            Ok(((), Default::default()))
        };
        one.0.transact(Instant::now() + Duration::from_secs(60), &mut search).await.unwrap();
        count
    };
    show_as("Ysolde").await;
    assert_eq!(count("yso").await, 1);
    flush(&one).await;
    let saved = dump(&folder).await;
    assert!(saved.contains("Ysolde"));
    show_as("Ysolde").await;
    flush(&one).await;
    assert_eq!(dump(&folder).await, saved);

    show_as("Brangien").await;
    assert_eq!((count("yso").await, count("bran").await), (0, 1));
    forget(&other, "mira").await;
    flush(&one).await;
    assert!(!dump(&folder).await.contains("/member/"));
    assert!(one.0.pending.keys_under("").is_empty());
}

async fn forget(engine: &Engine, name: &str) {
    let mut confirm = request(name, "/data forget");
    confirm.action = Action::press(&format!("1:forget:{}", confirm.actor.id));
    assert!(words(engine.answer(&confirm, &ExpectedDelivery::default()).await).contains("deleted"));
}

/// Everything in the database.
async fn dump(folder: &TempDir) -> String {
    let file = folder.path().join("dump");
    store::back_up(&format!("sqlite://{}/test.db", folder.path().display()), &file).await.unwrap();
    std::fs::read_to_string(file).unwrap()
}

#[tokio::test]
async fn a_hit_on_the_party_does_not_bring_back_a_member_who_is_being_forgotten() {
    let folder = TempDir::new().unwrap();
    let engines = [open(&folder, None).await, open(&folder, None).await];
    let tor = request("tor", "/hp show").actor.id.to_string();
    for round in 0..40 {
        let one = &engines[0];
        let other = &engines[round % 2];
        one.answer(&request("tor", "/hp damage 1"), &ExpectedDelivery::default()).await;
        assert!(dump(&folder).await.contains(&tor));
        let hit = async {
            tokio::time::sleep(Duration::from_micros(round as u64 * 100)).await;
            say(other, "/hp damage 1 who:party").await
        };
        tokio::join!(forget(one, "tor"), hit);
        assert!(!dump(&folder).await.contains(&tor), "in round {round}");
    }
}

#[tokio::test]
async fn queries_are_told_apart_by_their_arguments_and_see_their_transactions_writes() {
    let folder = TempDir::new().unwrap();
    let engine = open(&folder, None).await;
    let place =
        |channel| Place { scope: Scope::Terminal, channel: ChannelId(channel), parent: None };
    let seat = |store: &mut Transaction, channel, user, name: &str| {
        let seat =
            Seat { user: UserId(user), name: name.into(), channel: ChannelId(channel), at: 0 };
        store.put(&records::seat(place(channel), UserId(user)), Some(seat))
    };
    let transact = async |work: &(dyn Fn(&mut Transaction) -> Result<(), NotLoaded> + Sync)| {
        let mut run = |source: &mut ReadSet| {
            let mut store = Transaction::new(source);
            work(&mut store).map(|()| ((), store.into_writes()))
        };
        engine.0.transact(Instant::now() + Duration::from_secs(60), &mut run).await.unwrap();
    };
    for (channel, user, name) in [(1, 1, "ann"), (1, 2, "bo"), (1, 3, "cyan"), (2, 4, "dan")] {
        transact(&|store| seat(store, channel, user, name)).await;
    }
    let names = |found: Vec<(String, Option<Seat>)>| -> Vec<_> {
        found.into_iter().map(|(_, seat)| seat.unwrap().name).collect()
    };
    transact(&|store| {
        assert_eq!(names(store.group("terminal/seat/1", 2)?), ["cyan", "bo"]);
        assert_eq!(names(store.group("terminal/seat/2", 2)?), ["dan"]);
        assert_eq!(names(store.search("terminal/seat/1/", "yan", 2)?), ["cyan"]);
        store.put(&records::seat(place(1), UserId(3)), None)?;
        assert_eq!(names(store.group("terminal/seat/1", 2)?), ["bo", "ann"]);
        seat(store, 1, 5, "ryan")?;
        seat(store, 2, 4, "yann")?;
        assert_eq!(names(store.group("terminal/seat/1", 2)?), ["ryan", "bo"]);
        assert_eq!(names(store.search("terminal/seat/", "yan", 9)?), ["ryan", "yann"]);
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn a_retry_asks_its_queries_again() {
    let folder = TempDir::new().unwrap();
    let engine = open(&folder, None).await;
    let hit = async |engine: &Engine, name| {
        engine.answer(&request(name, "/hp damage 1"), &ExpectedDelivery::default()).await
    };
    hit(&engine, "ann").await;
    let elsewhere = || {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        runtime.block_on(async {
            let other = open(&folder, None).await;
            forget(&other, "ann").await;
            hit(&other, "bo").await;
            other.close().await;
        });
    };
    let place = request("ann", "/party").place;
    let mut seen = Vec::new();
    let mut run = |source: &mut ReadSet| {
        let mut store = Transaction::new(source);
        let party = records::party(&mut store, place)?;
        seen.push(party.iter().map(|seat| seat.user).collect::<Vec<_>>());
        if seen.len() == 1 {
            std::thread::scope(|scope| scope.spawn(elsewhere).join().unwrap());
        }
        Ok(((), store.into_writes()))
    };
    engine.0.transact(Instant::now() + Duration::from_secs(60), &mut run).await.unwrap();
    assert_eq!(seen, ["ann", "bo"].map(|name| [request(name, "/party").actor.id]));
}

#[tokio::test]
async fn presses_at_once_in_two_processes_make_and_lose_no_coin() {
    let folder = TempDir::new().unwrap();
    let engines = [open(&folder, None).await, open(&folder, None).await];
    let ask = async |at: usize, request: Request| {
        engines[at % 2].answer(&request, &ExpectedDelivery::default()).await
    };
    let at_once = async |requests: Vec<Request>, done: &str| {
        let answers = requests.into_iter().enumerate().map(|(at, request)| ask(at, request));
        let answers = futures_util::future::join_all(answers).await;
        answers.into_iter().map(words).filter(|words| words.contains(done)).count()
    };
    let names = ["ann", "bo", "cy", "di"];
    let each = |line: &str| names.map(|name| request(name, line)).to_vec();
    assert_eq!(at_once(each("/hp damage 50"), "50/100").await, 4);
    for round in 1..=5 {
        assert_eq!(at_once(each("/loot add 11 gp"), "gains").await, 4);
        assert_eq!(at_once(each("/loot spend 17.5 gp"), "spends").await, 2);
        assert_eq!(at_once(each("/loot split"), "Each gets 2 gp").await, 1);

        let gift = request("ann", "/loot give 1 gp who:bo");
        let undo = format!("2:undo:{}:{}", gift.id, gift.actor.id);
        ask(round, gift).await;
        let press = |it| Request { action: Action::press(&undo), ..it };
        assert_eq!(at_once(each("/undo").into_iter().map(press).collect(), "undid").await, 1);
        let rest = words(ask(round, request("ann", "/loot spend all")).await);
        assert!(rest.contains("spends 1 gp\n"), "{rest}");
        for name in names {
            let purse = words(ask(round, request(name, "/loot show me")).await);
            assert!(purse.contains(&format!("{name}: {} gp", 2 * round)), "{purse}");
        }
    }
    ask(0, request("ann", "/loot add a potion of healing who:me")).await;
    assert_eq!(at_once(each("/act potion as:ann"), "0 left").await, 1);
    assert!(dump(&folder).await.contains("/purse/"));
}
