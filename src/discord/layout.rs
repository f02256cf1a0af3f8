//! Fits a reply's lines into one message. Lengths are in code points, as Discord counts them.

use super::markdown;
use crate::i18n::{Locale, Run, Style};
use crate::reply::Line;

pub const MAX_CONTENT: usize = 2000;
const MAX_DESCRIPTION: usize = 4096;
const MAX_ALL_EMBEDS: usize = 6000;
/// Lines are dropped rather than cut shorter than this.
const MIN_CUT: usize = 40;
const ELLIPSIS: &str = "…";

#[derive(Debug, PartialEq, Eq)]
pub enum Layout {
    Content(String),
    /// The descriptions of one or two embeds.
    Embeds(Vec<String>),
}

#[derive(Clone)]
struct Worded {
    runs: Vec<Run>,
    aside: bool,
    markdown: String,
    length: usize,
}

impl Worded {
    fn new(runs: Vec<Run>, aside: bool) -> Self {
        let markdown = markdown::line(&runs, aside);
        Self { runs, aside, length: markdown.chars().count(), markdown }
    }
}

/// A reply's lines, worded in full.
pub struct Lines<'a> {
    lines: &'a [Line],
    locale: Locale,
    worded: Vec<Worded>,
}

impl<'a> Lines<'a> {
    pub fn new(lines: &'a [Line], locale: Locale) -> Self {
        let mut all = Self { lines, locale, worded: Vec::with_capacity(lines.len()) };
        lines.iter().for_each(|line| all.push(line));
        all
    }

    pub fn push(&mut self, line: &Line) {
        self.worded.push(Worded::new(line.text.runs(self.locale), line.aside));
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.worded)
    }

    /// In at most `room` bytes. Lines give way to their brief forms first, and are then cut.
    pub fn fit(self, room: usize) -> Layout {
        let Self { lines, locale, mut worded } = self;
        if let Some(layout) = arrange(&worded, room) {
            return layout;
        }
        let mut briefs: Vec<(usize, usize, Worded)> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let Some(brief) = &line.brief else { continue };
            let brief = Worded::new(brief.runs(locale), line.aside);
            if brief.length < worded[index].length {
                briefs.push((worded[index].length - brief.length, index, brief));
            }
        }
        // The largest saving goes first, and among equals the last line.
        briefs.sort_by_key(|&(saving, index, _)| std::cmp::Reverse((saving, index)));
        for (_, index, brief) in briefs {
            worded[index] = brief;
            if let Some(layout) = arrange(&worded, room) {
                return layout;
            }
        }
        cut(&worded, room)
    }
}

fn bytes(lines: &[Worded]) -> usize {
    lines.iter().map(|line| line.markdown.len() + 1).sum()
}

fn arrange(lines: &[Worded], room: usize) -> Option<Layout> {
    if bytes(lines) > room {
        return None;
    }
    let whole = length(lines);
    if whole <= MAX_CONTENT {
        return Some(Layout::Content(join(lines)));
    }
    if whole <= MAX_DESCRIPTION {
        return Some(Layout::Embeds(vec![join(lines)]));
    }
    // The line break between two embeds is not sent.
    if whole - 1 > MAX_ALL_EMBEDS {
        return None;
    }
    let halves = (1..lines.len()).rev().map(|at| lines.split_at(at));
    let (first, second) = halves.into_iter().find(|(first, _)| length(first) <= MAX_DESCRIPTION)?;
    (length(second) <= MAX_DESCRIPTION).then(|| {
        let parts = [join(first), join(second)];
        Layout::Embeds(parts.into_iter().filter(|part| !part.trim().is_empty()).collect())
    })
}

fn length(lines: &[Worded]) -> usize {
    lines
        .iter()
        .filter(|line| line.length > 0)
        .map(|line| line.length + 1)
        .sum::<usize>()
        .saturating_sub(1)
}

