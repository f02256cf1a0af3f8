//! A monster's sheet as lines for a phone. It is all the GM's, so send it privately.

use crate::health::DamageType;
use crate::i18n::{Message, Text, msg};
use crate::reply::Line;
use crate::rules::action::{
    Action, Defense, GivenCondition, Harm, Movement, Rider, Save, Timing, Traits, When,
};
use crate::rules::edition::Edition;
use crate::rules::format::Word;
use crate::rules::model::{Activity, Automation, Note, Step};
use crate::rules::monsters;
use crate::rules::names::{self, NameKind};
use crate::rules::profile::Profile;
use crate::rules::sheet::{Ability, Sheet, Test};
use crate::rules::terms::{self, CONDITIONS, DAMAGE_TYPES};
use crate::table::display::{self, unslashed};

const PARTIAL: &str = " †";

pub fn lines(sheet: &Sheet) -> Vec<Line> {
    let numbers = numbers(sheet).into_iter().chain(defenses(sheet));
    let outdated = is_outdated(sheet).then(|| Line::aside(msg!("statblock-outdated")));
    numbers.map(Line::from).chain(actions(sheet)).chain(outdated).collect()
}

/// For a monster of the SRD whose edition is not the table's.
pub fn other_edition(sheet: &Sheet, table: Edition) -> Option<Line> {
    let note = msg!("monster-other-edition", edition = sheet.edition.year());
    (sheet.edition != table).then(|| Line::aside(note))
}

/// It was read before stat blocks had rules, and has parts that would now get some.
fn is_outdated(sheet: &Sheet) -> bool {
    let has_more = sheet.actions.iter().any(|it| it.partial || !it.riders.is_empty())
        || sheet.traits.features.iter().any(|it| it.name != "Regeneration");
    has_more && sheet.traits.rules.is_empty() && sheet.traits.cr.is_some()
}

/// The names of what is only partly applied.
fn partial_names(sheet: &Sheet) -> Vec<String> {
    if sheet.traits.rules.is_empty() {
        return sheet.actions.iter().filter(|it| it.partial).map(|it| it.name.clone()).collect();
    }
    let entries = monsters::entries(sheet).into_iter();
    let is_action = |name: &str| sheet.actions.iter().any(|action| action.name == name);
    let partial = entries.filter(|it| it.automation == Automation::Partly && is_action(&it.name));
    partial.map(|it| it.name).collect()
}

/// Its traits and actions, under their headings.
pub fn actions(sheet: &Sheet) -> Vec<Line> {
    let profile = Profile::from(sheet.clone());
    let partial = partial_names(sheet);
    let mut lines = Vec::new();
    for (timing, heading) in [
        (Timing::Trait, "statblock-traits"),
        (Timing::Action, "statblock-actions"),
        (Timing::Bonus, "statblock-bonus"),
        (Timing::Reaction, "statblock-reactions"),
        (Timing::Legendary, "statblock-legendary"),
    ] {
        let mut section: Vec<Line> = Vec::new();
        for each in sheet.actions.iter().filter(|action| action.timing == timing) {
            section.extend(action(&profile, each, partial.contains(&each.name)));
        }
        let mut by_name = Text::default();
        for feature in sheet.traits.features.iter().filter(|feature| feature.timing == timing) {
            let title = titled(&feature.name, uses(feature.recharge, feature.per_day, false));
            let words = own_words(&profile, &feature.name);
            if words.is_empty() {
                by_name.push_after(", ", title);
            } else {
                let title = Text::from("• ").then(title);
                let whole = msg!("status-line", name = title.clone(), state = words);
                section.push(Line::with_brief(whole, title));
            }
        }
        section.extend((!by_name.is_empty()).then(|| Text::from("• ").then(by_name).into()));
        if !section.is_empty() {
            let per_round = match (timing, sheet.traits.legendary_uses) {
                (Timing::Legendary, Some(count)) => {
                    Some(msg!("statblock-per-round", count = count))
                }
                _ => None,
            };
            let in_lair = per_round.as_ref().and(sheet.traits.legendary_lair_uses);
            let in_lair = in_lair.map(|count| msg!("statblock-in-lair", count = count));
            lines.push(Line::aside(Text::join(
                [Message::new(heading)].into_iter().chain(per_round).chain(in_lair),
                " · ",
            )));
            lines.append(&mut section);
        }
    }
    if !partial.is_empty() {
        let has_rules = !sheet.traits.rules.is_empty();
        let key = if has_rules { "statblock-partly" } else { "statblock-partial" };
        lines.push(Line::aside(Message::new(key)));
    }
    lines
}

