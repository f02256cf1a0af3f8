//! An attack, a spell or a call for rolls, kept as what was done and what was answered.
//! Its message follows from resolving those again.

mod released;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ChangeKind, Key, Kind, Lifetime, People};
use crate::dice::Faces;
use crate::health::Hit;
use crate::i18n::Text;
use crate::ids::{ChannelId, CreatureId, RequestId, Scope, UserId, grouped};
use crate::reply::Line;
use crate::rules::creature::Conditions;
use crate::rules::resolver::{Advantages, Amendment, Answers, Deed, Question, Use};
use crate::rules::sheet::is_default;

/// How many of one member's resolutions in one server are kept for longer than an hour.
const MAX_KEPT: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resolution {
    /// The id of the request that began it, which is also the id of its change.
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
    /// The creatures whose histories have an entry for it.
    #[serde(with = "grouped")]
    pub involved: Vec<CreatureId>,
    /// The conditions that each creature had when it answered a call for rolls. A call is in no
    /// history, so they could not be worked out later.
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
    /// Who has pressed the Damage or Heal buttons of a plain roll.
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
    /// The kind of its change. It is `None` once that is undone, and in records of format 2.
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
    /// The members who have been told that it waits for them.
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

/// How long a resolution is kept, counted from its last change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    #[default]
    Hour,
    Month,
    /// As long as its fight's [`Waiting`](super::Waiting) lists it.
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
    /// The roll's faces before the reaction, if that rolled the d20 again.
    pub faces: Option<Faces>,
}

/// One amendment, for the message to tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amended {
    /// Its place among the answers.
    pub roll: usize,
    /// A roll takes only one amendment with each key.
    pub key: String,
    pub by: Option<UserId>,
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<Ordered>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlainRoll {
    pub roller: CreatureId,
    /// The formula, with its amendments in it.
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
    /// The targets, and the creatures whose conditions depended on their concentration.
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
    /// False for a record that only lists who has pressed a plain roll's Damage or Heal buttons.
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

    /// The answers stay out, since they would give away blind rolls and monsters' bonuses.
    fn export(&self, user: UserId) -> Value {
        let is_own = |creature: CreatureId| creature.player() == Some(user);
        let used = self.deeds.iter().filter_map(Deed::as_use);
        let own = used.filter(|it| it.actor.is_some_and(is_own)).map(|it| json!(it.activity));
        let plain = self.plain.iter().filter(|it| is_own(it.roller));
        let plain = plain.map(|it| json!({ "formula": it.formula, "faces": it.faces }));
        json!({ "kind": "rolls kept for amending", "yours": own.chain(plain).collect::<Value>() })
    }

    /// A member's own resolution is deleted. Another's goes on without them.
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
        erase_from_answers(&mut self.answers, user);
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
        // Notes of format 2 may name anyone, and so may the command that repeats it.
        self.notes.clear();
        self.repeat = None;
    }
}

fn erase_from_answers(answers: &mut Answers, user: UserId) {
    let Answers { rolls, guesses, ready, unwilling, counters } = answers;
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
    ready.retain(|it| it.creature().player() != Some(user));
    unwilling.retain(|it| it.player() != Some(user));
}
