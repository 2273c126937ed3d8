//! Draws nodes and time against solution length, as SVG.

use std::collections::BTreeMap;
use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::comparison::{Named, heading};
use crate::analysis::Summary;

const WIDTH: u32 = 960;
const TITLE_HEIGHT: u32 = 44;
const PANEL_HEIGHT: u32 = 380;
const LEGEND_LINE: u32 = 24;
const FONT: &str = "sans-serif";
/// A generous width for a character of the legend.
const CHARACTER_WIDTH: u32 = 8;
const MAX_CHARACTERS: usize = 100;

/// Okabe and Ito's colours, which colour-blind readers tell apart too, and three more.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(136, 136, 136),
    RGBColor(102, 51, 153),
    RGBColor(153, 153, 51),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

struct Panel {
    label: &'static str,
    value: fn(&Summary) -> f64,
    /// The name of a power of ten.
    tick: fn(i32) -> String,
}

const PANELS: [Panel; 2] = [
    Panel {
        label: "Mean nodes generated (log scale)",
        value: |summary| summary.generated,
        tick: |power| in_units(power, &["", "k", "M", "G", "T"]),
    },
    Panel {
        label: "Mean search time (log scale)",
        value: |summary| summary.seconds * 1e9,
        tick: |power| in_units(power, &[" ns", " µs", " ms", " s"]),
    },
];

fn in_units(power: i32, units: &[&str]) -> String {
    let unit = (power as usize / 3).min(units.len() - 1);
    format!("{}{}", 10_f64.powi(power - 3 * unit as i32), units[unit])
}

/// `source` says what the boards are. There must be a contender.
pub fn picture(source: &str, named: &[Named<'_>]) -> Result<String, Box<dyn Error>> {
    let mut svg = String::new();
    draw(&mut svg, source, named)?;
    Ok(svg)
}

fn draw(svg: &mut String, source: &str, named: &[Named<'_>]) -> Drawn {
    const MARGIN: u32 = 30;
    const SWATCH: u32 = 28;
    let names: Vec<String> = named.iter().map(|(name, _)| shortened(name)).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as u32;
    let entry_width = SWATCH + 20 + CHARACTER_WIDTH * longest;
    let columns = ((WIDTH - 2 * MARGIN) / entry_width).clamp(1, names.len() as u32);
    let legend_height = LEGEND_LINE * (names.len() as u32).div_ceil(columns) + 16;

    let size = (WIDTH, TITLE_HEIGHT + PANEL_HEIGHT + legend_height);
    let root = SVGBackend::with_string(svg, size).into_drawing_area();
    root.fill(&WHITE)?;
    let (title, rest) = root.split_vertically(TITLE_HEIGHT);
    let (panels, legend) = rest.split_vertically(PANEL_HEIGHT);
    title.draw(&Text::new(shortened(&heading(source, named)), (MARGIN as i32, 16), (FONT, 20)))?;

    let series: Vec<_> = named.iter().map(|(_, contender)| contender.by_length()).collect();
    for (area, panel) in panels.split_evenly((1, 2)).iter().zip(&PANELS) {
        draw_panel(area, panel, &series)?;
    }
    let left = (WIDTH - columns * entry_width) / 2;
    for (number, name) in (0_u32..).zip(names) {
        let x = (left + number % columns * entry_width) as i32;
        let y = (LEGEND_LINE * (number / columns) + LEGEND_LINE / 2) as i32;
        let (colour, swatch) = (colour(number as usize), SWATCH as i32);
        legend.draw(&PathElement::new([(x, y), (x + swatch, y)], colour.stroke_width(2)))?;
        legend.draw(&Circle::new((x + swatch / 2, y), 3, colour.filled()))?;
        legend.draw(&Text::new(name, (x + swatch + 6, y - 6), (FONT, 17)))?;
    }
    Ok(root.present()?)
}

/// The vertical axis holds the logarithm, so that it runs from one power of ten to another.
fn draw_panel(area: &Area<'_>, panel: &Panel, series: &[BTreeMap<usize, Summary>]) -> Drawn {
    let point = |(&length, summary)| (length as f64, (panel.value)(summary).max(1.0).log10());
    let lines: Vec<Vec<(f64, f64)>> =
        series.iter().map(|one| one.iter().map(point).collect()).collect();
    let span = |coordinate: fn(&(f64, f64)) -> f64| {
        let values = || lines.iter().flatten().map(coordinate);
        let low = values().reduce(f64::min).unwrap_or(0.0).floor();
        (low, values().fold(low + 1.0, f64::max).ceil())
    };
    let ((shortest, longest), (low, high)) = (span(|point| point.0), span(|point| point.1));
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .x_label_area_size(46)
        .y_label_area_size(76)
        .build_cartesian_2d(shortest - 0.5..longest + 0.5, low..high)?;
    let whole = |value: f64| ((value - value.round()).abs() < 1e-6).then(|| value.round() as i32);
    chart
        .configure_mesh()
        .x_labels(((longest - shortest) as usize + 2).min(12))
        .y_labels((high - low) as usize + 1)
        .x_label_formatter(&|&x| whole(x).map_or(String::new(), |length| length.to_string()))
        .y_label_formatter(&|&y| whole(y).map_or(String::new(), panel.tick))
        .x_desc("Solution length (moves)")
        .y_desc(panel.label)
        .label_style((FONT, 15))
        .axis_desc_style((FONT, 17))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;
    for (number, line) in lines.into_iter().enumerate() {
        let style = colour(number).stroke_width(2).filled();
        chart.draw_series(LineSeries::new(line, style).point_size(2))?;
    }
    Ok(())
}

fn colour(number: usize) -> RGBColor {
    COLOURS[number % COLOURS.len()]
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