/// `+7 to hit, 2d6+4 slashing`, `Con DC 14, 12d6 poison, half on a save`, or `2× Claw, Bite`.
pub fn summary(action: &Action) -> Text {
    let attack = action.attack.map(to_hit);
    let makes = action.makes.iter().map(|made| match made.count {
        1 => name(&made.name),
        count => Text::from(format!("{count}× ")).then(name(&made.name)),
    });
    let mut text = Text::join(attack.map(Text::from).into_iter().chain(makes), ", ");
    text.push_after(", ", roll(action.save, action.damage.as_deref()));
    text.push_after(", ", Text::join(action.make.names(), ", "));
    text.push_after(", ", action.gives.as_ref().map(GivenCondition::text));
    let choices = Text::join(action.alternatives.iter().map(|other| name(other)), ", ");
    if !choices.is_empty() {
        text.push(Text::from(" (").then(msg!("statblock-choices", list = choices)).then(")"));
    }
    text
}

/// What may follow a hit or a failed save, which the GM applies. Empty if there is nothing.
pub fn riders(action: &Action) -> Text {
    let rider = |rider: &Rider| match rider {
        Rider::Condition(condition) => term(condition),
        Rider::Escape(dc) => msg!("statblock-escape", dc = dc.to_string()).into(),
        Rider::Extra { damage: extra, when: at } => {
            msg!("statblock-extra", damage = damage(extra), when = when(*at)).into()
        }
        Rider::Instead { damage: other, when: at } => {
            msg!("statblock-instead", damage = damage(other), when = when(*at)).into()
        }
        Rider::Save { save, damage, conditions } => {
            let mut text = roll(Some(*save), damage.as_deref());
            text.push_after(" → ", terms(conditions));
            text
        }
    };
    Text::join(action.riders.iter().map(rider), " · ")
}

fn numbers(sheet: &Sheet) -> Vec<Text> {
    let mut title = Text::from("📜 ").then(names::show(NameKind::Monster, &unslashed(&sheet.name)));
    if let Some(rating) = &sheet.traits.cr {
        title.push_after(" · ", msg!("statblock-cr", cr = unslashed(rating)));
    }
    let ac = sheet.ac.map(|ac| Text::from(msg!("statblock-ac", ac = ac.to_string())));
    let hp = msg!("statblock-hp", hp = sheet.max_hp.to_string()).into();
    let initiative = Test::Initiative.name().then(format!(" {:+}", sheet.initiative));
    let mut lines = vec![title, Text::join(ac.into_iter().chain([hp, initiative]), " · ")];
    lines.extend(abilities(sheet));
    lines.extend(kind_and_speed(&sheet.traits));
    let dc = sheet.spell_dc.map(|dc| msg!("statblock-dc", dc = dc.to_string()));
    lines.extend(listed(
        "statblock-spells",
        Text::join(dc.into_iter().chain(sheet.spell_attack.map(to_hit)), ", "),
    ));
    let slots = Text::join(sheet.slots.iter().map(u8::to_string), ", ");
    lines.extend(listed("statblock-slots", slots));
    lines
}

