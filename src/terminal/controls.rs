//! The buttons and menus of recent replies, and how a typed line uses them.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::line::note_user;
use crate::i18n::{Locale, Message, Text, fold, msg};
use crate::ids::{ChannelId, UserId};
use crate::reply::{Menu, Reply};
use crate::request::{Action, Carrier};

const MAX_MESSAGES_KEPT: usize = 200;
const MAX_MESSAGES_COMPLETED: usize = 10;

/// Newest first.
#[derive(Clone, Default)]
pub struct Controls(VecDeque<Arc<Shown>>);

/// A message that has controls.
struct Shown {
    channel: ChannelId,
    asker: UserId,
    carrier: Carrier,
    locale: Locale,
    /// Labels and ids.
    buttons: Vec<(String, String)>,
    menus: Vec<Menu>,
}

/// The messages of one channel, in the order in which one member's words are tried on them.
pub struct InReach<'a>(Vec<&'a Shown>);

impl Controls {
    pub fn remember(&mut self, reply: &Reply, carrier: Carrier, channel: ChannelId, asker: UserId) {
        if reply.buttons.is_empty() && reply.menus.is_empty() {
            return;
        }
        let locale = reply.locale;
        let menus = reply.menus.clone();
        let buttons =
            reply.buttons.iter().map(|button| (button.label.plain(locale), button.id.clone()));
        self.0.push_front(Arc::new(Shown {
            channel,
            asker,
            carrier,
            locale,
            buttons: buttons.collect(),
            menus,
        }));
        self.0.truncate(MAX_MESSAGES_KEPT);
    }

    /// Other members' private messages come last, since on Discord they could not be seen.
    pub fn in_reach(&self, channel: ChannelId, member: UserId) -> InReach<'_> {
        let mut messages: Vec<&Shown> = self.0.iter().map(|shown| &**shown).collect();
        messages.retain(|shown| shown.channel == channel);
        messages.sort_by_key(|shown| shown.carrier.is_private && shown.asker != member);
        InReach(messages)
    }
}

