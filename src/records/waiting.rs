//! What the fight in a channel waits for. It is stored apart from the fight, so that asking for a
//! save or answering one does not change the fight, which would block an Undo.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People};
use crate::ids::{Place, RequestId, UserId};
use crate::rules::resolver::Question;

/// For how many of one server's ended fights it is kept.
const MAX_OVER: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waiting {
    /// Oldest first.
    pub resolutions: VecDeque<Awaited>,
    /// When Nudge was last pressed, in microseconds since 1970.
    pub nudged: i64,
    /// Its fight has ended, and may be brought back.
    pub is_over: bool,
}

/// A resolution that is kept as long as its fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Awaited {
    pub id: RequestId,
    pub author: UserId,
    /// Empty if all that waits is for the GM to read its blind results.
    pub questions: Vec<Question>,
}

pub fn waiting(place: Place) -> Key<Waiting> {
    Key::new(format!("{}/waiting/{}", place.scope, place.channel))
}

impl Kind for Waiting {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn lifetime(&self) -> Lifetime {
        if !self.is_over {
            return Self::LIFETIME;
        }
        Lifetime::Month { owner: UserId::default(), most: MAX_OVER }
    }

    fn people(&self) -> People {
        let Self { resolutions, nudged: _, is_over: _ } = self;
        let mut people = People::new();
        for Awaited { author, questions, id: _ } in resolutions {
            people.insert(*author);
            people.extend(questions.iter().filter_map(|it| it.creature().player()));
        }
        people
    }

    fn export(&self, user: UserId) -> Value {
        let Self { resolutions, nudged: _, is_over: _ } = self;
        let questions = resolutions.iter().flat_map(|it| &it.questions);
        let own: Vec<_> = questions.filter(|it| it.creature().player() == Some(user)).collect();
        json!({ "kind": "what a fight waits for", "from_you": own })
    }

    fn erase(&mut self, user: UserId) {
        let Self { resolutions, nudged: _, is_over: _ } = self;
        resolutions.retain(|it| it.author != user);
        for awaited in resolutions {
            awaited.questions.retain(|it| it.creature().player() != Some(user));
        }
    }
}
