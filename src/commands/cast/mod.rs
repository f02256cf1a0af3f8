//! `/cast`.

mod answering;
mod asking;
mod choosing;
mod dispelling;
mod french;
mod numbers;
mod payment;
mod reading;
mod twinning;
mod zones;

use self::payment::Payment;
use self::reading::Named;
use crate::commands::FEATURES;
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Feature, On, Optional, Required, Stop,
    refuse,
};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Line, Reply};
use crate::rules::action::Timing;
use crate::rules::book;
use crate::rules::caster::Caster;
use crate::rules::creature::SECOND_TARGET;
use crate::rules::model::{Activity, Occasion, Step, tags};
use crate::rules::resolver::Use;
use crate::rules::vocabulary::means_none;
use crate::table::controls::Offer;
use crate::table::input::choice;
use crate::table::input::who::{self, AS, WHO};
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::resolving::Resolving;
use crate::table::view::{card, events};
use crate::table::{display, offers};

pub const FEATURE: Feature =
    Feature { commands: &[CAST], controls: &[&On(answering::press), &On(zones::enter)] };

/// Of the text after a spell's name, among which a choice is looked for.
const MAX_WORDS: usize = 12;

const SPELL: Required<String> =
    Optional::new("spell", "option-spell").suggesting(reading::suggest).required();
const LEVEL: Optional<i64> = Optional::new("level", "option-slot").between(0, 9);
const WITH: Optional<String> = Optional::new("with", "option-with").suggesting(choosing::suggest);

const CAST: Command = Command {
    path: "cast",
    params: &[SPELL.0, WHO.described("option-targets").0, LEVEL.0, WITH.0, AS.0, ANYWAY.0],
    examples: &[
        "/cast fireball who:goblins",
        "/cast cure wounds who:Mira level:2",
        "/cast hex who:Goblin 1 with:wis",
    ],
    run: cast,
};

/// One casting, before it has targets.
struct Casting {
    caster: Caster,
    named: Named,
    level: u8,
    payment: Payment,
    used: Use,
    /// A second target has been asked for.
    wants_twin: bool,
    /// It has been asked for, and the spell can have it.
    is_twinned: bool,
}

fn cast(cx: &mut Context, args: &Args) -> CommandResult {
    let actor = actions::actors(cx, args)?.swap_remove(0);
    let caster = Caster::of(cx, actor.id)?;
    let handle = cx.handle(actor.id)?;
    cx.call = Some(cx.call_with(AS.0.name, handle));
    if args.required(&SPELL).trim().is_empty() {
        return asking::spell(cx, &caster);
    }
    if let Some(call) = as_feature(cx, &caster, args)? {
        return call.run(&FEATURES, cx);
    }
    if let Some(earlier) = answering::before_last_spell(cx, &caster, args.required(&SPELL).trim())?
    {
        let (casting, who) = prepare(cx, earlier, args)?;
        let aimed_at = casting.targets(cx, who.as_deref())?.unwrap_or_default();
        if let Some(reply) = answering::to_last_spell(cx, &casting, &aimed_at)? {
            return Ok(reply.into());
        }
    }
    let (mut casting, who) = prepare(cx, caster, args)?;
    let spell = casting.used.activity.clone();
    let title = title(actor.label(), &casting.used);

    let targets = casting.targets(cx, who.as_deref())?;
    let aimed_at = targets.as_deref().unwrap_or_default();
    if !args.flag(&ANYWAY) {
        casting.check_able(cx, aimed_at)?;
    }
    if spell.answers == Some(Occasion::Hitting) {
        return answering::after_hit(cx, casting);
    }
    if spell.timing == Timing::Reaction
        && let Some(reply) = answering::to_last_spell(cx, &casting, aimed_at)?
    {
        return Ok(reply.into());
    }
    if let Some(reply) = answering::to_last_hit(cx, &casting)? {
        return Ok(reply.into());
    }

    let suited = choosing::for_targets(cx, &spell, aimed_at)?;
    let lacks_choice = casting.used.choice.is_none()
        && !spell.choices.is_empty()
        && !choosing::is_optional(&spell);
    if lacks_choice && (targets.is_some() || !choosing::follows_targets(&spell)) {
        match &suited.choices[..] {
            [only] if spell.chosen_type().is_none() => casting.named.choice = Some(only.clone()),
            _ => return asking::choice(cx, &casting, &suited, title),
        }
        casting.fill_in()?;
    }
    let Some(targets) = targets else { return asking::targets(cx, &casting, title) };
    check_limits(cx, args, &casting, &suited, &targets)?;
    if cx.is_press() && args.get(&LEVEL).is_none() && who.is_none() && casting.could_be_higher() {
        return asking::level(cx, &casting, title);
    }
    casting.pay_for_twin(targets.len())?;
    resolve(cx, casting, who.as_deref().unwrap_or_default(), targets)
}