/// The scores, and the saves and skills that differ from their modifiers.
pub fn abilities(sheet: &Sheet) -> Vec<Text> {
    let with_bonus = |label: Text, test| label.then(format!(" {:+}", sheet.bonus(test)));
    let mut lines = Vec::new();
    let score = |&ability: &Ability| {
        ability.short_name().then(format!(
            " {} ({:+})",
            sheet.score(ability),
            sheet.modifier(ability)
        ))
    };
    lines.extend(Ability::ALL.chunks(3).map(|row| Text::join(row.iter().map(score), " ")));

    let mut saves = Text::default();
    let mut skills = Text::default();
    for test in Test::all().filter(|&test| sheet.bonus(test) != sheet.modifier(test.ability())) {
        match test {
            Test::Save(ability) => saves.push_after(", ", with_bonus(ability.short_name(), test)),
            Test::Skill(skill) => skills.push_after(", ", with_bonus(skill.name(), test)),
            Test::Check(_) | Test::Initiative => {}
        }
    }
    lines.extend(listed("statblock-saves", saves));
    lines.extend((!skills.is_empty()).then_some(skills));
    lines
}

fn type_names<'a>(kinds: impl IntoIterator<Item = &'a DamageType>) -> Text {
    terms(kinds.into_iter().map(|kind| &kind.0))
}

/// Those that hold only against some damage, such as that of nonmagical attacks.
pub fn qualified_defenses(sheet: &Sheet, defense: Defense) -> Text {
    let traits = &sheet.traits;
    let mut list = Text::default();
    for limited in traits.limited_defenses.iter().filter(|each| each.defense == defense) {
        let key = match limited.from {
            Harm::Nonmagical => "statblock-from-nonmagical",
            Harm::Unsilvered => "statblock-from-unsilvered",
            Harm::NotAdamantine => "statblock-from-not-adamantine",
            Harm::Spells => "statblock-from-spells",
        };
        let against = match type_names(&limited.against) {
            all if all.is_empty() => msg!("statblock-all-damage").into(),
            against => against,
        };
        list.push_after(" · ", Message::new(key).with("list", against));
    }
    for untracked in traits.untracked_defenses.iter().filter(|each| each.defense == defense) {
        let key = if untracked.nonmagical { "statblock-nonmagical" } else { "statblock-qualified" };
        let against = match terms(&untracked.against) {
            open if open.is_empty() => msg!("statblock-open-type").into(),
            against => against,
        };
        list.push_after(" · ", Message::new(key).with("list", against));
    }
    list
}

pub fn defenses(sheet: &Sheet) -> Vec<Text> {
    let mut lines = Vec::new();
    let traits = &sheet.traits;
    for (defense, key, kinds) in [
        (Defense::Vulnerable, "statblock-vulnerable", &sheet.defenses.vulnerable),
        (Defense::Resist, "statblock-resist", &sheet.defenses.resist),
        (Defense::Immune, "statblock-immune", &sheet.defenses.immune),
    ] {
        let mut list = type_names(kinds);
        if defense == Defense::Immune {
            list.push_after(" · ", terms(&sheet.condition_immunities));
        }
        list.push_after(" · ", qualified_defenses(sheet, defense));
        lines.extend(listed(key, list));
    }
    lines.extend(traits.regeneration.map(|hp| {
        let message = match type_names(&traits.regeneration_stopped_by) {
            none if none.is_empty() => msg!("statblock-regenerates"),
            kinds => msg!("statblock-regenerates-unless", list = kinds),
        };
        message.with("hp", hp.to_string()).into()
    }));
    lines
}

fn action(profile: &Profile, action: &Action, is_partial: bool) -> Vec<Line> {
    let title = titled(&action.name, uses(action.recharge, action.per_day, action.per_rest));
    let title = Text::from("• ").then(title).then(if is_partial { PARTIAL } else { "" });
    let mut state = if action.casts.is_empty() { summary(action) } else { spells(profile, action) };
    if let Some(activity) = profile.activity(&action.name) {
        state.push_after(" · ", distances(activity));
    }
    let whole = msg!("status-line", name = title.clone(), state = state);
    let mut lines = vec![Line::with_brief(whole, title)];
    let riders = riders(action);
    if !riders.is_empty() {
        lines.push(Text::from("↳ ").then(riders).into());
    }
    let words = own_words(profile, &action.name);
    if !words.is_empty() {
        lines.push(Line::with_brief(Text::from("📌 ").then(words), "📌 …"));
    }
    lines
}

