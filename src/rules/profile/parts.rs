//! What an action that makes others consists of.

use super::Profile;
use crate::rules::action::Repeat;
use crate::rules::model::{Activity, Written, tags};

#[derive(Default)]
pub struct Parts {
    /// Each as often as it is made. An action that makes no others is its own one part.
    pub own: Vec<Written<Activity>>,
    /// The names of the spells among them, and of the actions that only cast one.
    pub spells: Vec<String>,
}

impl Profile {
    /// `way` is one of the activity's `makes` lines, or empty.
    pub fn parts(&self, named: &Written<Activity>, way: &[Repeat]) -> Parts {
        let mut parts = Parts::default();
        if named.makes.is_empty() || !named.steps.is_empty() {
            parts.own.push(named.clone());
        }
        for made in way {
            match self.activity(&made.name).filter(|it| !it.only_casts()) {
                Some(part) => {
                    parts
                        .own
                        .extend(std::iter::repeat_n(with_tags_of(part, named), made.count.into()));
                }
                None => parts.spells.push(made.name.clone()),
            }
        }
        parts
    }
}

/// The attacks that an action with the tag `extra` makes have its tags too.
fn with_tags_of(part: &Written<Activity>, named: &Written<Activity>) -> Written<Activity> {
    if part.is(named) || !named.has_tag(tags::EXTRA) {
        return part.clone();
    }
    let tags = [part.tags.clone(), named.tags.clone()].concat();
    Activity { tags, ..Activity::clone(part) }.into()
}
