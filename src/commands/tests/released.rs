//! A fight that commit d2d34e3 left with rolls still to make goes on, by the buttons that it posted.
//!
//! The sample is the result of typing `tests/formats/2-waiting.txt` into that commit's
//! `hitdice play --faces 12`. It is never regenerated.

use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use super::*;
use crate::engine::{Engine, ExpectedDelivery};
use crate::reply::Answer;

const SAMPLE: &[u8] = include_bytes!("../../../tests/formats/2-waiting.sqlite");
/// Later than any request in the sample.
const FIRST_REQUEST: u64 = 1_841_376_460_000_000_000;

struct Table {
    engine: Engine,
    last_request: u64,
    _folder: TempDir,
}

impl Table {
    /// A copy of the sample as if it had just been written, where every die shows `face` or its most.
    async fn rolling(face: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("copy.db");
        std::fs::write(&file, SAMPLE).unwrap();
        let url = format!("sqlite://{}", file.display());
        let mut copy = SqliteConnection::connect(&url).await.unwrap();
        for sql in [
            "UPDATE documents SET touched = $1 WHERE shelf LIKE 'expiring%'",
            "UPDATE documents SET body = json_set(body, '$.resolution.began', $1) \
             WHERE key LIKE '%/resolution/%'",
        ] {
            let moved = sqlx::query(sql).bind(crate::store::now()).execute(&mut copy).await;
            assert!(moved.unwrap().rows_affected() >= 10);
        }
        copy.close().await.unwrap();
        let engine = Engine::open(&url, Some(ScriptedDice::new([face]))).await.unwrap();
        Self { engine, last_request: FIRST_REQUEST, _folder: folder }
    }

    async fn answer(&mut self, name: &str, action: Action) -> Said {
        self.last_request += 1;
        let mut request = request(name, "/help");
        request.id = RequestId(self.last_request);
        request.actor.manages = name == "Player";
        request.action = action;
        match self.engine.answer(&request, &ExpectedDelivery::default()).await {
            Answer::Reply(reply) => Said(reply),
            Answer::Choices(_) => unreachable!(),
        }
    }

    async fn say(&mut self, name: &str, line: &str) -> Said {
        self.answer(name, request(name, line).action).await
    }

    async fn press(&mut self, name: &str, id: &str) -> Said {
        let message = Carrier::default();
        self.answer(name, Action::Control { id: id.to_owned(), picked: Vec::new(), message }).await
    }

    /// Presses Amend, and picks the first entry whose label holds `label`.
    async fn amend(&mut self, name: &str, id: &str, label: &str) -> Said {
        let opened = self.press(name, id).await;
        let picks = opened.0.menus.iter().find_map(|menu| {
            let mut entries = menu.entries.iter().flatten();
            let entry = entries.find(|it| it.label.plain(Locale::ENGLISH).contains(label))?;
            Some((menu.id.clone(), vec![entry.value.clone()]))
        });
        let (id, picked) = picks.unwrap_or_else(|| panic!("no {label} in {}", opened.text()));
        self.answer(name, Action::Control { id, picked, message: carrier(&opened.0) }).await
    }

    /// As the GM sees them.
    async fn show(&mut self, who: &str) -> Said {
        self.say("Player", &format!("/hp show who:{who}")).await
    }
}

#[tokio::test]
async fn a_breath_takes_its_last_save_and_is_undone_as_a_whole() {
    let mut table = Table::rolling(3).await;
    table.press("vex", "2:mine:dzmxh3nebhxm").await;
    // Vex's 5 fails against DC 11, for all of the 36. Korga has saved already.
    table.show("Vex, Korga").await.has("Vex: 24/60").has("Korga: 72/90");
    table.press("Player", "2:undo:1841376451161237898:1983026255347").await;
    table.show("Vex, Korga").await.has("Vex: 60/60").has("Korga: 90/90");
}

#[tokio::test]
async fn an_attack_that_waits_for_the_gm_hits_or_misses() {
    // A scimitar's 1d6+1.
    for (verdict, hp) in [("true", "33/40"), ("false", "40/40")] {
        let mut table = Table::rolling(12).await;
        table.press("Player", &format!("2:judge:dzmxh3ocd626:0:{verdict}")).await;
        table.show("pip").await.has(hp);
    }
}

