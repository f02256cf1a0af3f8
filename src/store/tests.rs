//! One suite, run on SQLite always and on PostgreSQL when asked for.

use std::time::Duration;

use sqlx::{AssertSqlSafe, Connection as _, Executor, PgConnection};
use tempfile::TempDir;

use super::*;
use crate::ids::RequestId;

const MIRA: UserId = UserId(7);
/// Sorts text by language rules, as most servers do and SQLite does not.
const SORTED_AS_WORDS: &str = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-u-ka-shifted'";

/// Makes empty databases of one kind.
struct Databases {
    folder: TempDir,
    postgres: Option<String>,
}

impl Databases {
    async fn url(&self) -> String {
        let name = format!("store_{}", rand::random::<u64>());
        let Some(admin) = &self.postgres else {
            return format!("sqlite://{}/{name} é#.db", self.folder.path().display());
        };
        let mut db = PgConnection::connect(admin).await.unwrap();
        db.execute(AssertSqlSafe(format!("CREATE DATABASE {name} {SORTED_AS_WORDS}")))
            .await
            .unwrap();
        format!("{}/{name}", admin.rsplit_once('/').unwrap().0)
    }

    async fn store(&self) -> Store {
        Store::open(&self.url().await).await.unwrap()
    }
}

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test(super::Databases { folder: tempfile::tempdir().unwrap(), postgres: None }).await;
            }
        )*}
        mod postgres {$(
            #[tokio::test]
            #[ignore = "needs HITDICE_TEST_POSTGRES"]
            async fn $test() {
                let postgres = Some(std::env::var("HITDICE_TEST_POSTGRES").unwrap());
                super::$test(super::Databases { folder: tempfile::tempdir().unwrap(), postgres }).await;
            }
        )*}
    };
}

on_both! {
    a_stale_read_stops_the_whole_commit,
    a_request_counts_once,
    of_racing_writers_exactly_one_wins,
    a_deleted_document_cannot_be_brought_back_by_an_old_reader,
    groups_and_mentions_follow_their_documents,
    a_search_takes_its_prefix_and_needle_literally,
    receipts_are_erased_and_pruned,
    what_is_kept_a_month_goes_then_or_when_its_owner_has_too_many,
    a_commit_that_timed_out_never_lands,
    a_newer_database_is_refused,
    a_backup_restores_whole_or_not_at_all,
}

#[tokio::test]
async fn sqlite_asks_macos_for_a_full_flush() {
    let databases = Databases { folder: tempfile::tempdir().unwrap(), postgres: None };
    let store = databases.store().await;
    let mut db = store.reader.pool.database.location.session().await.unwrap();
    assert_eq!(db.fetch::<(i64,)>("PRAGMA fullfsync", &[]).await.unwrap(), [(1,)]);
}

fn deadline() -> Instant {
    Instant::now() + Duration::from_secs(60)
}

/// Writes `body` to `key`, which is expected at `revision`.
fn put(key: &str, revision: Revision, body: &str) -> Commit {
    let content = Content {
        revision: Revision::fresh(),
        group: None,
        expiry: Expiry::Never,
        touched: now(),
        body: body.into(),
    };
    let write = Write { key: key.into(), content: Some(content), mentions: Some(vec![MIRA]) };
    Commit { expected: vec![(key.into(), revision)], writes: vec![write], ..Commit::default() }
}

fn create(key: &str, body: &str) -> Commit {
    put(key, Revision::ABSENT, body)
}

fn with_receipt(commit: Commit, id: u64, created: i64) -> Commit {
    let receipt =
        Receipt { id: RequestId(id), created, people: vec![MIRA], reply: format!("reply {id}") };
    Commit { receipt: Some(receipt), ..commit }
}

impl Store {
    async fn offer(&self, commit: Commit) -> Verdict {
        self.commit(&Arc::new(commit), deadline()).await.unwrap()
    }

    /// A connection of the test's own.
    async fn rival(&self, statements: impl Into<Sql>) -> Connection {
        let mut db =
            self.reader.pool.database.location.connect(location::Access::ReadWrite).await.unwrap();
        db.script(statements).await.unwrap();
        db
    }

    async fn one(&self, key: &str) -> Option<Stored> {
        self.load(&[key.to_owned()], deadline()).await.unwrap().pop()
    }
}

