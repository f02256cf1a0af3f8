//! Finding the creatures that an option such as `who` names.

mod asking;
mod roster;

use std::sync::LazyLock;

use regex::Regex;

pub use self::asking::{suggest, suggest_in_order, target_entries, target_menus};
use self::roster::{Known, Markers, Miss, named, only};
pub use self::roster::{Roster, comparable};
use super::pattern;
use crate::framework::{Args, Context, Optional, Param, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, UserId};
use crate::records::{Member, NotLoaded};
use crate::rules::vocabulary::SEPARATORS;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;

pub const WHO: Optional<String> =
    Optional::new("who", "option-who").taking_mentions().suggesting(suggest);
pub const AS: Optional<String> =
    Optional::new("as", "option-as").taking_mentions().suggesting(suggest);

/// A full fight and a full party.
const MAX_TARGETS: usize = 85;

/// A mention, `<@12>`, or with a slot after it the handle of one of that member's characters,
/// `<@12.1>`.
pub static MENTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"<@!?([1-9][0-9]{0,18})(?:\.([0-9]{1,9}))?>"));

/// Those whom `who` names, or else the caller's character.
pub fn targets(cx: &mut Context, args: &Args) -> Result<Vec<Target>, Stop> {
    match args.get(&WHO) {
        Some(typed) => resolve(cx, &WHO.0, &typed),
        None => Ok(vec![cx.my_character()?]),
    }
}

/// The one creature that an option names, or else the caller's character.
pub fn one(cx: &mut Context, args: &Args, option: &Optional<String>) -> Result<Target, Stop> {
    let Some(typed) = args.get(option) else { return Ok(cx.my_character()?) };
    match <[Target; 1]>::try_from(resolve(cx, &option.0, &typed)?) {
        Ok([one]) => Ok(one),
        Err(_) => refuse(msg!("who-only-one", option = option.0.name)),
    }
}

/// As [`one`], if it is the caller's own or they are its GM.
pub fn actor(cx: &mut Context, args: &Args, option: &Optional<String>) -> Result<Target, Stop> {
    let actor = one(cx, args, option)?;
    access::authorize(cx, std::slice::from_ref(&actor), Reach::Themselves)?;
    Ok(actor)
}

/// Those whom `typed` names, never none and each once. A refusal offers the running command with
/// `option` mended.
pub fn resolve(cx: &mut Context, option: &Param, typed: &str) -> Result<Vec<Target>, Stop> {
    Search { option, typed, markers: Markers::LeftOut }.run(cx)
}

/// As [`resolve`], and a marker can be named too.
pub fn resolve_in_order(
    cx: &mut Context,
    option: &Param,
    typed: &str,
) -> Result<Vec<Target>, Stop> {
    Search { option, typed, markers: Markers::Included }.run(cx)
}

/// Whom it names, or `None` where [`resolve`] would refuse.
pub fn try_resolve(cx: &mut Context, typed: &str) -> Result<Option<Vec<Target>>, NotLoaded> {
    match resolve(cx, &WHO.0, typed) {
        Err(Stop::NotLoaded) => Err(NotLoaded),
        other => Ok(other.ok()),
    }
}

/// Whether it names someone, or nearly, so that [`resolve`] would offer whom it may mean.
pub fn could_name(cx: &mut Context, typed: &str) -> Result<bool, NotLoaded> {
    match resolve(cx, &WHO.0, typed) {
        Err(Stop::NotLoaded) => Err(NotLoaded),
        Err(Stop::Refusal(refusal)) => Ok(!refusal.buttons.is_empty()),
        Ok(_) => Ok(true),
    }
}

/// Splits `axe ogre` into what `is_start` accepts and the targets after it. That costs two taps
/// fewer on a phone than `who` does.
pub fn split_off<'t>(
    cx: &mut Context,
    typed: &'t str,
    is_start: impl Fn(&mut Context, &str) -> Result<bool, NotLoaded>,
) -> Result<Option<(&'t str, &'t str)>, NotLoaded> {
    let mut near = None;
    for (at, _) in typed.match_indices(' ').take(12) {
        let start = typed[..at].trim();
        let targets = typed[at..].trim();
        if is_start(cx, start)? && could_name(cx, targets)? {
            near = Some((start, targets));
            if try_resolve(cx, targets)?.is_some() {
                break;
            }
        }
    }
    Ok(near)
}

struct Search<'a> {
    option: &'a Param,
    typed: &'a str,
    markers: Markers,
}

