//! An attack, a spell or a call for rolls, kept as what was done and what was answered.
//! Its message follows from resolving those again.

mod released;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ChangeKind, Key, Kind, Lifetime, People};
use crate::dice::Faces;
use crate::health::Hit;
use crate::i18n::Text;
use crate::ids::ChannelId;
use crate::ids::{CreatureId, RequestId, Scope, UserId, grouped};
use crate::reply::Line;
use crate::rules::creature::Conditions;

use crate::rules::resolver::Question;
use crate::rules::resolver::Use;
use crate::rules::resolver::{Advantages, Amendment, Answers, Deed};
use crate::rules::sheet::is_default;

/// Of one member's in one server, beyond the hour.
const MAX_KEPT: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resolution {
    /// That of the request that began it, and of its change.
    pub id: RequestId,
    pub author: UserId,
    /// In microseconds since 1970.
    pub began: i64,
    /// `None` where no creature does it, as for a call for rolls.
    pub actor: Option<CreatureId>,
    pub title: Text,
    /// What stands under every version of its message.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Vec<Line>,
    #[serde(skip_serializing_if = "is_default")]
    pub audience: Audience,
    pub deeds: Vec<Deed>,
    pub answers: Answers,
    /// Those whose turn it was.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<Vec<CreatureId>>,
    /// The change that began that turn.
    #[serde(skip_serializing_if = "is_default")]
    pub turn_began: RequestId,
    /// Those whose histories have it.
    #[serde(with = "grouped")]
    pub involved: Vec<CreatureId>,
    /// Of a call for rolls, which is in no history: the conditions that each had when it rolled.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: Vec<(CreatureId, Conditions)>,
    #[serde(skip_serializing_if = "is_default")]
    pub amended: Vec<Amended>,
    /// The lines of a blind `/roll`.
    #[serde(skip_serializing_if = "is_default")]
    pub blind_roll: Vec<Line>,
    /// A `/roll`, `/check` or `/save` whose Amend has been pressed.
    #[serde(skip_serializing_if = "is_default")]
    pub plain: Option<PlainRoll>,
    /// Of a plain roll: those who have pressed its Damage or Heal buttons.
    #[serde(skip_serializing_if = "is_default")]
    pub takers: Vec<Taker>,
    /// The id of the control that does it again.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Option<String>,
    /// Anyone may roll, whether or not they were called.
    #[serde(skip_serializing_if = "is_default")]
    pub is_open: bool,
    /// It changes creatures, and so can be undone.
    pub is_change: bool,
    /// That of its change, until that is undone. Format 2 had it only on the undo stack.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<ChangeKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub kept: Kept,
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<During>,
    /// What waited when it was last resolved.
    #[serde(skip_serializing_if = "is_default")]
    pub questions: Vec<Question>,
    /// Whether each of the answers' rolls then succeeded.
    #[serde(skip_serializing_if = "is_default")]
    pub results: Vec<Option<bool>>,
    /// Those who know that it waits for them.
    #[serde(skip_serializing_if = "is_default")]
    pub notified: Vec<UserId>,
    /// The resolution that has taken over what waited, since this could not be resolved again.
    #[serde(skip_serializing_if = "is_default")]
    pub continued_by: Option<RequestId>,
    /// What only format 2 had, which [`Kind::upgrade`] turns into the fields above.
    #[serde(flatten, skip_serializing)]
    pub released: released::Stored,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    #[default]
    Table,
    Author,
    /// The table sees who has rolled, and only the GM what.
    Gm,
}

/// For how long, from its last change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    #[default]
    Hour,
    Month,
    /// Its fight's [`Waiting`](super::Waiting) lists it.
    WithFight,
}

/// The fight in which it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct During {
    pub channel: ChannelId,
    pub round: u32,
}

/// What taking back a reaction needs, whether a standing order or a member used it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ordered {
    /// Its place among its roll's amendments.
    pub amendment: usize,
    /// As they were, if it rolled the d20 again.
    pub faces: Option<Faces>,
}