impl InReach<'_> {
    /// Presses the button whose label is `typed`, or else starts with it, in the first message
    /// that has either.
    pub fn click(&self, typed: &str) -> Result<Action, Message> {
        let press = self.0.iter().find_map(|shown| {
            let labels = shown.buttons.iter().map(|(label, id)| (label.clone(), id));
            Some(shown.used(fitting(labels, typed).first()?, Vec::new()))
        });
        press.ok_or_else(|| msg!("play-no-button", typed = typed.to_owned()))
    }

    /// The button whose whole label is `typed`.
    pub fn labelled(&self, typed: &str) -> Option<Action> {
        let wanted = comparable(typed);
        self.0.iter().find_map(|shown| {
            let (_, id) = shown.buttons.iter().find(|(label, _)| comparable(label) == wanted)?;
            Some(shown.used(id, Vec::new()))
        })
    }

    /// Picks in the first menu that has all of `typed`. Members are added to `names`.
    pub fn choose(
        &self,
        typed: &str,
        names: &mut Vec<(UserId, String)>,
    ) -> Result<Action, Message> {
        let wanted: Vec<_> =
            typed.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
        let mut first_mistake = None;
        for (age, shown) in self.0.iter().filter(|shown| !shown.menus.is_empty()).enumerate() {
            let mut menus: Vec<_> = shown.menus.iter().filter(|it| it.entries.is_some()).collect();
            // A menu of members takes any name, even a mistyped entry, so only the newest is tried.
            if age == 0 {
                menus.extend(shown.menus.iter().filter(|it| it.entries.is_none()));
            }
            for menu in menus {
                // A label may itself hold a comma, so the whole text is tried first.
                let picked = match shown.pick(menu, &[typed], names) {
                    Ok(whole) if menu.entries.is_some() && !wanted.is_empty() => Ok(whole),
                    _ => shown.pick(menu, &wanted, names),
                };
                match picked {
                    Ok(picked) if (menu.min..=menu.max).contains(&picked.len()) => {
                        return Ok(shown.used(&menu.id, picked));
                    }
                    Ok(_) => return Err(msg!("play-pick-count", min = menu.min, max = menu.max)),
                    Err(mistake) => _ = first_mistake.get_or_insert(mistake),
                }
            }
        }
        Err(first_mistake.unwrap_or_else(|| msg!("play-no-menu")))
    }

    /// The labels of the buttons that are likely still on the screen.
    pub fn button_labels(&self) -> Vec<String> {
        let buttons = self.0.iter().take(MAX_MESSAGES_COMPLETED).flat_map(|shown| &shown.buttons);
        buttons.map(|(label, _)| label.clone()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The entries of the first message that has menus. A menu of members lists `members`.
    pub fn entry_labels(&self, members: &[(UserId, String)]) -> Vec<String> {
        let Some(shown) = self.0.iter().find(|shown| !shown.menus.is_empty()) else {
            return Vec::new();
        };
        let labels = |menu: &Menu| match &menu.entries {
            Some(entries) => entries.iter().map(|entry| entry.label.plain(shown.locale)).collect(),
            None => members.iter().map(|(_, name)| name.clone()).collect::<Vec<_>>(),
        };
        shown.menus.iter().flat_map(labels).collect()
    }
}

impl Shown {
    fn used(&self, id: &str, picked: Vec<String>) -> Action {
        Action::Control { id: id.to_owned(), picked, message: self.carrier.clone() }
    }

    fn pick(
        &self,
        menu: &Menu,
        wanted: &[&str],
        names: &mut Vec<(UserId, String)>,
    ) -> Result<Vec<String>, Message> {
        let mut picked = Vec::new();
        for &word in wanted {
            let value = if let Some(entries) = &menu.entries {
                let labelled = entries.iter().map(|entry| (entry.label.plain(self.locale), entry));
                match fitting(labelled, word)[..] {
                    [entry] => entry.value.clone(),
                    [] => return Err(msg!("play-no-entry", typed = word.to_owned())),
                    ref several => {
                        let labels =
                            Text::join(several.iter().map(|entry| entry.label.clone()), ", ");
                        return Err(msg!("play-choose-command", commands = labels));
                    }
                }
            } else {
                note_user(word.trim_start_matches('@'), names).to_string()
            };
            if !picked.contains(&value) {
                picked.push(value);
            }
        }
        Ok(picked)
    }
}

/// The first whose label is `typed`, or else all whose labels start with it.
fn fitting<T>(labelled: impl Iterator<Item = (String, T)>, typed: &str) -> Vec<T> {
    let wanted = comparable(typed);
    let mut fitting = Vec::new();
    for (label, item) in labelled {
        match comparable(&label) {
            label if label == wanted => return vec![item],
            label if label.starts_with(&wanted) => fitting.push(item),
            _ => {}
        }
    }
    fitting
}

/// Without the brackets that it is drawn in, or an emoji in front.
fn comparable(label: &str) -> String {
    let label = label.trim_matches(['[', ']', ' ']);
    let words = label.trim_start_matches(|c: char| !c.is_alphanumeric() && !c.is_ascii_graphic());
    fold(if words.is_empty() { label } else { words })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reply::{Button, Entry, Tone};
    use crate::terminal::line::user_named;

    const HERE: ChannelId = ChannelId(0);

    fn menu(id: &str, labels: Option<&[&'static str]>) -> Reply {
        let entry = |label: &&'static str| Entry::new(*label, label.to_uppercase());
        let entries = labels.map(|labels| labels.iter().map(entry).collect());
        Reply::default().menus([Menu {
            id: id.to_owned(),
            prompt: Text::default(),
            entries,
            min: 1,
            max: 2,
        }])
    }

    fn buttons(prefix: &str, labels: &[&'static str]) -> Reply {
        let button = |label: &&'static str| Button {
            id: format!("{prefix}{label}"),
            label: (*label).into(),
            tone: Tone::Quiet,
        };
        Reply::default().buttons(labels.iter().map(button))
    }

    fn outcome(result: Result<Action, Message>) -> String {
        match result {
            Ok(Action::Control { id, picked, .. }) => [vec![id], picked].concat().join(" "),
            Ok(other) => panic!("{other:?}"),
            Err(mistake) => Text::from(mistake).plain(Locale::ENGLISH),
        }
    }

    #[test]
    fn entries_are_chosen_by_their_labels() {
        let mut controls = Controls::default();
        let choose = |controls: &Controls, typed| {
            outcome(controls.in_reach(HERE, UserId(1)).choose(typed, &mut Vec::new()))
        };
        assert_eq!(choose(&controls, "a"), "No recent reply has a menu.");
        controls.remember(&menu("members", None), Carrier::default(), HERE, UserId(1));
        assert_eq!(choose(&controls, "@Bob, bob"), format!("members {}", user_named("bob")));
        let skills = menu("skills", Some(&["Arcana", "Athletics", "🐾 Stealth", "Bow, long"]));
        controls.remember(&skills, Carrier::default(), HERE, UserId(1));
        for (typed, expected) in [
            ("stealth, Arc", "skills 🐾 STEALTH ARCANA"),
            ("bow, long", "skills BOW, LONG"),
            ("a", "Choose one of Arcana, Athletics."),
            ("Stelth", "The menu has no Stelth."),
            ("arc, ath, ste", "Choose at least 1 and at most 2, with commas between them."),
            ("", "Choose at least 1 and at most 2, with commas between them."),
        ] {
            assert_eq!(choose(&controls, typed), expected);
        }
    }

    #[test]
    fn a_press_goes_to_the_nearest_button_that_the_member_sees() {
        let mut controls = Controls::default();
        let private = Carrier { is_private: true, ..Carrier::default() };
        controls.remember(
            &buttons("all ", &["Hit die", "Hit"]),
            Carrier::default(),
            HERE,
            UserId(1),
        );
        controls.remember(&buttons("own ", &["Hit"]), private, HERE, UserId(2));
        controls.remember(&buttons("far ", &["Hit"]), Carrier::default(), ChannelId(1), UserId(1));
        let click = |member, typed| outcome(controls.in_reach(HERE, UserId(member)).click(typed));
        assert_eq!(
            [click(1, "[hit]"), click(1, "hit d"), click(2, "hit")],
            ["all Hit", "all Hit die", "own Hit"]
        );
        assert_eq!(controls.in_reach(HERE, UserId(1)).labelled("hit d"), None);
    }
}