/// With the text that names its targets.
fn prepare(
    cx: &mut Context,
    caster: Caster,
    args: &Args,
) -> Result<(Casting, Option<String>), Stop> {
    let (named, who) = read(cx, &caster, args)?;
    let asked = args.get(&LEVEL).and_then(|it| it.try_into().ok());
    let (level, payment) = payment::of(cx, &caster, &named, asked)?;
    let wants_twin = caster.creature.conditions.has(SECOND_TARGET)
        || args.get(&WITH).is_some_and(|with| twinning::is_named(&caster, &with));
    let used = Use::default();
    let mut casting =
        Casting { caster, named, level, payment, used, wants_twin, is_twinned: false };
    casting.fill_in()?;
    Ok((casting, who))
}

/// `/act` with the feature that stands for the spell, unless a ritual is asked for, or a slot that
/// the feature does not take.
fn as_feature(cx: &mut Context, caster: &Caster, args: &Args) -> Result<Option<Call>, Stop> {
    let mut features: Vec<_> =
        caster.profile.activities().iter().filter(|it| it.stands_for().is_some()).collect();
    if let Some(level) = args.get(&LEVEL) {
        let slots = caster.slots().into_iter().filter(|it| i64::from(it.level) == level);
        let costs: Vec<_> = slots.map(|it| it.cost()).collect();
        features.retain(|it| it.costs.iter().any(|cost| costs.contains(cost)));
    }
    if features.is_empty() {
        return Ok(None);
    }
    let named = reading::read(cx, caster, &args.required(&SPELL))?;
    features.retain(|it| it.stands_for() == Some(&named.name));
    let paid = features.iter().find(|it| caster.afford(&[it]).is_ok());
    let Some(feature) = paid.or(features.first()) else { return Ok(None) };
    let rest = args.get(&WITH).or(named.choice).unwrap_or(named.rest);
    let picked = choice::read(caster.spellbook.edition, feature, &rest).map(|(picked, _)| picked);
    if named.is_ritual || picked.is_none() && !rest.is_empty() {
        return Ok(None);
    }
    let what = format!("{} {}", feature.name, picked.unwrap_or_default());
    Ok(Some(Call::new("act").with("what", what.trim()).with(AS.0.name, cx.handle(caster.id)?)))
}

fn resolve(
    cx: &mut Context,
    casting: Casting,
    who: &str,
    targets: Vec<CreatureId>,
) -> CommandResult {
    let spell = casting.used.activity.clone();
    let caster = casting.caster.id;
    let title = title(cx.label(caster)?, &casting.used);
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Spell), title);
    resolving.set_actor(cx, caster)?;
    resolving.set_reason(Some(spell.name.clone()));
    actions::reveal(cx, caster)?;
    let is_free = spell.level == Some(0) || spell.repeats;
    if is_free && spell.first_attack().is_some() && !targets.is_empty() {
        resolving.record.repeat = Some(repeat(cx, &casting.named, &targets)?.id());
    }
    resolving.record.notes = casting.notes().into_iter().map(Line::aside).collect();
    let could_be_ritual = spell.is_ritual && matches!(casting.payment, Payment::Slot(_));
    let targets = match spell.rays {
        Some(rays) if !targets.is_empty() => actions::spread(cx, who, &targets, rays as usize)?,
        _ => targets,
    };
    let other_features = casting.other_features(cx);
    resolving.add(cx, Use { targets, ..casting.used })?;
    let mut reply = resolving.post(cx)?;
    reply.buttons.splice(..0, other_features);
    if could_be_ritual && cx.fight()?.is_none() {
        let call = cx.call_with(WITH.0.name, payment::RITUAL).without(LEVEL.0.name);
        reply.buttons.insert(0, offers::button(cx.instead(), call, msg!("button-ritual")));
    }
    Ok(reply.into())
}