/// One amendment, for the message to tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amended {
    /// Its place among the answers.
    pub roll: usize,
    /// Of those with one key, a roll takes one.
    pub key: String,
    pub by: Option<UserId>,
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<Ordered>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlainRoll {
    pub roller: CreatureId,
    /// With its amendments in it.
    pub formula: String,
    pub faces: Faces,
    pub advantages: Advantages,
    /// Once it has been amended, what its buttons now give.
    pub gives: Option<Gives>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gives {
    pub damage: Hit,
    pub healing: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taker {
    pub user: UserId,
    pub change: RequestId,
    #[serde(rename = "effect")]
    pub took: Took,
    pub is_half: bool,
    pub targets: Vec<CreatureId>,
    /// They, and those whose conditions hung on their concentration.
    pub touched: Vec<CreatureId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Took {
    Damage,
    Healing,
}

pub fn resolution(scope: Scope, id: RequestId) -> Key<Resolution> {
    Key::new(format!("{scope}/resolution/{id}"))
}

/// Whether this is the key that [`resolution`] gives for this id, in any scope.
pub fn is_resolution_of(key: &str, id: RequestId) -> bool {
    let rest = key.split_once('/').and_then(|(_, rest)| rest.strip_prefix("resolution/"));
    rest.is_some_and(|number| number.parse() == Ok(id.0))
}

impl Resolution {
    /// A roll that was only taken has no more than its takers.
    pub fn is_begun(&self) -> bool {
        self.began != 0 || self.plain.is_some()
    }

    /// Those whom its deeds name, each once.
    pub fn creatures(&self) -> Vec<CreatureId> {
        let mut all = Vec::new();
        let reacting = self.answers.reactions().filter_map(|used| used.actor);
        for id in self.deeds.iter().flat_map(Deed::creatures).chain(reacting) {
            if !all.contains(&id) {
                all.push(id);
            }
        }
        all
    }

    /// The use that a standing order made.
    pub fn ordered_use(&self, amended: &Amended) -> Option<&Use> {
        let roll = self.answers.rolls.get(amended.roll)?;
        match roll.amendments.get(amended.order.as_ref()?.amendment)? {
            Amendment::React(used) => Some(used),
            _ => None,
        }
    }

    pub fn is_amended_by(&self, roll: usize, key: &str) -> bool {
        self.amended.iter().any(|it| it.roll == roll && it.key == key)
    }

    /// What a roll first was, and who amended what.
    pub fn amendments_of(&self, roll: usize) -> Text {
        let own = self.amended.iter().filter(|it| it.roll == roll);
        Text::join(own.map(|it| it.text.clone()), " · ")
    }
}

impl Kind for Resolution {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn lifetime(&self) -> Lifetime {
        match self.kept {
            Kept::Hour => Self::LIFETIME,
            Kept::Month => Lifetime::Month { owner: self.author, most: MAX_KEPT },
            Kept::WithFight => Lifetime::Permanent,
        }
    }

    fn upgrade(&mut self) {
        std::mem::take(&mut self.released).convert(self);
    }

    fn people(&self) -> People {
        let Self {
            author,
            actor,
            answers,
            turn,
            involved,
            seen,
            amended,
            plain,
            takers,
            questions,
            notified,
            deeds: _,
            kind: _,
            kept: _,
            during: _,
            results: _,
            continued_by: _,
            id: _,
            began: _,
            turn_began: _,
            title: _,
            notes: _,
            audience: _,
            blind_roll: _,
            repeat: _,
            is_open: _,
            is_change: _,
            released: _,
        } = self;
        let mut creatures = self.creatures();
        creatures.extend(answers.creatures().chain(*actor));
        creatures.extend(turn.iter().flatten().chain(involved));
        creatures.extend(plain.iter().map(|it| it.roller));
        creatures.extend(questions.iter().map(|it| it.creature()));
        creatures.extend(takers.iter().flat_map(|it| &it.touched));
        let mut people: People = creatures.into_iter().filter_map(CreatureId::player).collect();
        people.extend(seen.iter().flat_map(|(_, conditions)| conditions.people()));
        people.extend(amended.iter().filter_map(|it| it.by).chain([*author]));
        people.extend(takers.iter().map(|it| it.user));
        people.extend(notified);
        people.remove(&UserId::default());
        people
    }

    /// Its faces would tell a blind roll, and a monster's bonuses.
    fn export(&self, user: UserId) -> Value {
        let is_own = |creature: CreatureId| creature.player() == Some(user);
        let used = self.deeds.iter().filter_map(Deed::as_use);
        let own = used.filter(|it| it.actor.is_some_and(is_own)).map(|it| json!(it.activity));
        let plain = self.plain.iter().filter(|it| is_own(it.roller));
        let plain = plain.map(|it| json!({ "formula": it.formula, "faces": it.faces }));
        json!({ "kind": "rolls kept for amending", "yours": own.chain(plain).collect::<Value>() })
    }

    /// What another began goes on without them.
    fn erase(&mut self, user: UserId) {
        let is_theirs = |creature: &CreatureId| creature.player() == Some(user);
        let is_their_roll = self.plain.as_ref().is_some_and(|it| is_theirs(&it.roller));
        if self.author == user || self.actor.as_ref().is_some_and(is_theirs) || is_their_roll {
            *self = Self::default();
            return;
        }
        for deed in &mut self.deeds {
            deed.forget(user);
        }
        let Answers { rolls, guesses, ready, unwilling, counters } = &mut self.answers;
        for used in counters {
            used.forget(user);
        }
        for amendment in rolls.iter_mut().flat_map(|roll| &mut roll.amendments) {
            if let Amendment::React(used) = amendment {
                used.forget(user);
            }
        }
        for guess in guesses {
            guess.creature.forget(user);
            guess.other.forget(user);
        }
        ready.retain(|it| !is_theirs(&it.creature()));
        unwilling.retain(|it| !is_theirs(it));
        self.turn.iter_mut().for_each(|acting| acting.retain(|it| !is_theirs(it)));
        self.involved.retain(|it| !is_theirs(it));
        self.questions.retain(|it| !is_theirs(&it.creature()));
        self.notified.retain(|it| *it != user);
        self.seen.retain(|(creature, _)| !is_theirs(creature));
        self.seen.iter_mut().for_each(|(_, conditions)| conditions.erase(user));
        for amended in self.amended.iter_mut().filter(|it| it.by == Some(user)) {
            amended.by = None;
            amended.order = None;
            amended.text = Text::default();
        }
        self.takers.retain(|it| it.user != user);
        for taker in &mut self.takers {
            taker.targets.retain(|it| !is_theirs(it));
            taker.touched.retain(|it| !is_theirs(it));
        }
        // Those of format 2 may name anyone, and so may the command that repeats it.
        self.notes.clear();
        self.repeat = None;
    }
}
