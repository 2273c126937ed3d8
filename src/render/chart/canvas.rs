//! Draws a figure: a title, panels side by side, a legend and notes. It grows to hold its text.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::axis::{Axis, Scale};
use crate::render::markup;

/// In pixels.
const PANEL: (u32, u32) = (480, 380);
const MARGIN: i32 = 24;
const LINE: i32 = 22;
const SWATCH: i32 = 28;
/// Generous widths for a character, since the viewer chooses the font.
const TITLE_CHARACTER: usize = 10;
const CHARACTER: usize = 8;
const FONT: &str = "sans-serif";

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

pub(super) struct Figure {
    pub panels: Vec<Panel>,
    /// The name of each series, in the order that every panel has them in.
    pub legend: Vec<String>,
    pub notes: Vec<String>,
}

pub(super) struct Panel {
    /// Each axis's name and scale.
    pub x: (String, Scale),
    pub y: (String, Scale),
    /// Values that the axis reaches, whether or not a point has them.
    pub x_includes: Vec<f64>,
    pub series: Vec<Series>,
}

pub(super) enum Series {
    Line(Vec<Point>),
    Cloud(Vec<Point>),
    /// Where both coordinates are equal. The axes then have the same range.
    Diagonal,
}

pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    pub mark: Mark,
}

/// Where a point would be if no limit had stopped a search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Exact,
    Higher,
    FurtherRight,
    Unknown,
}

impl Panel {
    pub fn new(
        x: (String, Scale),
        y: (String, Scale),
        series: impl Iterator<Item = Series>,
    ) -> Panel {
        Panel { x, y, x_includes: Vec::new(), series: series.collect() }
    }

    fn axes(&self) -> (Axis, Axis) {
        let points = || self.series.iter().flat_map(Series::points);
        let (xs, ys) = (|| points().map(|it| it.x), || points().map(|it| it.y));
        if self.series.iter().any(|series| matches!(series, Series::Diagonal)) {
            return (Axis::new(self.x.1, xs().chain(ys())), Axis::new(self.y.1, xs().chain(ys())));
        }
        (
            Axis::new(self.x.1, xs().chain(self.x_includes.iter().copied())),
            Axis::new(self.y.1, ys()),
        )
    }
}

impl Series {
    fn points(&self) -> &[Point] {
        match self {
            Series::Line(points) | Series::Cloud(points) => points,
            Series::Diagonal => &[],
        }
    }
}

pub(super) fn draw(title: &str, figure: &Figure) -> Result<String, Box<dyn Error>> {
    let width = PANEL.0 * figure.panels.len() as u32;
    let room = width as usize - 2 * MARGIN as usize;
    let title = markup::lines(title, room / TITLE_CHARACTER);
    let sentences = figure.notes.iter().filter(|note| !note.is_empty());
    let notes = Vec::from_iter(sentences.flat_map(|note| markup::lines(note, room / CHARACTER)));
    let legend = Legend::new(&figure.legend, room);
    let top = MARGIN + LINE * title.len() as i32;
    let below_panels = top + PANEL.1 as i32;
    let below_legend = below_panels + legend.height();
    let height = below_legend + LINE * notes.len() as i32 + MARGIN / 2;

    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (width, height as u32)).into_drawing_area();
    root.fill(&WHITE)?;
    write(&root, &title, (MARGIN, MARGIN * 2 / 3), 20)?;
    for (number, panel) in (0..).zip(&figure.panels) {
        draw_panel(&root.clone().shrink((number * PANEL.0, top), PANEL), panel)?;
    }
    legend.draw(&root, below_panels, &figure.panels[0].series)?;
    write(&root, &notes, (MARGIN, below_legend), 16)?;
    root.present()?;
    drop(root);
    Ok(svg)
}

fn write(area: &Area<'_>, lines: &[String], (left, top): (i32, i32), size: u32) -> Drawn {
    for (number, line) in (0..).zip(lines) {
        area.draw(&Text::new(line.as_str(), (left, top + number * LINE), (FONT, size)))?;
    }
    Ok(())
}

/// Its entries stand in columns, unless one is so long that it takes several lines.
struct Legend {
    entries: Vec<Vec<String>>,
    columns: usize,
    column_width: usize,
}

impl Legend {
    fn new(names: &[String], room: usize) -> Legend {
        let beside = 2 * SWATCH as usize;
        let lines = |name: &String| markup::lines(name, (room - beside) / CHARACTER);
        let longest = names.iter().map(|name| name.width()).max().unwrap_or(0);
        let column_width = beside + CHARACTER * longest;
        let columns = (room / column_width).max(1);
        Legend { entries: names.iter().map(lines).collect(), columns, column_width }
    }

    /// Each row's entries, and its height.
    fn rows(&self) -> impl Iterator<Item = (&[Vec<String>], i32)> {
        let lines = |row: &[Vec<String>]| row.iter().map(Vec::len).max().unwrap_or(1) as i32;
        self.entries.chunks(self.columns).map(move |row| (row, LINE * lines(row)))
    }

