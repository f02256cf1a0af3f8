//! Those who can be named, and which of them a name fits.

use std::sync::LazyLock;

use regex::Regex;

use crate::framework::Context;
use crate::i18n::{Message, fold, msg};
use crate::ids::{CreatureId, UserId};
use crate::records::{self, Member, NotLoaded};
use crate::rules::fight::Combatant;
use crate::rules::vocabulary::{
    SEPARATORS, means_everyone, means_me, means_monsters, means_party, telling_words,
};
use crate::table::input::names::{fits, is_part_of, words};
use crate::table::input::pattern;
use crate::table::state::access;
use crate::table::state::characters::Target;

/// More than a fight holds, since monsters that have left it leave gaps in the numbers.
const MAX_RANGE: u32 = 200;
const MAX_MEMBERS_SEARCHED: usize = 100;

static RANGE: LazyLock<Regex> =
    LazyLock::new(|| pattern("^(.*?) ?([0-9]{1,4}) ?[-–~à] ?([0-9]{1,4})$"));
/// `Brom (@alice)`, `Orc (#3)`
static TAGGED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.*) \(([@#][^()]+)\)$"));

/// A creature, with all that it can be called.
#[derive(Clone)]
pub struct Known {
    pub target: Target,
    /// Its name, as names are compared.
    compared: String,
    /// Its player's names, if it is the one that they play here.
    player_names: Vec<String>,
    /// `@alice` or `#3`, which tells it from others of its name.
    pub tag: String,
    number: Option<u32>,
    /// The word `monsters` includes it.
    is_foe: bool,
    is_hidden: bool,
}

/// Whether a marker, such as a lair, can be named as a creature can.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markers {
    LeftOut,
    Included,
}

/// Why a name is refused.
pub enum Miss {
    Unknown(String),
    Ambiguous(Vec<Known>),
    Refused(Message),
}

/// The party, the fight and the caller.
pub struct Roster {
    me: Target,
    party: Vec<Target>,
    pub all: Vec<Known>,
}

/// `Goblin1` is `Goblin 1`.
pub fn comparable(name: &str) -> String {
    fold(name).replace(SEPARATORS, ",").replace(' ', "")
}

fn is_plural_of(typed: &str, word: &str) -> bool {
    let endings =
        [("s", ""), ("es", ""), ("x", ""), ("들", ""), ("ves", "f"), ("ies", "y"), ("men", "man")];
    endings.iter().any(|(many, one)| {
        typed.strip_suffix(many).is_some_and(|stem| word.strip_suffix(one) == Some(stem))
    })
}

impl Known {
    fn character(cx: &mut Context, id: CreatureId, user: UserId) -> Result<Self, NotLoaded> {
        let target = cx.target(id)?;
        let mut member = cx.member(user)?;
        if user == cx.me() {
            member.other_names.clone_from(&cx.request.actor.other_names);
        }
        let tag =
            format!("@{}", member.other_names.first().cloned().unwrap_or_else(|| user.to_string()));
        let mut player_names = Vec::new();
        if cx.played_by(user)? == id {
            player_names = member.other_names;
            player_names.push(cx.member_name(user)?);
        }
        Ok(Self {
            compared: comparable(&target.name),
            target,
            player_names,
            tag,
            number: None,
            is_foe: false,
            is_hidden: false,
        })
    }

    fn monster(it: &Combatant) -> Self {
        Self {
            target: Target { id: it.creature, name: it.name.clone(), is_implied: false },
            compared: comparable(&it.name),
            player_names: Vec::new(),
            tag: format!("#{}", it.number),
            number: None,
            is_foe: it.is_foe(),
            is_hidden: it.is_hidden,
        }
    }

    pub fn tagged(&self) -> String {
        format!("{} ({})", self.target.name, self.tag).trim_start().to_owned()
    }

    /// `Goblin 1` for a monster that was added alone as `Goblin`.
    fn numbered_name(&self) -> String {
        let name = &self.target.name;
        let is_first = self.target.id.is_monster() && !name.ends_with(|c: char| c.is_ascii_digit());
        if is_first { format!("{name} 1") } else { name.clone() }
    }

    pub fn is_partly(&self, typed: &str) -> bool {
        self.player_names.iter().chain([&self.numbered_name()]).any(|name| is_part_of(typed, name))
    }
}

/// Those whom `typed` names in full, by the surest of the ways to name someone that fits any.
pub fn named<'k>(among: &'k [Known], typed: &str) -> Vec<&'k Known> {
    let whole = comparable(typed);
    let bare = comparable(typed.trim_start_matches('@'));
    let tagged = TAGGED.captures(typed).map(|found| (comparable(&found[1]), fold(&found[2])));
    let ways: [&dyn Fn(&Known) -> bool; 6] = [
        &|it| it.number.is_some_and(|number| typed.strip_prefix('#') == Some(&number.to_string())),
        &|it| !it.player_names.is_empty() && comparable(&it.tag) == whole,
        &|it| it.compared == whole || it.compared == bare && !typed.starts_with('@'),
        &|it| {
            tagged.as_ref().is_some_and(|(name, tag)| it.compared == *name && fold(&it.tag) == *tag)
        },
        &|it| it.player_names.iter().any(|name| comparable(name) == bare),
        &|it| it.compared == bare || bare.ends_with('1') && comparable(&it.numbered_name()) == bare,
    ];
    let mut each = ways.iter().map(|fits| among.iter().filter(|it| fits(it)).collect::<Vec<_>>());
    each.find(|found| !found.is_empty() && !bare.is_empty()).unwrap_or_default()
}