/// `✨ Mira · Hex: Wisdom (3)`
fn title(caster: Text, used: &Use) -> Text {
    let mut title = Text::from("✨ ").then(caster).then(" · ");
    title.push(display::action(&used.activity.name));
    title.push_after(": ", used.choice.as_deref().map(choice::label));
    title.push_after(" ", used.upcast.map(|level| format!("({level})")));
    title
}

/// Of its number of targets, of what was chosen, and of how often a zone strikes.
fn check_limits(
    cx: &mut Context,
    args: &Args,
    casting: &Casting,
    spell: &Activity,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let name = display::action(&spell.name);
    if let Some(most) = spell.most_targets().filter(|&most| targets.len() > most as usize) {
        let cause = msg!("spell-too-many", name = name, most = most);
        return Err(Reply::private(cause).buttons(casting.twin_button(cx, targets.len())).into());
    }
    if let Some(feature) = casting.feature().filter(|it| it.is_on_self())
        && targets.iter().any(|it| *it != casting.caster.id)
    {
        return refuse(msg!("spell-feature-self", name = display::action(&feature.name)));
    }
    let picked = casting.used.choice.as_deref();
    if let Some(least) = picked.and_then(|it| spell.level_of_choice(it))
        && casting.level < least
    {
        let name = Text::join([name, picked.map(choice::label).into()], ": ");
        let cause = msg!("spell-level-too-low", name = name, level = least);
        return Err(Reply::private(cause)
            .buttons(casting.caster.no_slot(cx, least).buttons)
            .into());
    }
    if spell.counts_strikes() && casting.used.is_ongoing && !args.flag(&ANYWAY) {
        for &id in targets {
            if zones::has_struck(cx, spell, id)? {
                return Err(actions::anyway(cx, msg!("zone-once", name = name))?.into());
            }
        }
    }
    let edition = casting.caster.spellbook.edition;
    if picked.is_some_and(|it| choice::is_barred(edition, spell, it)) && !args.flag(&ANYWAY) {
        let reason = msg!("spell-form-barred", name = name, limits = card::limits_of_form(spell));
        return Err(actions::anyway(cx, reason)?.into());
    }
    if picked.is_some_and(|it| !choice::is_allowed(edition, spell, it)) && !args.flag(&ANYWAY) {
        let reason = msg!("act-too-strong", name = name, most = spell.challenge.clone());
        return Err(actions::anyway(cx, reason)?.into());
    }
    Ok(())
}

/// The spell, and the targets that `who` or the rest of the text names.
fn read(cx: &mut Context, caster: &Caster, args: &Args) -> Result<(Named, Option<String>), Stop> {
    let typed = args.required(&SPELL);
    let mut named = reading::read(cx, caster, &typed)?;
    let mut who = args.get(&WHO);
    let takes_keywords = named.saved.as_ref().is_some_and(|saved| saved.parts()[0].has_d20())
        || named.spell.as_ref().is_some_and(|spell| spell.activity().first_attack().is_some());
    if who.is_none() && !named.rest.is_empty() {
        let text = format!(" {}", named.rest);
        let is_start = |_: &mut Context, start: &str| Ok(start.is_empty() || takes_keywords);
        if let Some((keywords, targets)) = who::split_off(cx, &text, is_start)? {
            named.rest = keywords.to_owned();
            cx.call = Some(cx.call_with(SPELL.0.name, named.text()).with(WHO.0.name, targets));
            who = Some(targets.to_owned());
        }
    }
    if !named.rest.is_empty() && !takes_keywords {
        let cause = msg!("attack-leftover", word = display::quote(&named.rest));
        return Err(Reply::private(cause).buttons(reading::respelt(cx, caster, &typed)?).into());
    }
    numbers::refuse_bare_number(cx, &named)?;
    if let Some(with) = args.get(&WITH)
        && !twinning::is_named(caster, &with)
    {
        choosing::take_from_option(cx, caster, &mut named, &with)?;
    }
    Ok((named, who))
}

