//! The commands against storage in memory.

mod acting;
mod applied;
mod attacks;
mod by_post;
mod casting;
mod controls;
mod core_2014;
mod encounters;
mod endings;
mod evening;
mod examples;
mod feature_choices;
mod feature_costs;
mod feature_limits;
mod feature_payments;
mod features;
mod features_2014;
mod file_spells;
mod forecasts;
mod guards;
mod late_answers;
mod lookups;
mod loot;
mod monster_clauses;
mod monster_moments;
mod monsters;
mod monsters_2014;
mod offers;
mod own_spells;
mod properties;
mod quiet;
mod released;
mod requests;
mod rules;
mod sheets;
mod slips;
mod slow;
mod speed;
mod spell_clauses;
mod spell_effects;
mod spell_interplay;
mod spell_limits;
mod spells;
mod spells_2014;
mod stat_blocks;
mod turns;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::*;
use crate::dice::{RandomDice, ScriptedDice};
use crate::framework::HOUR;
use crate::framework::{Dice, Response, Stop};
use crate::i18n::{Locale, Style, Text};
use crate::ids::{RequestId, UserId};
use crate::records::Lifetime;
use crate::records::{Document, KeptReply, NotLoaded, Query, Source};
use crate::reply::{Delivery, Reply};
use crate::request::{Action, Carrier, Request, Value};
use crate::rules::creature::Creature;
use crate::testing::{request, words};

#[derive(Clone, Default)]
struct Memory {
    documents: BTreeMap<String, Arc<Document>>,
    commands: u64,
    /// How often all of a kind of document were searched, which a distant database makes slow.
    searches: u64,
    /// What the dice of each command show, in turn. With none they are seeded.
    faces: Vec<u32>,
    /// Every message so far, and for a private one who saw it.
    shown: Vec<(Option<String>, Reply)>,
    /// The hours that a test has let pass, and the hour at which each document was written.
    hours: i64,
    written: BTreeMap<String, i64>,
    bytes_written: usize,
}

/// The files that examples upload.
fn file(name: &str) -> &str {
    match name {
        "monk.json" => include_str!("../../rules/import/tests/monk.json"),
        "rich.json" => include_str!("../../rules/import/tests/rich.json"),
        "korga.json" => include_str!("../../rules/import/tests/foundry.json"),
        "hexer.json" => include_str!("../../rules/import/tests/hexer.json"),
        "warden.json" => include_str!("../../rules/import/tests/warden.json"),
        "hag.json" => include_str!("../../rules/import/tests/hag.json"),
        // `file:=spell X↵  level 1` spells one out.
        _ => name.strip_prefix('=').unwrap_or_default(),
    }
}

impl Memory {
    /// The reply, or else the refusal. Only `gm` may manage the server. `ann#2` is in channel 2.
    fn run(&mut self, name: &str, line: &str) -> Result<Reply, Box<Reply>> {
        let (name, channel) = name.split_once('#').unwrap_or((name, "0"));
        let action = match line.split_once(' ') {
            Some(("click", label)) => Some(self.control(name, &[label], false)),
            Some(("choose", labels)) => {
                Some(self.control(name, &labels.split(", ").collect::<Vec<_>>(), true))
            }
            _ => None,
        };
        let mut request = request(name, if action.is_some() { "/help" } else { line });
        request.action = action.unwrap_or(request.action);
        request.place.channel = channel.parse().unwrap();
        let result = self.answer(name, request);
        let reply = result.as_ref().unwrap_or_else(|refusal| refusal);
        for message in messages(reply) {
            self.shown.push((
                (message.delivery == Delivery::Private).then(|| name.to_owned()),
                message.clone(),
            ));
        }
        result
    }