impl Search<'_> {
    fn run(&self, cx: &mut Context) -> Result<Vec<Target>, Stop> {
        let mut found = Vec::new();
        let mut rest = 0;
        if MENTION.find_iter(self.typed).count() > MAX_TARGETS {
            return refuse(msg!("who-too-many", most = MAX_TARGETS));
        }
        for mention in MENTION.captures_iter(self.typed) {
            let whole = mention.get_match();
            found.extend(self.by_names(cx, &self.typed[rest..whole.start()])?);
            let slot = mention.get(2).and_then(|slot| slot.as_str().parse().ok());
            match mentioned(cx, mention[1].parse().unwrap_or_default(), slot)? {
                Some(id) => found.push(cx.target(id)?),
                None => return Err(asking::stranger(cx, self, whole.as_str())),
            }
            rest = whole.end();
        }
        found.extend(self.by_names(cx, &self.typed[rest..])?);
        let mut targets: Vec<Target> = Vec::new();
        for target in found {
            if targets.iter().all(|known| known.id != target.id) {
                targets.push(target);
            }
        }
        match targets.len() {
            0 => refuse(msg!("who-nobody")),
            1..=MAX_TARGETS => Ok(targets),
            _ => refuse(msg!("who-too-many", most = MAX_TARGETS)),
        }
    }

    fn by_names(&self, cx: &mut Context, typed: &str) -> Result<Vec<Target>, Stop> {
        let pieces = typed.split(SEPARATORS).flat_map(before_each_at_sign);
        let pieces: Vec<_> = pieces.filter(|piece| !piece.trim().is_empty()).collect();
        if pieces.is_empty() {
            return Ok(Vec::new());
        }
        if pieces.len() > 2 * MAX_TARGETS {
            return refuse(msg!("who-too-many", most = MAX_TARGETS));
        }
        if let Some(monsters) = roster::by_numbers(cx, &pieces)? {
            return Ok(monsters);
        }
        let roster = Roster::load(cx, self.markers)?;
        let mut found = Vec::<Target>::new();
        let mut pieces = &pieces[..];
        while !pieces.is_empty() {
            // A name may itself hold commas, so the longest run of pieces that is a name wins.
            let joined = |count: usize| pieces[..count].join(",").trim().to_owned();
            let is_name = |count: &usize| !named(&roster.all, &joined(*count)).is_empty();
            let count = (2..=pieces.len().min(4)).rfind(is_name).unwrap_or(1);
            let piece = joined(count);
            let named = self.by_name(cx, &roster, &piece, found.last())?;
            found.extend(named);
            pieces = &pieces[count..];
        }
        Ok(found)
    }

    /// Those whom one name of the list stands for. `last` is whom the name before it did.
    fn by_name(
        &self,
        cx: &mut Context,
        roster: &Roster,
        piece: &str,
        last: Option<&Target>,
    ) -> Result<Vec<Target>, Stop> {
        let sibling = last.and_then(|last| sibling(roster, last, piece));
        let mut elsewhere = Vec::new();
        let named = match (roster.exactly(piece), sibling) {
            (Ok(Some(named)), _) | (_, Some(named)) => Ok(named),
            (Err(miss), _) => Err(miss),
            (Ok(None), _) => {
                let here = loosely(roster, &[], piece);
                // Searching the server is slow, so it is only for an `@name` or a stranger.
                if piece.contains('@') || matches!(here, Err(Miss::Unknown(_))) {
                    elsewhere = roster.elsewhere(cx, piece)?;
                    loosely(roster, &elsewhere, piece)
                } else {
                    here
                }
            }
        };
        named.map_err(|miss| asking::refusal(cx, self, roster, piece, miss, &elsewhere))
    }
}

/// Goblin 3, for the `3` in `Goblin 1, 3`.
fn sibling(roster: &Roster, last: &Target, piece: &str) -> Option<Vec<Target>> {
    if !piece.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let kind = last.name.trim_end_matches(|c: char| c.is_ascii_digit());
    roster.exactly(&format!("{kind}{piece}")).ok()?
}

/// `@bob @ann` is two names, although an option with autocomplete makes no mentions of them.
fn before_each_at_sign(piece: &str) -> Vec<&str> {
    let mut starts: Vec<_> = piece.match_indices(" @").map(|(at, _)| at).collect();
    starts.insert(0, 0);
    starts.push(piece.len());
    starts.windows(2).map(|ends| &piece[ends[0]..ends[1]]).collect()
}

/// By a whole name from `elsewhere`, a part of a name from here, a plural, or several names.
fn loosely(roster: &Roster, elsewhere: &[Known], typed: &str) -> Result<Vec<Target>, Miss> {
    let mut fitting = named(elsewhere, typed);
    if fitting.is_empty() || !typed.contains('@') {
        fitting.splice(..0, roster.partly(typed));
    }
    let one = only(&fitting)?.map(|one| vec![one]);
    one.or_else(|| roster.plural(typed))
        .or_else(|| roster.several(typed))
        .ok_or_else(|| Miss::Unknown(typed.to_owned()))
}

/// `None` unless Discord or the bot knows them, so that a made-up id is never stored.
fn mentioned(
    cx: &mut Context,
    user: UserId,
    slot: Option<u32>,
) -> Result<Option<CreatureId>, NotLoaded> {
    let member = cx.member(user)?;
    let is_known = member != Member::default()
        || !cx.member_name(user)?.is_empty()
        || !cx.record(CreatureId::Player(user))?.history.is_empty();
    let exists = |slot| slot == 0 || member.characters.iter().any(|it| it.slot == slot);
    Ok(match slot {
        None if is_known => Some(cx.played_by(user)?),
        Some(slot) if is_known && exists(slot) => Some(CreatureId::character(user, slot)),
        _ => None,
    })
}
