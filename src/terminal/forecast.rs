//! `hitdice forecast`, which plays characters' files against SRD monsters and touches no database.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Screen;
use super::output::{Error, Format, print, refuse};
use super::sheet::{read_bytes, srd_monster};
use crate::i18n::{Message, Text, msg};
use crate::rules::book::Spellbook;
use crate::rules::edition::Edition;
use crate::rules::encounter::{self, Budget, List};
use crate::rules::fight::MAX_COMBATANTS;
use crate::rules::forecast::{Forecast, Forecaster, Range, Scenario, Tactic, Tally};
use crate::rules::sheet::Sheet;
use crate::rules::terms::excerpt;
use crate::rules::{import, monsters};
use crate::table::view::forecast::{self as view, Cast};

pub struct ForecastRequest {
    pub party: Vec<PathBuf>,
    pub against: String,
    pub fights: u32,
    pub seed: u64,
    pub edition: Edition,
    pub format: Format,
}

pub fn forecast(asked: &ForecastRequest, screen: Screen) -> Result<(), Error> {
    let mut scenario = Scenario::new(Spellbook::of(asked.edition));
    for path in &asked.party {
        let imported = import::read(&read_bytes(path)?).map_err(|cause| {
            refuse(screen.say(Text::from(format!("{}: ", path.display())).then(cause)))
        })?;
        scenario.add_character(imported.sheet.into());
    }
    let xp = add_foes(&mut scenario, &asked.against).map_err(|cause| refuse(screen.say(cause)))?;
    let mut forecaster = Forecaster::new(&scenario, asked.seed)
        .map_err(|lack| refuse(screen.say(view::lack(lack))))?;
    forecaster.play(asked.fights.max(Tactic::ALL.len() as u32));
    let forecast = forecaster.forecast();
    let characters = scenario.entrants.iter().filter(|it| !it.is_foe);
    let budget = Budget::of(characters.filter_map(|it| it.profile.level));
    let cast = Cast { scenario, ..Cast::default() };
    if asked.format == Format::Json {
        let mut object = describe(&cast, forecast, screen);
        object["xp"] = json!(xp);
        object["budget"] = json!(budget);
        object["difficulty"] = json!(budget.difficulty(xp));
        return print(object);
    }
    let Budget { low, moderate, high } = budget;
    let mut lines = vec![
        msg!("encounter-heading", name = msg!("encounter-title"), xp = xp).into(),
        msg!("encounter-budget", low = low, moderate = moderate, high = high).into(),
    ];
    if asked.edition == Edition::Of2014 {
        lines.push(msg!("encounter-of-2024").into());
    }
    lines.extend(view::lines(&cast, forecast, true));
    print(screen.lines(&lines, &[]))?;
    print(view::shares(forecast).as_text().trim_end())
}

/// Adds the monsters that a typed list names, and returns their XP.
fn add_foes(scenario: &mut Scenario, typed: &str) -> Result<u64, Message> {
    let list = List::read(typed, &[])?;
    if scenario.entrants.len() + list.count() > MAX_COMBATANTS {
        return Err(msg!("combat-full", most = MAX_COMBATANTS));
    }
    let mut xp = 0;
    for item in list.items() {
        let sheet = stat_block(scenario.spellbook.edition, &item.name)?;
        let each = encounter::worth(&sheet, item.placing.is_in_lair).unwrap_or_default();
        xp += u64::from(each) * item.count as u64;
        scenario.add_foes(&sheet.into(), item.count, item.placing.is_in_lair);
    }
    Ok(xp)
}

/// By its name in English or French, or by a part of its name that fits no other.
fn stat_block(edition: Edition, typed: &str) -> Result<Sheet, Message> {
    let name = encounter::singular(typed, monsters::names().map(|name| name as &str));
    match &monsters::candidates(edition, &name, &[])[..] {
        [] | [_] => srd_monster(edition, &name),
        several => {
            let names = Text::join(several.iter().map(ToString::to_string), ", ");
            Err(msg!("forecast-which", typed = excerpt(typed), names = names))
        }
    }
}

fn describe(cast: &Cast, forecast: &Forecast, screen: Screen) -> Value {
    let rounded = |figure: f64| (figure * 10_000.0).round() / 10_000.0;
    let range = |Range { low, high }| json!({ "low": rounded(low), "high": rounded(high) });
    let name = |id| cast.scenario.entrants.iter().find(|it| it.id == id).map(|it| &it.profile.name);
    let tactic = |it: &Tally| {
        json!({
            "name": it.tactic.key(),
            "fights": it.fights,
            "win": rounded(it.win()),
            "any_down": rounded(it.any_down()),
            "any_dead": rounded(it.any_dead()),
            "rounds": rounded(it.mean_rounds()),
            "cut_off": it.cut_off,
        })
    };
    let mut by_side: Vec<_> = forecast.left_out.iter().collect();
    by_side.sort_by_key(|it| !it.is_foe);
    let mut left_out = Vec::new();
    for name in by_side.into_iter().flat_map(|it| &it.names) {
        if !left_out.contains(&name) {
            left_out.push(name);
        }
    }
    let at_risk = forecast.most_at_risk();
    let worst = forecast.worst_action().map(|(it, drops)| {
        json!({ "name": it.action, "by": name(it.by), "target": name(it.victim), "drops": range(drops) })
    });
    let no_sheet = cast.labels_of(|it| !it.has_sheet());
    json!({
        "fights": forecast.fights(),
        "tactics": forecast.tallies.iter().map(tactic).collect::<Vec<_>>(),
        "most_at_risk": at_risk.map(|(id, drops)| json!({ "name": name(id), "drops": range(drops) })),
        "worst_action": worst,
        "left_out": left_out,
        "no_sheet": no_sheet.iter().map(|it| it.plain(screen.locale)).collect::<Vec<_>>(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::i18n::Locale;

    #[test]
    fn a_list_is_read_as_the_table_reads_it() {
        let mut scenario = Scenario::default();
        assert_eq!(add_foes(&mut scenario, "troll, 2 ogres, deux loups"), Ok(2_800));
        assert_eq!(scenario.entrants.len(), 5);
        let refusal = add_foes(&mut scenario, "2 sphinxes").unwrap_err().plain(Locale::ENGLISH);
        assert!(refusal.contains("Sphinx of Lore"), "{refusal}");
    }
}