async fn a_stale_read_stops_the_whole_commit(databases: Databases) {
    let store = databases.store().await;
    assert_eq!(store.offer(create("read", "'; DROP TABLE documents; --")).await, Verdict::Accepted);
    let mut commit = create("written", "1");
    commit.expected.push(("read".into(), Revision::ABSENT));
    let check = Commit { writes: Vec::new(), ..commit.clone() };
    for commit in [commit, check] {
        assert_eq!(store.offer(commit).await, Verdict::Stale(vec!["read".into()]));
    }
    assert!(store.one("written").await.is_none());
    assert_eq!(store.one("read").await.unwrap().body, "'; DROP TABLE documents; --");
}

async fn a_request_counts_once(databases: Databases) {
    let store = databases.store().await;
    let deliver = |key| store.offer(with_receipt(create(key, "1"), u64::MAX, now()));
    let duplicate = || Verdict::Duplicate(format!("reply {}", u64::MAX));
    assert_eq!(tokio::join!(biased; deliver("a"), deliver("b")), (Verdict::Accepted, duplicate()));
    assert_eq!(deliver("c").await, duplicate());
    assert!(store.one("b").await.is_none() && store.one("c").await.is_none());
}

async fn of_racing_writers_exactly_one_wins(databases: Databases) {
    let url = databases.url().await;
    let stores =
        futures_util::future::try_join_all((0..3).map(|_| Store::open(&url))).await.unwrap();
    let attempts = (0..300).map(|n| stores[n % 3].offer(create(&(n / 30).to_string(), "1")));
    let verdicts = futures_util::future::join_all(attempts).await;
    for same_key in verdicts.chunks(30) {
        assert_eq!(same_key.iter().filter(|verdict| **verdict == Verdict::Accepted).count(), 1);
    }
}

async fn a_deleted_document_cannot_be_brought_back_by_an_old_reader(databases: Databases) {
    let store = databases.store().await;
    store.offer(create("a", "old")).await;
    let seen = store.one("a").await.unwrap().revision;
    let mut delete = put("a", seen, "");
    delete.writes[0] = Write { key: "a".into(), content: None, mentions: Some(Vec::new()) };
    assert_eq!(store.offer(delete).await, Verdict::Accepted);
    assert!(store.mentioning(MIRA, deadline()).await.unwrap().is_empty());
    assert_ne!(store.offer(put("a", seen, "ghost")).await, Verdict::Accepted);
    store.offer(create("a", "new")).await;
    assert_ne!(store.offer(put("a", seen, "ghost")).await, Verdict::Accepted);
}

fn grouped(key: &str, group: &str, touched: i64) -> Commit {
    let mut commit = create(key, key);
    let content = commit.writes[0].content.as_mut().unwrap();
    content.group = Some(group.into());
    content.touched = touched;
    commit
}

async fn groups_and_mentions_follow_their_documents(databases: Databases) {
    let store = databases.store().await;
    for (key, group, touched) in
        [("a", "here", 2), ("b", "here", 3), ("c", "here", 1), ("d", "there", 4)]
    {
        store.offer(grouped(key, group, touched)).await;
    }
    assert_eq!(keys(store.group("here", &Expiry::Never, 2, deadline()).await), ["b", "a"]);
    assert_eq!(keys(store.mentioning(MIRA, deadline()).await), ["a", "b", "c", "d"]);
    assert!(store.mentioning(UserId(77), deadline()).await.unwrap().is_empty());
}

fn keys(found: Result<Vec<Stored>, StoreError>) -> Vec<String> {
    found.unwrap().into_iter().map(|stored| stored.key).collect()
}

async fn a_search_takes_its_prefix_and_needle_literally(databases: Databases) {
    let store = databases.store().await;
    for (key, body) in [
        ("s:1/m/체", "100%"),
        ("s:1/m/a", "Mira"),
        ("s:1/m/B", "mira"),
        ("s:1/mm", "mira"),
        ("s:11/m/a", "mira"),
        ("s:1m/a", "mira"),
    ] {
        store.offer(create(key, body)).await;
    }
    let search =
        async |needle, limit| keys(store.search("s:1/m/", needle, limit, deadline()).await);
    assert_eq!(search("", usize::MAX).await, ["s:1/m/B", "s:1/m/a", "s:1/m/체"]);
    assert_eq!(search("ira", 1).await, ["s:1/m/B"]);
    assert_eq!(search("Mir", 9).await, ["s:1/m/a"]);
    assert_eq!(search("%", 9).await, ["s:1/m/체"]);
    for needle in ["m_ra", "\0", "'"] {
        assert!(search(needle, 9).await.is_empty());
    }
}

