//! An answer that is given late leaves the same state as one that is given at once.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// A change that is left open, and the presses that answer it.
#[derive(Clone, Copy, Debug)]
struct Question {
    kind: &'static str,
    asked: &'static str,
    /// The first presses a button of the change's own message.
    presses: &'static [&'static str],
}

const QUESTIONS: &[Question] = &[
    Question {
        kind: "save",
        asked: "gm: /attack dex dc 13 3d8 fire half who:Mira, Korga as:ogre",
        presses: &["bo: click Roll"],
    },
    Question {
        kind: "save",
        asked: "gm: /cast hold person who:Mira as:Brom",
        presses: &["gm: click GM: the rest"],
    },
    Question {
        kind: "amendment",
        asked: "ann: /attack axe who:ogre",
        presses: &["ann: click Amend", "ann: choose Advantage"],
    },
    Question {
        kind: "amendment",
        asked: "gm: /attack greatclub who:Mira as:ogre",
        presses: &["gm: click Amend", "gm: choose Disadvantage"],
    },
    Question {
        kind: "amendment",
        asked: "cy: /cast guiding bolt who:ogre",
        presses: &["cy: click Amend", "cy: choose Reroll"],
    },
    Question {
        kind: "reaction",
        asked: "gm: /attack greatclub who:Mira as:ogre",
        presses: &["bo: click Amend", "bo: choose Shield"],
    },
    Question {
        kind: "guess",
        asked: "ann: /attack axe who:troll",
        presses: &["ann: click beyond 5 feet"],
    },
    Question {
        kind: "consent",
        asked: "ann: /attack axe who:Mira",
        presses: &["bo: click Accept"],
    },
];

/// Each draws the same dice whatever came before, so it can have a face of its own.
const FIXED_DICE: &[&str] = &[
    "gm: /hp damage 2d6 fire who:Mira, Ogre, Troll",
    "gm: /hp damage 1d8 crit who:Mira, Ogre",
    "gm: /hp heal 2d4 who:Mira, Ogre, Troll",
    "gm: /hp temp 1d10 who:Mira, Ogre",
    "gm: /hp set 9 who:Mira, Troll",
    "gm: /hp maxhp 25 who:Mira, Ogre",
    "gm: /hp defenses resist:fire who:Mira, Ogre",
    "gm: /condition add prone who:Mira, Ogre",
    "gm: /condition add poisoned rounds:1 who:Mira, Ogre",
    "gm: /cast cure wounds who:Mira as:Brom",
    "gm: /cast bless who:Mira, Ogre as:Brom",
    "gm: /cast fly who:Korga as:Mira",
];

/// The answer can change how many dice these draw, so all of theirs show the answer's face.
const ANY_DICE: &[&str] = &[
    "gm: /attack axe who:ogre as:Korga",
    "gm: /attack axe who:troll as:Korga",
    "gm: /attack greatclub who:Mira as:ogre",
    "gm: /attack scimitar who:Mira, Korga as:goblins",
    "gm: /cast fireball who:Ogre, Troll as:Mira",
    "gm: /cast guiding bolt who:ogre as:Brom",
    "gm: /hp deathsave who:Mira",
    "gm: /rest who:Mira",
    "gm: /combat next",
    "gm: /combat next",
    "gm: /combat next",
    "gm: /combat goto troll",
];

/// Conditions are stored under the id of their change, which must be the same in both tables.
const ASKED_AT: u64 = 1000;
const LATER_FROM: u64 = 1100;
const LATE_AT: u64 = 2000;

/// Mira holds Bless on Korga, and a hurt troll lies paralyzed.
fn start() -> Memory {
    let mut table = fight();
    table.say("cy: /character new Brom class:cleric level:5 hp:40");
    table.say("cy: /combat join initiative:12");
    table.say("gm: /combat add Troll initiative:17");
    table.say("gm: /hp damage 60 who:troll");
    table.say("gm: /condition add paralyzed who:troll");
    table.say("bo: /cast bless who:Korga");
    table.commands = ASKED_AT;
    table
}

fn is_accepted(table: &mut Memory, face: u32, line: &str) -> bool {
    let (name, line) = line.split_once(": ").unwrap();
    table.faces = vec![face];
    table.run(name, line).is_ok()
}

/// For each that was accepted, the round and whose turn it then was.
fn play_later(table: &mut Memory, later: &[(&str, u32)]) -> Vec<Option<(u32, Option<u32>)>> {
    table.commands = LATER_FROM;
    let mut turns = Vec::new();
    for (line, face) in later {
        let is_accepted = is_accepted(table, *face, line);
        let turn = table.documents.values().find_map(|document| match &**document {
            Document::Fight(fight) => {
                let fight = fight.as_ref().as_ref()?;
                Some((fight.round(), fight.current().map(|it| it.number)))
            }
            _ => None,
        });
        turns.push(if is_accepted { turn } else { None });
    }
    turns
}