fn join(lines: &[Worded]) -> String {
    lines
        .iter()
        .filter(|line| line.length > 0)
        .map(|line| line.markdown.as_str())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Shortens the longest lines ever more, and in the end drops the last ones.
fn cut(lines: &[Worded], room: usize) -> Layout {
    let mut kept = lines.to_vec();
    let mut most = MAX_DESCRIPTION;
    while most >= MIN_CUT {
        for (line, short) in lines.iter().zip(&mut kept).filter(|(line, _)| line.length > most) {
            *short = Worded::new(elide(&line.runs, most), line.aside);
        }
        if let Some(layout) = arrange(&kept, room) {
            return layout;
        }
        most = most * 9 / 10;
    }
    loop {
        kept.truncate(kept.len().saturating_sub(2));
        kept.push(Worded::new(vec![ellipsis()], false));
        if let Some(layout) = arrange(&kept, room) {
            return layout;
        }
    }
}

/// Takes out the middle, since a line starts with a name and ends with a total. Working on runs
/// rather than markdown leaves no style open.
fn elide(runs: &[Run], most: usize) -> Vec<Run> {
    let total: usize = runs.iter().map(|run| run.text.chars().count()).sum();
    if total <= most {
        return runs.to_vec();
    }
    let gap = most / 2..total - most / 2;
    let mut head = Vec::new();
    let mut tail = Vec::new();
    let mut at = 0;
    for run in runs {
        let size = run.text.chars().count();
        let part = |skip, take| {
            let text: String = run.text.chars().skip(skip).take(take).collect();
            // Part of an id would name someone else.
            let whole_if_need_be = run.style != Style::Mention || text == run.text;
            (!text.is_empty() && whole_if_need_be).then_some(Run { style: run.style, text })
        };
        head.extend(part(0, gap.start.saturating_sub(at)));
        tail.extend(part(gap.end.saturating_sub(at), size));
        at += size;
    }
    head.into_iter().chain([ellipsis()]).chain(tail).collect()
}

fn ellipsis() -> Run {
    Run { style: Style::Plain, text: ELLIPSIS.to_owned() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::i18n::Text;

    const ROOM: usize = 8200;

    fn fit(lines: &[Line], locale: Locale) -> Layout {
        Lines::new(lines, locale).fit(ROOM)
    }

    fn line(text: &str, times: usize) -> Line {
        Text::from(text.repeat(times)).into()
    }

    fn lengths(lines: &[Line]) -> Vec<usize> {
        match fit(lines, Locale::ENGLISH) {
            Layout::Content(_) => Vec::new(),
            Layout::Embeds(parts) => parts.iter().map(|part| part.chars().count()).collect(),
        }
    }

    #[test]
    fn length_is_measured_in_code_points_after_escaping() {
        assert_eq!(fit(&[line("🎲", 2000)], Locale::ENGLISH), Layout::Content("🎲".repeat(2000)));
        assert_eq!(lengths(&[line("*", 1001)]), [2002]);
    }

    #[test]
    fn wide_characters_are_cut_by_their_bytes() {
        let lengths = lengths(&vec![line("불", 50); 100]);
        assert!((2000..=ROOM / 3 + 100).contains(&lengths.iter().sum()), "{lengths:?}");
    }

    #[test]
    fn embeds_split_between_lines() {
        assert_eq!(lengths(&[line("a", 2000), line("b", 2000), line("c", 1999)]), [4001, 1999]);
    }

    #[test]
    fn the_largest_saving_is_made_first_and_no_more() {
        let detailed = |size, brief| Line::with_brief("a".repeat(size), brief);
        let lines = [detailed(1500, "one"), detailed(4000, "two"), detailed(1500, "three")];
        let expected = format!("{0}\ntwo\n{0}", "a".repeat(1500));
        assert_eq!(fit(&lines, Locale::ENGLISH), Layout::Embeds(vec![expected]));
    }

    #[test]
    fn a_cut_line_keeps_its_total_and_closes_its_styles() {
        let text = Text::code("9".repeat(9000)).then(" = ").then(Text::styled(Style::Bold, "17"));
        let Layout::Embeds(parts) = fit(&[text.into()], Locale::ENGLISH) else { panic!() };
        assert!(parts[0].contains("9`…`9") && parts[0].ends_with("9` = **17**"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(24))]
        #[test]
        fn anything_fits(
            sizes in prop::collection::vec(prop_oneof![9 => 1..90usize, 1 => 1..5000usize], 1..120),
            letter in prop::sample::select(&["*", "a", "불"][..]),
        ) {
            // Every length of reply is tried, from plain content to far too much.
            for count in [1, 2, 4, 8, 16, 32, sizes.len()] {
                let lines: Vec<Line> = sizes.iter().take(count).map(|&size| line(letter, size)).collect();
                let (parts, most) = match fit(&lines, Locale::ENGLISH) {
                    Layout::Content(content) => (vec![content], 2000),
                    Layout::Embeds(parts) => (parts, 4096),
                };
                prop_assert!(parts.iter().all(|part| (1..=most).contains(&part.chars().count())));
                let whole = parts.concat();
                prop_assert!(whole.contains(letter) && whole.chars().count() <= 6000);
                prop_assert!(whole.len() <= ROOM);
            }
        }
    }
}