const HOUR: i64 = 3_600_000_000;

async fn what_is_kept_a_month_goes_then_or_when_its_owner_has_too_many(databases: Databases) {
    let store = databases.store().await;
    let hours = [("a0", 0), ("a1", 1), ("a2", 9), ("a3", 9), ("a4", 9), ("b0", 0), ("b1", 2)];
    for (key, hour) in hours {
        let mut commit = create(key, "1");
        let content = commit.writes[0].content.as_mut().unwrap();
        content.expiry = Expiry::Month { owner: key[..1].to_owned(), most: 2 };
        content.touched = hour * HOUR;
        store.offer(commit).await;
    }
    let left = async || keys(store.search("", "", 9, deadline()).await);
    assert!(!store.prune(9 * HOUR, deadline()).await.unwrap());
    store.prune_surplus(9 * HOUR, deadline()).await.unwrap();
    assert_eq!(left().await, ["a2", "a3", "a4", "b0", "b1"]);
    assert!(store.prune((30 * 24 + 1) * HOUR, deadline()).await.unwrap());
    assert_eq!(left().await, ["a2", "a3", "a4", "b1"]);
}

async fn receipts_are_erased_and_pruned(databases: Databases) {
    let store = databases.store().await;
    for (key, group, touched) in
        [("old", None, 10), ("old too", Some("a"), 10), ("new", Some("a"), 30)]
    {
        let mut commit = create(key, "1");
        let content = commit.writes[0].content.as_mut().unwrap();
        content.group = group.map(Into::into);
        content.expiry = Expiry::Hour;
        content.touched = touched;
        store.offer(commit).await;
    }
    store.offer(with_receipt(create("other", "1"), 1, 10)).await;
    store.offer(with_receipt(grouped("kept", "party", 10), 2, 30)).await;
    for was_any in [true, true, false] {
        assert_eq!(store.prune(HOUR + 20, deadline()).await.unwrap(), was_any);
    }
    assert_eq!(keys(store.search("", "", 9, deadline()).await), ["kept", "new", "other"]);
    assert_eq!(keys(store.group("a", &Expiry::Hour, 9, deadline()).await), ["new"]);
    let select = "SELECT key FROM mentions ORDER BY key";
    let mentions = store.reader.pool.fetch::<(String,)>(select, vec![], deadline()).await.unwrap();
    assert_eq!(mentions, ["kept", "new", "other"].map(|key| (key.to_owned(),)));
    assert_eq!(store.receipts(MIRA, deadline()).await.unwrap().len(), 1);

    store.erase_receipts(MIRA, deadline()).await.unwrap();
    assert!(store.receipts(MIRA, deadline()).await.unwrap().is_empty());
    assert_eq!(
        store.offer(with_receipt(create("again", "1"), 2, 40)).await,
        Verdict::Duplicate(String::new())
    );
}

async fn a_commit_that_timed_out_never_lands(databases: Databases) {
    let store = databases.store().await;
    let lock =
        Sql { sqlite: "BEGIN IMMEDIATE", postgres: "BEGIN; LOCK documents IN EXCLUSIVE MODE" };
    let rival = store.rival(lock).await;
    let late =
        store.commit(&Arc::new(create("a", "late")), Instant::now() + Duration::from_secs(1)).await;
    assert!(matches!(late, Err(StoreError::CannotSave(Obstacle::Locked))), "{late:?}");
    // Reads wait for no writer.
    let check = Commit { writes: Vec::new(), ..create("a", "") };
    assert!(store.one("a").await.is_none() && store.offer(check).await == Verdict::Accepted);
    drop(rival);
    assert_eq!(store.offer(create("a", "after")).await, Verdict::Accepted);
}

async fn a_newer_database_is_refused(databases: Databases) {
    let url = databases.url().await;
    let store = Store::open(&url).await.unwrap();
    store.rival("UPDATE _sqlx_migrations SET version = version + 999").await;
    assert!(matches!(Store::open(&url).await.err(), Some(StoreError::Newer)));
}