/// False if this roll leaves no such answer to give, as a miss leaves no Shield.
fn answer(table: &mut Memory, question: Question, face: u32) -> bool {
    question.presses.iter().all(|press| {
        let is_offered = |label| {
            let menus = table.shown.last().into_iter().flat_map(|(_, reply)| &reply.menus);
            let mut entries = menus.flat_map(|menu| menu.entries.iter().flatten());
            entries.any(|it| it.label.plain(Locale::ENGLISH).contains(label))
        };
        let is_missing = match press.split_once(": click ") {
            Some((_, label)) => !table.shown.iter().any(|(_, reply)| {
                reply.buttons.iter().any(|it| it.label.plain(Locale::ENGLISH).contains(label))
            }),
            None => !press.split_once(": choose ").is_some_and(|(_, label)| is_offered(label)),
        };
        !is_missing && is_accepted(table, face, press)
    })
}

#[test]
fn a_late_answer_leaves_the_same_state_as_one_given_at_once() {
    let tally = Tally::default();
    let start = start();
    let before = start.creatures();
    let fixed = (prop::sample::select(FIXED_DICE), (1..=8u32).prop_map(Some));
    let any = (prop::sample::select(ANY_DICE), Just(None));
    let later = prop::collection::vec(prop_oneof![fixed, any], 1..9);
    let question = prop::sample::select(QUESTIONS);
    proptest!(seeded(160), |(question in question, first in 1..=20u32, face in 1..=20u32, later in later)| {
        let later: Vec<_> = later.iter().map(|(line, own)| (*line, own.unwrap_or(face))).collect();
        let mut late = start.clone();
        late.shown.clear();
        late.rolling(&[first], question.asked);
        let its_message = late.shown.clone();
        let mut at_once = late.clone();
        if !answer(&mut at_once, question, face) {
            return Ok(());
        }
        // An answer takes back no turn. If it would have changed who had one, or what was refused,
        // the two are different evenings.
        let accepted = play_later(&mut late, &later);
        if play_later(&mut at_once, &later) != accepted {
            return Ok(());
        }
        let unanswered = late.creatures();
        late.shown = its_message;
        late.commands = LATE_AT;
        let mut by_gm = late.clone();
        if !answer(&mut late, question, face) {
            // After a character's next turn, only the GM can still react for it.
            Said(late.shown.pop().unwrap().1).has("Only the GM");
            prop_assert_eq!(&late.creatures(), &unanswered);
            for press in question.presses {
                by_gm.rolling(&[face], &format!("gm: {}", press.split_once(": ").unwrap().1));
            }
            late = by_gm;
        }
        for (one, other) in late.creatures().iter().zip(&at_once.creatures()) {
            prop_assert_eq!(one, other);
        }
        if late.creatures() != unanswered {
            tally.count(question.kind);
            if later.iter().any(|(line, _)| line.contains("/combat")) {
                tally.count("after a turn");
            }
        }
        for _ in accepted.into_iter().flatten() {
            late.say("gm: /undo");
        }
        late.say(&format!("{}: /undo", question.asked.split_once(':').unwrap().0));
        prop_assert_eq!(&late.creatures(), &before);
    });
    for case in ["save", "amendment", "reaction", "guess", "consent", "after a turn"] {
        tally.expect(case, 5);
    }
}

#[test]
fn a_later_change_is_made_again_in_the_turn_that_it_was_made_in() {
    let mut table = start();
    table.say("gm: /attack dex dc 30 1d1 fire who:Mira as:ogre");
    table.say("gm: /hp damage 2 fire who:Mira, Troll");
    table.say("gm: /combat next").has("Troll's turn");
    table.say("bo: click Roll");
    // The fire cost it one turn's regeneration, and not two.
    table.say("gm: /combat next");
    table.say("gm: /combat goto troll");
    table.say("gm: /hp show who:troll").has("47/94");
}

#[test]
fn a_gms_healing_raises_a_monster_that_a_late_answer_has_felled() {
    let mut table = fight();
    table.say("gm: /hp set 5 who:ogre");
    table.rolling(&[2], "ann: /attack axe who:ogre").has("Miss");
    table.say("gm: /hp heal 3 who:ogre");
    table.say("ann: click Amend");
    table.rolling(&[12], "ann: choose Advantage");
    table.say("gm: /hp show who:ogre").has(": 3/68");
}