#[tokio::test]
async fn an_attack_on_a_player_is_theirs_to_accept() {
    let mut table = Table::rolling(12).await;
    table.press("korga", "2:accept:dzmxh3osk6gf").await;
    table.show("Wren").await.has("70/70");
    table.press("wren", "2:accept:dzmxh3osk6gf").await;
    // 1d1+4, and 2 for the rage.
    table.show("Wren").await.has("63/70");
}

#[tokio::test]
async fn a_hit_is_amended_by_shield_and_by_a_smite() {
    let mut table = Table::rolling(3).await;
    table.show("Sage").await.has("43/50");
    // The 15 hit AC 14, and misses 19.
    table.amend("sage", "2:amend:dzmxh3pyxt58", "Shield").await;
    table.show("Sage").await.has("50/50");
    table.say("sage", "/character show").await.has("Slot 1 ●●●○");
    // The sword's 11, and 2d8.
    table.amend("aldric", "2:amend:dzmxh3qmx0rw", "Divine Smite").await;
    table.show("Ogre 3").await.has("51/68");
}

#[tokio::test]
async fn whoever_took_an_amended_roll_follows_its_next_amendment() {
    let mut table = Table::rolling(3).await;
    table.press("pip", "2:half:1841376451398409380:16[fire]").await;
    table.show("tor, pip").await.has("tor: 14/30").has("pip: 32/40");
    table.amend("Player", "2:amend:dzmxh3rbiwmc", "-1d4").await;
    table.show("tor, pip").await.has("tor: 17/30").has("pip: 34/40");
}

#[tokio::test]
async fn a_blind_request_stays_blind() {
    let mut table = Table::rolling(15).await;
    table.press("mira", "2:mine:dzmxh3ssw40t").await.has("Mira").lacks("19");
    table.press("mira", "2:results:dzmxh3ssw40t").await.lacks("19");
    // Korga rolled 12+1 and is exhausted twice. Mira has +4.
    table.press("Player", "2:results:dzmxh3ssw40t").await.has("Korga: 9").has("Mira: 19");
}

#[tokio::test]
async fn a_concentration_save_that_is_due_decides_the_blessing() {
    // Against DC 15, with +2 and Bless: 14, and then 15.
    for (face, is_kept) in [(8, false), (9, true)] {
        let mut table = Table::rolling(face).await;
        table.press("mira", "2:hold:dzmxh3n4j0t3:1358160395013").await;
        assert_eq!(table.show("Korga").await.text().contains("blessed"), is_kept);
    }
}

#[tokio::test]
async fn effects_go_on_working() {
    let mut table = Table::rolling(10).await;
    table.show("Ogre 1").await.has("prone").has("hexed");
    // 10+7, +4 for Bless and -4 for exhaustion; 10+4, and 2 for the rage.
    table.say("korga", "/attack greataxe who:Ogre 2").await.has("17").has("16 slashing");
    table.say("Player", "/hp damage 10 slashing who:Korga").await.has("67/90");
    // Still 3d10, against a save of 10+3, and for no second slot.
    table.say("wren", "/cast moonbeam who:Ogre 3").await;
    table.show("Ogre 3").await.has("27/68");
    table.say("wren", "/character show").await.has("Slot 3 ●○");
    table.say("vex", "/condition remove concentrating").await;
    table.show("Ogre 1").await.has("prone").lacks("hexed");
}

#[tokio::test]
async fn a_burnt_troll_regenerates_only_on_its_second_turn() {
    let mut table = Table::rolling(3).await;
    table.press("korga", "2:next:1841376450681323323:1").await.has("Troll's turn");
    table.show("Troll").await.has("74/94");
    table.say("Player", "/combat next").await;
    table.say("Player", "/combat goto Troll").await;
    table.show("Troll").await.has("89/94");
}

/// Rules are stored as their text, also in what is kept for only an hour.
#[tokio::test]
async fn every_document_of_format_3_still_reads() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("copy.db");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/3.sqlite"), &file).unwrap();
    let mut copy =
        SqliteConnection::connect(&format!("sqlite://{}", file.display())).await.unwrap();
    let bodies = sqlx::query_scalar("SELECT body FROM documents").fetch_all(&mut copy).await;
    let bodies: Vec<String> = bodies.unwrap();
    let mut with_deeds = 0;
    for body in bodies {
        let document = Document::read(&body).unwrap_or_else(|error| panic!("{error}: {body}"));
        if let Document::Resolution(record) = document {
            with_deeds += usize::from(!record.deeds.is_empty());
        }
    }
    assert!(with_deeds >= 7, "{with_deeds}");
}