/// `reach 5 ft, range 20 ft`, or `cone 15 ft`.
fn distances(activity: &Activity) -> Text {
    let reach = activity.reach.map(|feet| msg!("statblock-reach", feet = feet.to_string()));
    let range = activity.range.map(|feet| msg!("statblock-range", feet = feet.to_string()));
    let mut text = Text::join(reach.into_iter().chain(range), ", ");
    if let Some(area) = &activity.area {
        text.push_after(", ", terms::show(&area.shape).then(" ").then(feet(area.feet)));
    }
    text
}

/// What the parser did not understand of an entry, as its GM wrote it.
fn own_words(profile: &Profile, entry: &str) -> Text {
    let traits = profile.traits().iter().filter(|it| it.name == entry);
    let mut notes: Vec<&Note> = traits.flat_map(|it| &it.left).collect();
    for step in profile.activity(entry).into_iter().flat_map(|it| it.all_steps()) {
        if let Step::Leave(note) = step
            && !notes.contains(&note)
        {
            notes.push(note);
        }
    }
    let own = notes.into_iter().filter_map(|note| match note {
        Note::Own(words) => Some(name(words)),
        Note::Known { .. } => None,
    });
    Text::join(own, " ")
}

/// `large dragon · 5000 XP`, and its speeds.
fn kind_and_speed(traits: &Traits) -> Vec<Text> {
    let words = traits.size.map(|size| size.word()).into_iter();
    let mut kind = Text::join(words.chain(traits.creature_type.as_deref()).map(terms::show), " ");
    if let Some(xp) = traits.xp {
        kind.push_after(" · ", msg!("statblock-xp", xp = xp.to_string()));
    }
    if let Some(xp) = traits.lair_xp {
        kind.push_after(", ", msg!("statblock-in-lair", count = xp.to_string()));
    }
    let mut speeds = Text::from(traits.speed.map(feet));
    for (movement, speed) in &traits.other_speeds {
        let key = match movement {
            Movement::Burrow => "statblock-burrow",
            Movement::Climb => "statblock-climb",
            Movement::Fly => "statblock-fly",
            Movement::Swim => "statblock-swim",
        };
        speeds.push_after(", ", Text::from(Message::new(key)).then(" ").then(feet(*speed)));
    }
    let mut lines = Vec::from_iter((!kind.is_empty()).then_some(kind));
    lines.extend(listed("statblock-speed", speeds));
    lines
}

fn feet(feet: u32) -> Message {
    msg!("statblock-feet", feet = feet.to_string())
}

fn spells(sheet: &Sheet, action: &Action) -> Text {
    let spell = |spell: &String| {
        let level = sheet.traits.spell_levels.get(spell);
        let mut notes = Text::join(level.map(|&level| msg!("statblock-level", level = level)), "");
        notes.push_after(", ", uses(None, sheet.traits.spells_per_day.get(spell).copied(), false));
        titled(spell, notes)
    };
    Text::join(action.casts.iter().map(spell), ", ")
}

fn to_hit(bonus: i32) -> Message {
    msg!("statblock-to-hit", bonus = format!("{bonus:+}"))
}

fn roll(save: Option<Save>, formula: Option<&str>) -> Text {
    let called = save.map(|save| {
        save.ability.short_name().then(" ").then(msg!("statblock-dc", dc = save.dc.to_string()))
    });
    let half = save.filter(|save| save.half).map(|_| msg!("statblock-half").into());
    Text::join([called, formula.map(damage), half].into_iter().flatten(), ", ")
}

/// `2d6+4[slashing]+2d6[poison]` as `2d6+4 slashing + 2d6 poison`, in the reader's language.
fn damage(formula: &str) -> Text {
    let typed = formula.split_terminator(']').map(|piece| {
        let (dice, kind) = piece.split_once('[').unwrap_or((piece, ""));
        let mut text = Text::code(dice.trim_start_matches('+').to_owned());
        if !kind.is_empty() {
            text.push_after(" ", term(kind));
        }
        text
    });
    Text::join(typed, " + ")
}

