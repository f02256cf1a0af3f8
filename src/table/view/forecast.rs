//! How a forecast reads, and its chart. It is for a GM's eyes.

use super::chance::chart_fault;
use super::status;
use crate::chart::Shares;
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::reply::{File, Line};
use crate::rules::forecast::{Entrant, Forecast, Lack, MAX_ROUNDS, Range, Scenario, Tactic, Tally};
use crate::rules::names::{self, NameKind};
use crate::table::display;
use crate::table::display::remarked;

/// Of what was left out, a message names so many for one creature, and so many creatures.
const MAX_NAMES: usize = 4;
const MAX_CREATURES: usize = 6;

/// A scenario with the names of its characters. A monster goes by its sheet's.
#[derive(Default)]
pub struct Cast {
    pub scenario: Scenario,
    pub labels: Vec<(CreatureId, Text)>,
    /// What has turns and is no creature, such as a lair.
    pub markers: Vec<Text>,
}

impl Cast {
    pub fn label(&self, id: CreatureId) -> Text {
        if let Some((_, label)) = self.labels.iter().find(|(it, _)| *it == id) {
            return label.clone();
        }
        let entrant = self.scenario.entrants.iter().find(|it| it.id == id);
        let name = display::unslashed(entrant.map_or("", |it| &it.profile.name));
        if id.is_monster() { names::show(NameKind::Monster, &name) } else { name.into() }
    }

    /// The names of the entrants that are meant, each once.
    pub fn labels_of(&self, is_meant: impl Fn(&Entrant) -> bool) -> Vec<Text> {
        let mut labels = Vec::new();
        for entrant in self.scenario.entrants.iter().filter(|it| is_meant(it)) {
            let label = self.label(entrant.id);
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        labels
    }

    /// Those who take no part, and the casters who are weaker here than at the table.
    pub fn warnings(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let absent = [self.labels_of(|it| !it.has_sheet()), self.markers.clone()].concat();
        if !absent.is_empty() {
            lines.push(msg!("forecast-no-sheet", names = some_of(absent, MAX_CREATURES)).into());
        }
        let silent = self.labels_of(|it| it.has_sheet() && self.scenario.lacks_spells(it));
        if !silent.is_empty() {
            lines.push(msg!("forecast-no-spells", names = some_of(silent, MAX_CREATURES)).into());
        }
        lines
    }
}

pub fn lack(lack: Lack) -> Message {
    match lack {
        Lack::Party => msg!("forecast-no-party"),
        Lack::Foes => msg!("forecast-no-foes"),
    }
}

/// With `is_whole`, nothing that was left out goes unnamed.
pub fn lines(cast: &Cast, forecast: &Forecast, is_whole: bool) -> Vec<Line> {
    let shares = |figure: fn(&Tally) -> f64| percents(forecast.range(figure));
    let mut lines: Vec<Line> = vec![
        msg!("forecast-win", share = shares(Tally::win)).into(),
        msg!("forecast-drop", share = shares(Tally::any_down)).into(),
        msg!("forecast-death", share = shares(Tally::any_dead)).into(),
        rounds(forecast.range(Tally::mean_rounds), cast.scenario.underway.is_some()).into(),
    ];
    if let Some((id, range)) = forecast.most_at_risk() {
        lines.push(msg!("forecast-at-risk", name = cast.label(id), share = percents(range)).into());
    }
    if let Some((blow, range)) = forecast.worst_action() {
        let worst = msg!(
            "forecast-worst",
            action = display::action(&blow.action),
            by = cast.label(blow.by),
            name = cast.label(blow.victim),
            share = percents(range),
        );
        lines.push(worst.into());
    }
    if forecast.cut_off() > 0 {
        lines.push(
            msg!("forecast-cut-off", fights = forecast.cut_off(), rounds = MAX_ROUNDS).into(),
        );
    }
    lines.extend(cast.warnings());
    lines.extend(status::details(msg!("forecast-assumed").into()));
    lines.extend(left_out(cast, forecast, is_whole).and_then(status::details));
    let bars = (1_u32..).zip(&forecast.tallies);
    let bars = bars.map(|(number, it)| Text::from(number).then(" ").then(tactic(it.tactic)));
    let bars = Text::join(bars, " · ");
    lines.push(Line::aside(msg!("forecast-bars", fights = forecast.fights(), bars = bars)));
    lines.push(Line::aside(msg!("forecast-legend")));
    lines
}

pub fn shares(forecast: &Forecast) -> Shares {
    let row = |it: &Tally| {
        let lost = it.fights - it.wins - it.cut_off;
        [it.clean_wins, it.wins - it.clean_wins, lost, it.cut_off].map(|fights| it.share(fights))
    };
    Shares(forecast.tallies.iter().map(row).collect())
}

pub fn chart(forecast: &Forecast) -> Result<File, Text> {
    let chart = shares(forecast);
    let description = msg!("forecast-alt", share = percents(forecast.range(Tally::win))).into();
    Ok(File {
        name: "forecast.png",
        bytes: chart.png().map_err(chart_fault)?,
        as_text: chart.as_text(),
        description,
    })
}

fn tactic(tactic: Tactic) -> Message {
    match tactic {
        Tactic::Spread => msg!("forecast-spread"),
        Tactic::Thrifty => msg!("forecast-thrifty"),
        Tactic::Focus => msg!("forecast-focus"),
        Tactic::Ruthless => msg!("forecast-ruthless"),
    }
}

/// What the forecast could not play. The foes' abilities come first, since those make a fight
/// harder than it is said to be.
fn left_out(cast: &Cast, forecast: &Forecast, is_whole: bool) -> Option<Text> {
    let mut all: Vec<_> = forecast.left_out.iter().collect();
    all.sort_by_key(|it| !it.is_foe);
    let most = |most| if is_whole { usize::MAX } else { most };
    let each = all.iter().map(|it| {
        let names =
            some_of(it.names.iter().map(|name| display::action(name)).collect(), most(MAX_NAMES));
        remarked(cast.label(it.creature), [names])
    });
    let list = some_of(each.collect(), most(MAX_CREATURES));
    (!all.is_empty()).then(|| msg!("forecast-left-out", list = list).into())
}

fn some_of(mut names: Vec<Text>, most: usize) -> Text {
    if names.len() > most {
        let more = names.len() - most;
        names.truncate(most);
        names.push(Text::from("+").then(more));
    }
    Text::join(names, ", ")
}

/// Rounds to a whole percentage, which is 0 or 100 only if it happened in no fight or in all.
fn percent(share: f64) -> f64 {
    let rounded = (share * 100.0).round();
    if 0.0 < share && share < 1.0 { rounded.clamp(1.0, 99.0) } else { rounded }
}

fn percents(Range { low, high }: Range) -> Message {
    if percent(low) == percent(high) {
        return msg!("forecast-alike", value = percent(low));
    }
    msg!("forecast-range", low = percent(low), high = percent(high))
}

fn rounds(Range { low, high }: Range, is_underway: bool) -> Message {
    let tenths = |rounds: f64| (rounds * 10.0).round() / 10.0;
    let mut span = Text::from(tenths(low));
    if tenths(high) > tenths(low) {
        span = span.then("–").then(tenths(high));
    }
    if is_underway {
        msg!("forecast-rounds-left", rounds = span)
    } else {
        msg!("forecast-rounds", rounds = span)
    }
}
