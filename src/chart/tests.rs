use proptest::prelude::*;

use super::bins::Bins;
use super::canvas::{Canvas, HEIGHT, Ink, WIDTH};
use super::plot::{self, BASELINE};
use super::{Chart, ChartError, Series};

fn flat(totals: impl IntoIterator<Item = i64>) -> Series {
    let totals: Vec<i64> = totals.into_iter().collect();
    let bars = totals.iter().map(|&total| (total, 1.0 / totals.len() as f64)).collect();
    Series { label: String::new(), bars }
}

fn of(series: Series) -> Chart {
    Chart { series: vec![series], ..Chart::default() }
}

fn bins(chart: &Chart) -> Bins {
    Bins::new(chart, &chart.series, 120).unwrap()
}

/// How many separate stretches of this ink cross the foot of the plot.
fn stretches(chart: &Chart, ink: Ink) -> usize {
    let row = plot::draw(chart).unwrap().row_has(BASELINE - 12, ink);
    row.windows(2).filter(|pair| pair == &[false, true]).count()
}

#[test]
fn the_file_is_a_png_of_the_stated_size() {
    let file = of(flat(1..=6)).png().unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (WIDTH as u32, HEIGHT as u32));
}

#[test]
fn nothing_to_draw_is_an_error() {
    for chart in [Chart::default(), of(Series::default())] {
        assert!(matches!(chart.png(), Err(ChartError::Empty)));
        assert_eq!(chart.histogram(), "");
    }
}

#[test]
fn bars_that_meet_the_target_are_bright() {
    for (target, met) in
        [(16..=i64::MAX, 5), (i64::MIN..=3, 3), (7..=7, 1), (21..=i64::MAX, 0), (0..=i64::MAX, 20)]
    {
        let chart = Chart { highlight: Some(target), ..of(flat(1..=20)) };
        assert_eq!(stretches(&chart, Ink::Blue), met);
        assert_eq!(stretches(&chart, Ink::DimBlue), 20 - met);
    }
}

#[test]
fn sparse_totals_get_a_bar_each() {
    let chart = Chart { highlight: Some(2500..=i64::MAX), ..of(flat((1..=6).map(|n| n * 1000))) };
    assert_eq!((stretches(&chart, Ink::DimBlue), stretches(&chart, Ink::Blue)), (2, 4));
}

#[test]
fn a_pattern_in_the_totals_makes_no_ripples() {
    for (period, run) in [(7, 3), (3, 2), (13, 1), (11, 6), (1, 1)] {
        let totals = (0..300).flat_map(|n| (0..run).map(move |extra| n * period + extra));
        let heights = bins(&of(flat(totals))).heights.remove(0);
        let whole_bars = &heights[..heights.len() - 1];
        assert!(whole_bars.iter().all(|bar| (bar - heights[0]).abs() < 1e-12), "{period}");
    }
}

#[test]
fn a_wide_range_is_gathered_into_round_bars() {
    let bins = bins(&of(flat(1..=30_000)));
    assert_eq!((bins.width, bins.len()), (500, 60));
    assert!(bins.heights[0].iter().all(|bar| (bar * 60.0 - 1.0).abs() < 1e-9));
}

#[test]
fn clusters_far_apart_stay_whole() {
    for (apart, size) in [(1000, 4), (999, 6), (333, 8)] {
        let totals = (1..=6).flat_map(|n| (0..size).map(move |extra| n * apart + extra));
        let heights = bins(&of(flat(totals))).heights.remove(0);
        assert_eq!(heights.iter().filter(|bar| **bar > 0.0).count(), 6, "{apart}");
    }
}

#[test]
fn thin_tails_are_left_out_unless_the_marker_is_there() {
    let bars = (1..=200).map(|total| (total, 0.5_f64.powi(total as i32))).collect();
    let chart = of(Series { label: String::new(), bars });
    assert_eq!(bins(&chart).last, 11);
    let marked = Chart { marker: Some(90), ..chart };
    assert_eq!(bins(&marked).last, 90);
    assert_eq!(stretches(&marked, Ink::Bright), 1);
}

#[test]
fn labels_are_shortened_to_what_fits_and_what_the_font_has() {
    let canvas = Canvas::new().unwrap();
    assert_eq!(canvas.fit("2d6[화염]+1d4[épée]", 700), "2d6[…]+1d4[épée]");
    let long = canvas.fit(&"1d6+".repeat(250), 300);
    assert!(long.starts_with("1d6+1d6") && long.ends_with('…') && canvas.measure(&long) <= 300);
}

#[test]
fn the_histogram_marks_the_target_and_never_rounds_to_nothing() {
    let bars = vec![(-1, 0.25), (0, 0.749_99), (2, 0.000_01)];
    let chart = Chart {
        highlight: Some(0..=i64::MAX),
        decimal_comma: true,
        ..of(Series { label: String::new(), bars })
    };
    let lines = [
        format!("-1  25,00%   {}▍", "█".repeat(13)),
        format!(" 0  75,00% ✓ {}", "█".repeat(40)),
        " 1         ✓".to_owned(),
        " 2  <0,01% ✓".to_owned(),
    ];
    assert_eq!(chart.histogram().lines().collect::<Vec<_>>(), lines);
}

fn total() -> impl Strategy<Value = i64> {
    prop_oneof![4 => -300..300_i64, 1 => any::<i64>(), 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
}

fn series() -> impl Strategy<Value = Series> {
    (proptest::collection::btree_set(total(), 1..6), ".{0,60}")
        .prop_map(|(totals, label)| Series { label, ..flat(totals) })
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn any_chart_is_drawn_with_all_of_its_probability(
        series in proptest::collection::vec(series(), 1..=2),
        target in proptest::option::of((total(), total())),
        marker in proptest::option::of(total()),
    ) {
        let highlight = target.map(|(from, to)| from..=to);
        let chart = Chart { series, highlight, marker, decimal_comma: false };
        prop_assert!(plot::draw(&chart).is_ok());
        prop_assert!((1..=41).contains(&chart.histogram().lines().count()));
        for heights in bins(&chart).heights {
            prop_assert!(heights.len() <= 120);
            prop_assert!((heights.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
}