    /// The newest button or menu with these labels that a member can see.
    fn control(&self, name: &str, labels: &[&str], is_menu: bool) -> Action {
        let fits = |text: &Text, label: &str| text.plain(Locale::ENGLISH).contains(label);
        let seen = self
            .shown
            .iter()
            .rev()
            .filter(|(reader, _)| reader.as_ref().is_none_or(|it| it == name));
        let found = seen.into_iter().find_map(|(_, reply)| {
            let button = reply.buttons.iter().find(|it| !is_menu && fits(&it.label, labels[0]));
            let menus = if is_menu { &reply.menus[..] } else { &[] };
            let picks = menus.iter().find_map(|menu| {
                let value = |label: &&str| {
                    let fitting = menu.entries.as_ref()?.iter().filter(|it| fits(&it.label, label));
                    let entry =
                        fitting.min_by_key(|it| it.label.plain(Locale::ENGLISH) != *label)?;
                    Some(entry.value.clone())
                };
                Some((menu.id.clone(), labels.iter().map(value).collect::<Option<_>>()?))
            });
            let (id, picked) = button.map(|it| (it.id.clone(), Vec::new())).or(picks)?;
            Some(Action::Control { id, picked, message: carrier(reply) })
        });
        found.unwrap_or_else(|| panic!("{name} sees no {labels:?}"))
    }

    /// The words of all that `ann: /hp show` is answered with, which must not be a refusal.
    #[track_caller]
    fn say(&mut self, line: &str) -> Said {
        let (name, line) = line.split_once(": ").unwrap();
        match self.run(name, line) {
            Ok(reply) => Said(reply),
            Err(refusal) => panic!("{line}: {}", words(&refusal, Locale::ENGLISH)),
        }
    }

    #[track_caller]
    fn refuses(&mut self, line: &str, cause: &str) -> Said {
        let (name, line) = line.split_once(": ").unwrap();
        match self.run(name, line) {
            Ok(reply) => panic!("{line} was answered: {}", words(&reply, Locale::ENGLISH)),
            Err(refusal) => Said(*refusal).has(cause),
        }
    }

    #[track_caller]
    fn rolling(&mut self, faces: &[u32], line: &str) -> Said {
        self.faces = faces.to_vec();
        self.say(line)
    }

    fn creatures(&self) -> Vec<(String, Creature)> {
        let creatures = self.documents.iter().filter_map(|(key, document)| match &**document {
            Document::Sheet(record) => Some((key.clone(), record.creature.clone())),
            _ => None,
        });
        creatures.collect()
    }

    fn answer(&mut self, name: &str, mut request: Request) -> Result<Reply, Box<Reply>> {
        self.commands += 1;
        request.id = RequestId(self.commands);
        let now = self.hours * HOUR + self.commands as i64;
        request.actor.manages = name == "gm";
        if let Action::Command { options, .. } = &mut request.action {
            for (_, value) in options {
                if let Value::File(upload) = value {
                    upload.bytes = file(&upload.url).replace('↵', "\n").as_bytes().into();
                }
            }
        }
        let dice = match &self.faces[..] {
            [] => Dice::Random(Box::new(RandomDice::from_seed(self.commands))),
            faces => Dice::Scripted(ScriptedDice::new(faces.to_vec())),
        };
        let mut cx = Context::new(&request, self, dice, now);
        cx.time_to_refine = std::time::Duration::ZERO;
        let outcome = run(&mut cx);
        let writes = cx.store.into_writes();
        let reply = match outcome {
            Ok(Response::Reply(reply)) => *reply,
            Ok(Response::Heavy(_, work)) => work(Locale::ENGLISH).map_err(Reply::private)?,
            Err(Stop::Refusal(refusal)) => return Err(refusal),
            Ok(Response::Choices(_)) | Err(Stop::NotLoaded) => unreachable!(),
        };
        messages(&reply).for_each(assert_fits_discord);
        for (key, document) in writes {
            // Through JSON, so that whatever a command stores is known to come back the same.
            match document.map(|document| (serde_json::to_string(&*document).unwrap(), document)) {
                Some((json, document)) => {
                    assert_eq!(serde_json::from_str::<Document>(&json).unwrap(), *document);
                    self.bytes_written += json.len();
                    self.written.insert(key.clone(), self.hours);
                    self.documents.insert(key, document)
                }
                None => self.documents.remove(&key),
            };
        }
        Ok(reply)
    }

    /// Lets time pass, and deletes what expires meanwhile.
    fn wait(&mut self, hours: i64) {
        self.hours += hours;
        self.documents.retain(|key, document| {
            let age = self.hours - self.written.get(key).copied().unwrap_or_default();
            match document.lifetime() {
                Lifetime::Permanent => true,
                Lifetime::OneHour => age < 1,
                Lifetime::Month { .. } => age < 30 * 24,
            }
        });
    }