    fn height(&self) -> i32 {
        self.rows().map(|(_, height)| height).sum::<i32>() + LINE / 2
    }

    fn draw(&self, area: &Area<'_>, mut top: i32, series: &[Series]) -> Drawn {
        let mut series = series.iter().enumerate();
        for (row, height) in self.rows() {
            for ((column, lines), (number, series)) in row.iter().enumerate().zip(&mut series) {
                let (x, y) = (MARGIN + (column * self.column_width) as i32, top + 6);
                let colour = colour(number);
                if !matches!(series, Series::Cloud(_)) {
                    area.draw(&PathElement::new(
                        [(x, y), (x + SWATCH, y)],
                        colour.stroke_width(2),
                    ))?;
                }
                if !matches!(series, Series::Diagonal) {
                    draw_mark(area, (x + SWATCH / 2, y), Mark::Exact, number, 1.0)?;
                }
                write(area, lines, (x + SWATCH + 6, top), 17)?;
            }
            top += height;
        }
        Ok(())
    }
}

fn draw_panel(area: &Area<'_>, panel: &Panel) -> Drawn {
    const LABELS: (u32, u32) = (78, 46);
    let ((x, y), (x_scale, y_scale)) = (panel.axes(), (panel.x.1, panel.y.1));
    let inner_width = (PANEL.0 - LABELS.0) as usize - 2 * MARGIN as usize;
    let x_ticks = x.ticks(|characters| inner_width / (CHARACTER * (characters + 1)));
    let mut chart = ChartBuilder::on(area)
        .margin(12)
        .margin_right(MARGIN)
        .y_label_area_size(LABELS.0)
        .x_label_area_size(LABELS.1)
        .build_cartesian_2d(
            x.range().with_key_points(x_ticks),
            y.range().with_key_points(y.ticks(|_| 10)),
        )?;
    chart
        .configure_mesh()
        .x_label_formatter(&|&place| x_scale.label(place))
        .y_label_formatter(&|&place| y_scale.label(place))
        .x_desc(&panel.x.0)
        .y_desc(&panel.y.0)
        .label_style((FONT, 15))
        .axis_desc_style((FONT, 17))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;

    let corner = area.get_base_pixel();
    let pixel = |place: (i64, i64)| {
        let (x, y) = chart.backend_coord(&place);
        (x - corner.0, y - corner.1)
    };
    for (number, series) in panel.series.iter().enumerate() {
        let (colour, mut drawn) = (colour(number), FxHashSet::default());
        let marks = series.points().iter();
        let marks = marks.map(|it| (pixel((x_scale.place(it.x), y_scale.place(it.y))), it.mark));
        // Of a million boards, most fall on the same pixels.
        let marks = Vec::from_iter(marks.filter(|&mark| drawn.insert(mark)));
        match series {
            Series::Diagonal => {
                let ends = [x.range().start, x.range().end].map(|end| pixel((end, end)));
                area.draw(&PathElement::new(ends, colour.stroke_width(1)))?;
            }
            Series::Line(_) => {
                for pair in marks.windows(2) {
                    let is_exact = pair.iter().all(|&(_, mark)| mark == Mark::Exact);
                    let style =
                        if is_exact { colour.stroke_width(2) } else { colour.mix(0.4).into() };
                    area.draw(&PathElement::new([pair[0].0, pair[1].0], style))?;
                }
            }
            Series::Cloud(_) => {}
        }
        let opacity = if matches!(series, Series::Cloud(_)) { 0.7 } else { 1.0 };
        for (at, mark) in marks {
            draw_mark(area, at, mark, number, opacity)?;
        }
    }
    Ok(())
}

/// Once the colours run out, the series with this `number` gets another shape.
fn draw_mark(
    area: &Area<'_>,
    (x, y): (i32, i32),
    mark: Mark,
    number: usize,
    opacity: f64,
) -> Drawn {
    let (colour, round) = (colour(number).mix(opacity), number / COLOURS.len());
    let style = if round % 4 < 2 { colour.filled() } else { colour.stroke_width(1) };
    let size = if round == 0 { 3 } else { 4 };
    let outline = |corners: [(i32, i32); 3]| {
        let closed = corners.iter().cycle().take(5).map(|(right, down)| (x + right, y + down));
        area.draw(&PathElement::new(Vec::from_iter(closed), colour.stroke_width(1)))
    };
    Ok(match mark {
        Mark::Exact if round % 2 == 0 => area.draw(&Circle::new((x, y), size, style)),
        Mark::Exact => {
            area.draw(&Rectangle::new([(x - size, y - size), (x + size, y + size)], style))
        }
        Mark::Higher => outline([(0, -6), (5, 3), (-5, 3)]),
        Mark::FurtherRight => outline([(6, 0), (-3, 5), (-3, -5)]),
        Mark::Unknown => area.draw(&Cross::new((x, y), 4, colour.stroke_width(1))),
    }?)
}

fn colour(number: usize) -> RGBColor {
    COLOURS[number % COLOURS.len()]
}