impl Casting {
    /// Works out its use, for what has been chosen so far.
    fn fill_in(&mut self) -> Result<(), Stop> {
        let Self { caster, named, level, payment, .. } = self;
        let picked = named.choice.as_deref();
        let mut used = match (&named.spell, &*payment) {
            (_, Payment::Ongoing(spell)) => caster.again(spell, picked)?,
            (Some(spell), _) => caster.casting(spell, *level, picked)?,
            (None, _) => {
                let name = named.name.clone();
                let own = Activity { name, level: Some(0), ..Activity::default() };
                Use::new(caster.id, own.into(), Vec::new())
            }
        };
        if used.activity.has_tag(tags::NEW_CHOICE) {
            used.choice.clone_from(&named.choice);
        }
        if named.saved.is_some() || !named.rest.is_empty() {
            let mut spell = Activity::clone(&used.activity);
            if let Some(saved) = &named.saved {
                spell = numbers::with_saved(spell, saved, &caster.profile)?;
            }
            used.activity = numbers::with_keywords(spell, &named.rest)?.into();
        }
        match payment {
            Payment::Slot(slots) => used.costs.push(slots.cost()),
            Payment::Free(cast) => cast.pay_for(&mut used),
            Payment::Nothing | Payment::Ritual | Payment::Ongoing(_) => {}
        }
        if let Some(variant) = payment::variant(caster, named) {
            used.activity = variant.casting(&used.activity).into();
            // A legendary action that casts with a slot costs both.
            if variant.timing == Timing::Legendary {
                let spent = |name: String| msg!("attack-spent", name = display::action(&name));
                used.costs.extend(caster.afford(&[variant]).map_err(spent)?);
                used.takes = Some(variant.timing);
            }
        }
        self.used = used;
        self.allow_second_target();
        Ok(())
    }

    /// What goes on by itself, as a wall of fire does, takes no action of its caster's.
    fn check_able(&self, cx: &mut Context, targets: &[CreatureId]) -> Result<(), Stop> {
        let spell = &self.used.activity;
        if !self.used.is_ongoing {
            return actions::check_able(cx, self.caster.id, spell, targets);
        }
        let Some(timing) = self.used.timings().next() else { return Ok(()) };
        let action = Activity { level: None, timing, ..Activity::clone(spell) };
        actions::check_able(cx, self.caster.id, &action, targets)
    }

    /// `None` if they have to be asked for.
    fn targets(
        &self,
        cx: &mut Context,
        who: Option<&str>,
    ) -> Result<Option<Vec<CreatureId>>, Stop> {
        let spell = &self.used.activity;
        let needs_nobody = spell.has_tag(tags::TARGETS_OPTIONAL) || spell.strikes_only_later();
        Ok(match (who, &self.used.choice) {
            _ if spell.is_on_self() => Some(vec![self.caster.id]),
            _ if spell.answers == Some(Occasion::Hitting) => Some(Vec::new()),
            (Some(who), _) if means_none(who) && spell.repeats => Some(Vec::new()),
            (Some(who), _) => Some(actions::targets(cx, who)?),
            (None, Some(named)) if spell.dispels() => {
                dispelling::holder_of(cx, named)?.map(|holder| vec![holder])
            }
            (None, _) if self.feature().is_some_and(Activity::is_on_self) => {
                Some(vec![self.caster.id])
            }
            (None, _) if needs_nobody && !self.used.is_ongoing => Some(Vec::new()),
            (None, _) => (!spell.affects_targets()).then(Vec::new),
        })
    }

    /// Whether a higher slot is left, and would make a difference.
    fn could_be_higher(&self) -> bool {
        let Some(page) = &self.named.spell else { return false };
        let Some(&highest) = self.caster.levels_left(self.level + 1).last() else { return false };
        let at = |level| self.caster.casting(page, level, self.used.choice.as_deref()).ok();
        let differs = at(highest).map(|it| it.activity) != at(self.level).map(|it| it.activity);
        matches!(self.payment, Payment::Slot(_)) && (differs || page.activity().summons())
    }

    /// The character's feature that casts it.
    fn feature(&self) -> Option<&Activity> {
        let Payment::Free(cast) = &self.payment else { return None };
        let feature = self.caster.profile.activity(cast.feature.as_ref()?)?;
        (!self.caster.id.is_monster()).then_some(feature)
    }