    fn prepared(lines: &[(&str, &str)]) -> Self {
        let mut memory = Self::default();
        for (name, line) in lines {
            memory.say(&format!("{name}: {line}"));
        }
        memory
    }
}

/// How often a test met each case, so that it cannot pass by meeting none.
#[derive(Default)]
struct Tally(RefCell<BTreeMap<String, u32>>);

impl Tally {
    fn count(&self, case: &str) {
        *self.0.borrow_mut().entry(case.to_owned()).or_default() += 1;
    }

    #[track_caller]
    fn expect(&self, case: &str, least: u32) {
        let counts = self.0.borrow();
        let count = counts.get(case).copied().unwrap_or_default();
        assert!(count >= least, "met {case:?} {count} times, not {least}: {counts:#?}");
    }
}

fn messages(reply: &Reply) -> impl Iterator<Item = &Reply> {
    [reply].into_iter().chain(reply.then.iter().map(|then| &then.reply))
}

fn carrier(reply: &Reply) -> Carrier {
    let runs = reply.lines.iter().flat_map(|line| line.text.runs(Locale::ENGLISH));
    let text =
        runs.map(|run| if run.style == Style::Code { format!("`{}`", run.text) } else { run.text });
    Carrier { text: text.collect(), is_private: reply.delivery == Delivery::Private }
}

fn assert_fits_discord(reply: &Reply) {
    let ids: Vec<_> =
        reply.buttons.iter().map(|it| &it.id).chain(reply.menus.iter().map(|it| &it.id)).collect();
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len(), "{ids:?}");
    assert!(reply.menus.len() + reply.buttons.len().div_ceil(5) <= 5, "{ids:?}");
    assert!(Locale::all().all(|locale| !words(reply, locale).trim().is_empty()));
}

struct Said(Reply);

impl Said {
    fn text(&self) -> String {
        messages(&self.0).map(|it| words(it, Locale::ENGLISH)).collect()
    }

    fn public(&self) -> String {
        let public = messages(&self.0).filter(|it| it.delivery != Delivery::Private);
        let controls = |it: &Reply| {
            it.buttons.iter().map(|it| it.label.plain(Locale::ENGLISH) + &it.id).collect::<String>()
        };
        public.map(|it| words(it, Locale::ENGLISH) + &controls(it)).collect()
    }

    fn buttons(&self) -> Vec<String> {
        self.0.buttons.iter().map(|button| button.label.plain(Locale::ENGLISH)).collect()
    }

    #[track_caller]
    fn has(self, words: &str) -> Self {
        assert!(self.text().contains(words), "no {words:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    fn lacks(self, words: &str) -> Self {
        assert!(!self.text().contains(words), "{words:?} in:\n{}", self.text());
        self
    }
}

/// Korga, Mira, an ogre with AC 11 and 68 HP, and two goblins who share a turn, on Korga's turn.
fn fight() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e"),
        ("ann", "/character new Korga class:barbarian level:5 scores:18 14 14 8 12 10 hp:50 ac:14"),
        ("bo", "/character new Mira class:wizard level:5 scores:8 14 12 18 12 10 hp:30 ac:12"),
        ("gm", "/combat start"),
        ("ann", "/combat join initiative:20"),
        ("bo", "/combat join initiative:15"),
        ("gm", "/combat add Ogre initiative:10"),
        ("gm", "/combat add Goblin Warrior count:2 group:true initiative:5"),
        ("gm", "/combat next"),
    ])
}

impl Source for Memory {
    fn document(&mut self, key: &str) -> Result<Option<Arc<Document>>, NotLoaded> {
        Ok(self.documents.get(key).cloned())
    }

    fn keys(&mut self, query: &Query) -> Result<Vec<String>, NotLoaded> {
        self.searches += u64::from(matches!(query, Query::Search { .. }));
        let found = self.documents.iter().filter(|(key, document)| query.matches(key, document));
        Ok(found.map(|(key, _)| key.clone()).collect())
    }

    fn receipts(&mut self, _: UserId) -> Result<Vec<KeptReply>, NotLoaded> {
        Ok(Vec::new())
    }

    fn flush_deferred(&mut self, _: UserId) -> Result<(), NotLoaded> {
        Ok(())
    }
}