/// The monsters, if each name is one's `#3` or its `Goblin 2`. Those need no [`Roster`], for which
/// the database has to be asked.
pub fn by_numbers(cx: &mut Context, names: &[&str]) -> Result<Option<Vec<Target>>, NotLoaded> {
    if !names.iter().all(|name| name.trim().ends_with(|c: char| c.is_ascii_digit())) {
        return Ok(None);
    }
    cx.read_fight(|fight| {
        let mut targets = Vec::new();
        for name in names.iter().map(|name| name.trim()) {
            let number = name.strip_prefix('#').and_then(|number| number.parse::<u32>().ok());
            let mut fitting = fight.order().iter().filter(|it| match number {
                Some(number) => it.number == number,
                None => it.name.eq_ignore_ascii_case(name),
            });
            let (Some(it), None) = (fitting.next(), fitting.next()) else { return None };
            if !it.creature.is_monster() || it.is_hidden || it.is_marker {
                return None;
            }
            targets.push(Target { id: it.creature, name: it.name.clone(), is_implied: false });
        }
        Some(targets)
    })
}

pub fn only(found: &[&Known]) -> Result<Option<Target>, Miss> {
    match found {
        [] => Ok(None),
        [one] => Ok(Some(one.target.clone())),
        several => Err(Miss::Ambiguous(several.iter().copied().cloned().collect())),
    }
}

impl Roster {
    pub fn here(cx: &mut Context) -> Result<Self, NotLoaded> {
        Self::load(cx, Markers::LeftOut)
    }

    pub(super) fn load(cx: &mut Context, markers: Markers) -> Result<Self, NotLoaded> {
        // All three are asked for before any `?`, so that they are loaded together.
        let party = cx.party();
        let fight = cx.fight();
        let me = cx.played_by(cx.me());
        let party = party?;
        let fight = fight?;
        let me = me?;
        let order = fight.as_ref().map_or(&[][..], |fight| fight.order());
        let ids = party.iter().copied().chain(order.iter().map(|it| it.creature)).chain([me]);
        let mut all: Vec<Known> = Vec::new();
        for id in ids {
            let combatant = order.iter().find(|it| it.creature == id);
            let known = match (id.player(), combatant) {
                (Some(_), _) if all.iter().any(|known| known.target.id == id) => continue,
                (Some(user), _) => Known::character(cx, id, user)?,
                (None, Some(it)) if can_be_named(cx, it, markers)? => Known::monster(it),
                (None, _) => continue,
            };
            all.push(Known { number: combatant.map(|it| it.number), ..known });
        }
        let party = party.into_iter().rev().map(|id| cx.target(id)).collect::<Result<_, _>>()?;
        Ok(Self { me: cx.target(me)?, party, all })
    }

    /// The characters elsewhere in the server whose names, or whose players' names, may fit.
    pub fn elsewhere(&self, cx: &mut Context, typed: &str) -> Result<Vec<Known>, NotLoaded> {
        let scope = cx.scope();
        let typed = TAGGED.captures(typed).map_or(typed, |found| found.extract::<2>().1[0]);
        let members = cx.store.search::<Member>(
            &records::members(scope),
            &Member::needle(typed),
            MAX_MEMBERS_SEARCHED,
        );
        let seats = records::named_seats(&mut cx.store, scope)?;
        let members = members?;
        let seated = seats.iter().filter(|seat| typed.is_empty() || is_part_of(typed, &seat.name));
        let users = members.iter().map(|(_, it)| it.id).chain(seated.map(|seat| seat.user));
        let users: Vec<_> = users.take(MAX_MEMBERS_SEARCHED).collect();
        cx.store.prefetch(users.iter().map(|&user| records::member(scope, user).0))?;
        let mut found: Vec<Known> = Vec::new();
        for user in users {
            let characters = cx.member(user)?.characters;
            let others = characters.iter().map(|it| CreatureId::character(user, it.slot));
            for id in [cx.played_by(user)?].into_iter().chain(others) {
                if self.all.iter().chain(&found).all(|known| known.target.id != id) {
                    found.push(Known::character(cx, id, user)?);
                }
            }
        }
        Ok(found)
    }