    /// In place of this casting, the same with a feature that may have been meant: one for spells
    /// that the sheet does not record, or one that changes the spell.
    fn other_features(&self, cx: &Context) -> Vec<Button> {
        let Self { caster, named, .. } = self;
        let Some(page) = &named.spell else { return Vec::new() };
        if named.feature.is_some() || self.used.is_ongoing {
            return Vec::new();
        }
        let mut free = caster.free_casts(page);
        free.retain(|it| !it.is_usual && it.costs.is_some() && it.level == self.level);
        let is_meant = |feature: &Activity| {
            if feature.has_tag(tags::USUAL_COST) {
                return feature.casts.iter().any(|it| it.spell == named.name);
            }
            matches!(self.payment, Payment::Slot(_))
                && free.iter().any(|it| it.feature.as_ref() == Some(&feature.name))
                && feature.has_tag(tags::PREPARED)
        };
        let mut buttons = Vec::new();
        for feature in
            caster.profile.activities().iter().filter(|it| !it.casts.is_empty() && is_meant(it))
        {
            let call = cx.call_with(SPELL.0.name, named.text()).with(WITH.0.name, &feature.name);
            let label = msg!("button-instead", meant = display::action(&feature.name));
            buttons.push(offers::button(cx.instead(), call, label));
        }
        buttons
    }

    /// `as a ritual`, or the feature that casts it.
    fn paid_with(&self) -> Text {
        match &self.payment {
            Payment::Ritual => msg!("spell-as-ritual").into(),
            Payment::Free(cast) => cast.feature.as_deref().map(display::action).into(),
            _ => Text::default(),
        }
    }

    /// For a character of the other edition, whose player may expect other numbers.
    fn other_edition(&self) -> Option<Text> {
        let own = self.caster.profile.edition;
        let cast = self.named.spell.as_ref()?;
        let table = cast.edition()?;
        let is_character = self.caster.profile.level.is_some();
        if !is_character || own == self.caster.spellbook.edition || self.used.is_ongoing {
            return None;
        }
        let differs = book::spell(own, cast.name())? != cast;
        differs.then(|| msg!("spell-differs", table = table.year(), own = own.year()).into())
    }

    /// What stands under its message.
    fn notes(&self) -> Vec<Text> {
        let spell = &self.used.activity;
        let mut notes = Vec::new();
        if !self.caster.id.is_monster() {
            notes.push(self.paid_with());
            notes.extend(self.other_edition());
            notes.extend(self.twin_note());
            let variant = payment::variant(&self.caster, &self.named);
            notes.extend(variant.map(|it| display::action(&it.name)));
            for step in self.feature().iter().flat_map(|it| &it.steps) {
                if let Step::Remind(note) | Step::Leave(note) = step {
                    notes.push(Text::from("📌 ").then(events::note(note)));
                }
            }
            if let Some(dc) = self.caster.profile.spell_dc
                && !spell.affects_targets()
                && !spell.summons()
            {
                notes.push(msg!("resolution-dc", dc = i64::from(dc)).into());
            }
            if choosing::is_optional(spell) && self.used.choice.is_none() && !self.used.is_ongoing {
                notes.push(choosing::hint(spell));
            }
        }
        if spell.strikes_only_later() && !self.used.is_ongoing {
            notes.push(
                if spell.is_zone {
                    msg!("spell-strikes-on-turns")
                } else {
                    msg!("spell-strikes-later")
                }
                .into(),
            );
        }
        if let Some(page) = &self.named.spell
            && page.activity().steps.is_empty()
        {
            notes.extend(card::purpose_of(page).map(|purpose| Text::from("📌 ").then(purpose)));
        }
        notes.extend(numbers::limits_of_saved(&self.named, &self.used).into_iter().map(Text::from));
        notes.retain(|note| !note.is_empty());
        notes
    }
}

/// The same spell on the same targets, with no slot named.
fn repeat(cx: &mut Context, named: &Named, targets: &[CreatureId]) -> Result<Offer, NotLoaded> {
    let handles = targets.iter().map(|&id| cx.handle(id)).collect::<Result<Vec<_>, _>>()?;
    let call = cx.call_with(WHO.0.name, handles.join(",")).with(SPELL.0.name, named.text());
    Ok(Offer { guard: cx.guard()?, call: call.without(LEVEL.0.name).without(WITH.0.name) })
}