fn when(when: When) -> Message {
    Message::new(match when {
        When::Advantage => "statblock-when-advantage",
        When::Bloodied => "statblock-when-bloodied",
        When::TargetBloodied => "statblock-when-target-bloodied",
        When::Charge => "statblock-when-charge",
        When::TwoHanded => "statblock-when-two-handed",
        When::Ranged => "statblock-when-ranged",
        When::EachTurn => "statblock-when-each-turn",
        When::Other => "statblock-when-other",
    })
}

fn uses(recharge: Option<u8>, per_day: Option<u8>, per_rest: bool) -> Text {
    let faces = |lowest| if lowest == 6 { "6".to_owned() } else { format!("{lowest}–6") };
    let recharge = recharge.map(|lowest| msg!("statblock-recharge", faces = faces(lowest)));
    let per_day = per_day.map(|count| msg!("statblock-per-day", count = count));
    Text::join(
        [recharge, per_day, per_rest.then(|| msg!("statblock-per-rest"))].into_iter().flatten(),
        ", ",
    )
}

fn titled(title: &str, notes: Text) -> Text {
    if notes.is_empty() { name(title) } else { name(title).then(" (").then(notes).then(")") }
}

fn name(name: &str) -> Text {
    display::action(&unslashed(name))
}

fn listed(key: &'static str, list: Text) -> Option<Text> {
    (!list.is_empty()).then(|| Message::new(key).with("list", list).into())
}

/// A damage type or a condition.
fn term(term: &str) -> Text {
    DAMAGE_TYPES.display(term).or_else(|| CONDITIONS.display(term)).unwrap_or_else(|| name(term))
}

fn terms<'a>(list: impl IntoIterator<Item = &'a String>) -> Text {
    Text::join(list.into_iter().map(|each| term(each)), ", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::i18n::Locale;
    use crate::rules::edition::Edition::Of2024;

    fn drawn(sheet: &Sheet, locale: Locale) -> Vec<String> {
        lines(sheet).iter().map(|line| line.text.plain(locale)).collect()
    }

    #[test]
    fn a_goblin_reads_in_full() {
        let expected = [
            "📜 Goblin Warrior · CR 1⁄4",
            "AC 15 · HP 10 · Initiative +2",
            "Str 8 (-1) Dex 15 (+2) Con 10 (+0)",
            "Int 10 (+0) Wis 8 (-1) Cha 8 (-1)",
            "Stealth +6",
            "small fey · 50 XP",
            "Speed: 30 ft",
            "Actions",
            "• Scimitar: +4 to hit, 1d6+2 slashing · reach 5 ft",
            "↳ plus 1d4 slashing with advantage",
            "• Shortbow: +4 to hit, 1d6+2 piercing · range 80 ft",
            "↳ plus 1d4 piercing with advantage",
            "Bonus actions",
            "• Nimble Escape",
        ];
        assert_eq!(
            drawn(&monsters::find(Of2024, "Goblin Warrior").unwrap(), Locale::ENGLISH),
            expected
        );
    }

    #[test]
    fn every_monster_names_all_that_it_can_do_and_nothing_passes_for_hit_points() {
        let like_hp = regex::Regex::new("[0-9]/[0-9]").unwrap();
        let all = |it| monsters::names_of(it).filter_map(move |name| monsters::find(it, name));
        for sheet in Edition::ALL.into_iter().flat_map(all) {
            let features = sheet.traits.features.iter().map(|feature| &feature.name);
            let names: Vec<_> =
                sheet.actions.iter().map(|action| &action.name).chain(features).collect();
            for locale in Locale::all() {
                let lines = drawn(&sheet, locale);
                let text = lines.join("\n");
                let is_there = |name: &&String| text.contains(&display::action(name).plain(locale));
                assert!(names.iter().all(is_there), "{text}");
                assert!(!like_hp.is_match(&text) && !text.contains(['[', '{']), "{text}");
                assert!(lines[1..4].iter().all(|line| line.chars().count() <= 38), "{text}");
            }
        }
    }
}