    /// Those whom `typed` names by a word such as `party`, by a whole name, or by a range.
    pub fn exactly(&self, typed: &str) -> Result<Option<Vec<Target>>, Miss> {
        if means_me(typed) {
            return Ok(Some(vec![self.me.clone()]));
        }
        if means_party(typed) {
            return implied(self.party.iter()).ok_or(Miss::Refused(msg!("party-empty"))).map(Some);
        }
        match only(&named(&self.all, typed))? {
            Some(one) => Ok(Some(vec![one])),
            None if means_monsters(typed) => {
                let foes = self.all.iter().filter(|it| it.is_foe).map(|it| &it.target);
                implied(foes).ok_or(Miss::Refused(msg!("combat-no-monsters"))).map(Some)
            }
            // With monsters here, `everyone` may or may not include them, so the refusal asks.
            None if means_everyone(typed) && self.all.iter().all(|it| !it.is_foe) => {
                Ok(implied(self.party.iter()))
            }
            None => self.range(typed),
        }
    }

    pub fn partly(&self, typed: &str) -> Vec<&Known> {
        let mut fitting: Vec<_> = self.all.iter().filter(|it| it.is_partly(typed)).collect();
        // `g1` is Goblin 1 rather than the only Giant.
        let has_number = |it: &&Known| is_part_of(typed, &it.target.name);
        if typed.ends_with('1') && fitting.iter().any(has_number) {
            fitting.retain(has_number);
        }
        fitting
    }

    /// `goblins`, `goblin warriors`, `loups`, `고블린들`: the hidden ones only if there is no other.
    pub fn plural(&self, typed: &str) -> Option<Vec<Target>> {
        let test = |typed: &str, word: &str| typed == word || is_plural_of(typed, word);
        let typed = words(typed);
        let kind = |is_hidden| {
            let monsters =
                self.all.iter().filter(|it| it.target.id.is_monster() && it.is_hidden == is_hidden);
            implied(monsters.map(|it| &it.target).filter(|it| fits(&typed, words(&it.name), test)))
        };
        kind(false).or_else(|| kind(true))
    }

    /// `Korga Mira`, `Korga and Goblin 2`. Parts of names do not count: `red dragon` is no Redcap.
    pub fn several(&self, typed: &str) -> Option<Vec<Target>> {
        let words: Vec<_> = telling_words(typed).take(super::MAX_TARGETS).collect();
        let mut found = Vec::new();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let (count, named) = (1..=rest.len().min(5))
                .rev()
                .find_map(|count| Some((count, self.exactly(&rest[..count].join(" ")).ok()??)))?;
            found.extend(named);
            rest = &rest[count..];
        }
        if found.len() > 1 { Some(found) } else { None }
    }

    fn range(&self, typed: &str) -> Result<Option<Vec<Target>>, Miss> {
        let folded = fold(typed);
        let Some(range) = RANGE.captures(&folded) else { return Ok(None) };
        let [one, other] = [2, 3].map(|end| range[end].parse::<u32>().unwrap_or_default());
        if one.abs_diff(other) > MAX_RANGE {
            return Err(Miss::Refused(msg!("who-too-many", most = super::MAX_TARGETS)));
        }
        let mut found = Vec::new();
        for number in one.min(other)..=one.max(other) {
            let name = format!("{} {number}", &range[1]);
            let mut fitting = named(&self.all, &name);
            if fitting.is_empty() {
                fitting = self.partly(&name);
            }
            match fitting[..] {
                [one] => found.push(one.target.clone()),
                // One in the middle may have left the fight, but a missing end is a slip.
                [] if number != one && number != other => {}
                _ => return Err(Miss::Unknown(name)),
            }
        }
        Ok(Some(found))
    }

    /// What autocomplete and offers call it: text that names it and no other.
    pub fn label(&self, known: &Known) -> String {
        let found = self.exactly(&known.target.name).ok().flatten().unwrap_or_default();
        match &found[..] {
            [only] if only.id == known.target.id => known.target.name.clone(),
            _ => known.tagged(),
        }
    }
}

/// A hidden monster can be named only by its GM, and a summon that has vanished by nobody.
fn can_be_named(cx: &mut Context, it: &Combatant, markers: Markers) -> Result<bool, NotLoaded> {
    if it.is_marker && markers == Markers::LeftOut {
        return Ok(false);
    }
    if it.owner.is_some() && cx.creature(it.creature)?.has_vanished() {
        return Ok(false);
    }
    Ok(!it.is_hidden || access::is_gm_of(cx, it.creature)?)
}

/// Marks targets as named by a word such as `party`. `None` if there are none.
fn implied<'t>(targets: impl Iterator<Item = &'t Target>) -> Option<Vec<Target>> {
    let targets: Vec<_> = targets.map(|it| Target { is_implied: true, ..it.clone() }).collect();
    if targets.is_empty() { None } else { Some(targets) }
}