async fn a_backup_restores_whole_or_not_at_all(databases: Databases) {
    let source = databases.url().await;
    let target = databases.url().await;
    let [first, second, cut] = ["1", "2", "cut"].map(|name| databases.folder.path().join(name));
    assert!(matches!(back_up(&source, &first).await, Err(StoreError::Missing)));
    let store = Store::open(&source).await.unwrap();
    store.offer(with_receipt(create("a", "체력\n\"1\""), 1, 5)).await;
    store.offer(grouped("b", "party", 3)).await;
    assert_eq!(back_up(&source, &first).await.unwrap(), 2);

    let whole = std::fs::read(&first).unwrap();
    let altered = String::from_utf8_lossy(&whole).replace("reply 1", "reply 2").into_bytes();
    for damaged in (0..whole.len()).map(|length| &whole[..length]).chain([&altered[..]]) {
        std::fs::write(&cut, damaged).unwrap();
        assert!(matches!(restore(&target, &cut).await, Err(StoreError::BadBackup(_))));
    }
    assert_eq!(restore(&target, &first).await.unwrap(), 2);
    assert!(matches!(restore(&target, &first).await, Err(StoreError::NotEmpty)));
    back_up(&target, &second).await.unwrap();
    assert_eq!(std::fs::read(&second).unwrap(), whole);
}

#[tokio::test]
async fn a_full_disk_saves_nothing_and_is_recovered_from() {
    let databases = Databases { folder: tempfile::tempdir().unwrap(), postgres: None };
    let store = databases.store().await;
    store.writer.pool.fetch::<()>("PRAGMA max_page_count = 1", vec![], deadline()).await.unwrap();
    let commit = Arc::new(with_receipt(create("a", &"x".repeat(100_000)), 1, now()));
    for result in
        [store.commit(&commit, deadline()).await.map(drop), store.health(deadline()).await]
    {
        assert!(matches!(result, Err(StoreError::CannotSave(Obstacle::Full))), "{result:?}");
    }
    assert!(store.one("a").await.is_none());
    // The limit went with the connection, as if room had been made.
    assert_eq!(store.commit(&commit, deadline()).await.unwrap(), Verdict::Accepted);
}

#[tokio::test]
async fn a_backup_never_overwrites_another_kind_of_file() {
    let databases = Databases { folder: tempfile::tempdir().unwrap(), postgres: None };
    let url = databases.url().await;
    Store::open(&url).await.unwrap().close().await;
    let database = Location::parse(&url).unwrap().files().remove(0);
    for other in [&database, databases.folder.path()] {
        assert!(matches!(back_up(&url, other).await, Err(StoreError::File(_))));
    }
    assert!(std::fs::read(database).unwrap().starts_with(b"SQLite"));
}

#[tokio::test]
async fn a_file_that_is_refused_keeps_its_bytes_and_its_log() {
    let databases = Databases { folder: tempfile::tempdir().unwrap(), postgres: None };
    for spoil in
        ["UPDATE _sqlx_migrations SET version = version + 999", "DROP TABLE _sqlx_migrations"]
    {
        let running = databases.url().await;
        let crashed = databases.url().await;
        let store = Store::open(&running).await.unwrap();
        store.rival(spoil).await.close().await;
        let [from, to] = [&running, &crashed].map(|url| Location::parse(url).unwrap().files());
        let contents = |files: &[_]| [0, 1].map(|file| std::fs::read(&files[file]).unwrap());
        let before = contents(&from);
        (0..2).for_each(|file| std::fs::write(&to[file], &before[file]).unwrap());
        assert!(matches!(
            Store::open(&crashed).await.err(),
            Some(StoreError::Newer | StoreError::Foreign)
        ));
        assert!(contents(&to) == before);
    }
}

#[tokio::test]
async fn the_log_is_scrubbed_only_once_nothing_is_reading() {
    let databases = Databases { folder: tempfile::tempdir().unwrap(), postgres: None };
    let store = databases.store().await;
    store.offer(create("a", "1")).await;
    let mut reader = store.rival("BEGIN; SELECT count(*) FROM documents").await;
    assert!(!store.scrub(deadline()).await.unwrap());
    reader.script("COMMIT").await.unwrap();
    assert!(store.scrub(deadline()).await.unwrap());
}

#[test]
fn a_url_that_would_lose_data_or_be_ignored_is_refused() {
    for url in [
        "sqlite::memory:",
        "sqlite://",
        "sqlite://a.db?mode=ro",
        "sqlite:file:a.db",
        "mysql://a",
        "a.db",
    ] {
        assert!(matches!(Location::parse(url).err(), Some(StoreError::BadUrl(_))), "{url}");
    }
}
