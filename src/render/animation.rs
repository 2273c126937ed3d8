//! A solution as an SVG picture that animates itself.
//!
//! It uses CSS alone, which runs inside an `<img>`, where scripts do not. A tile has keyframes only
//! for its own moves, so the file grows with tiles plus moves. Without CSS it shows the start.

use std::io::{self, Write};

use super::moves::{Script, legend};
use super::{figures, grid};
use crate::puzzle::{Board, Cell, Metric, Move, Tile};
use crate::text::Notation;

/// A tile's slide takes about 260 bytes, so this is a file of some 65 MB.
const MAX_SLIDES: usize = 250_000;

/// In pixels.
const CELL: usize = 64;
const MARGIN: usize = 12;
const FOOTER: usize = 58;
const CAPTION: usize = 24;
const NARROWEST: usize = 3 * CELL;
const LARGEST_SHOWN: f64 = 960.0;

/// Time is counted in beats, one a move. A tile slides for part of its beat, and rests.
const SLIDE: f64 = 0.6;
const BEATS_BEFORE: usize = 3;
const BEATS_AFTER: usize = 5;
const BEAT_SECONDS: f64 = 0.45;
/// Longer solutions play faster, and pass too quickly for a caption a move.
const MAX_CAPTIONS: usize = 500;

const AWAY: &str = "#475569";
const MOVING: &str = "#d97706";
const HOME: &str = "#0f766e";

struct Animation<'a> {
    start: &'a Board,
    script: &'a Script<'a>,
    moves: &'a [&'a [Move]],
}

/// Refuses a solution that is too long to draw.
pub fn check_length(script: &Script<'_>) -> Result<(), String> {
    let slides: usize = script.moves.iter().map(|steps| steps.len()).sum();
    if slides <= MAX_SLIDES {
        return Ok(());
    }
    let [most, slides] = [MAX_SLIDES, slides].map(|count| figures::grouped(count as u64));
    Err(format!("--svg draws at most {most} slides of a tile, and this solution has {slides}"))
}

/// Writes the picture piece by piece, so `out` should have a buffer.
pub fn write(script: &Script<'_>, out: &mut impl Write) -> io::Result<()> {
    let &Script { start, ref moves, metric, solves, .. } = script;
    let (animation, shape) = (Animation { start, script, moves }, start.shape());
    let inner = NARROWEST.max(shape.cols() * CELL);
    let (left, below) = (MARGIN + (inner - shape.cols() * CELL) / 2, MARGIN + shape.rows() * CELL);
    // The footer grows with the board, to stay readable when the whole is shrunk.
    let zoom = (inner / (8 * CELL)).max(1);
    let (width, height) = (inner + 2 * MARGIN, below + FOOTER * zoom + MARGIN);
    let shown = |length: usize| {
        (length as f64 * (LARGEST_SHOWN / width.max(height) as f64).min(1.0)).round()
    };
    let (shown_width, shown_height) = (shown(width), shown(height));
    let outcome = if solves { "solved in" } else { "not solved after" };
    let title =
        format!("A {shape} sliding puzzle, {outcome} {}", figures::moves(metric, moves.len()));
    let pace = BEAT_SECONDS * (MAX_CAPTIONS as f64 / moves.len() as f64).min(1.0);
    let seconds = pace * animation.beats();
    let font = [28, 28, 23, 19][grid::digits(start) - 1];
    let tiles = animation.tiles();
    let (footer_style, footer) = animation.footer(inner / zoom);
    write!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">
<title>{title}</title>
<style>
.a{{animation:{seconds:.2}s ease-in-out infinite}}
"##
    )?;
    animation.write_keyframes(out)?;
    write!(
        out,
        r##"{footer_style}</style>
<rect width="{width}" height="{height}" rx="14" fill="#e2e8f0"/>
<g transform="translate({left},{MARGIN})" font-size="{font}" font-weight="bold">
{tiles}</g>
<g transform="translate({MARGIN},{below}) scale({zoom})" fill="#1e293b">
{footer}</g>
</svg>
"##
    )
}

impl Animation<'_> {
    fn beats(&self) -> f64 {
        (BEATS_BEFORE + self.moves.len() + BEATS_AFTER) as f64
    }

    /// The time at which this many moves have had their beats, as a keyframe's percentage.
    fn time(&self, moves: f64) -> String {
        let decimals = self.beats().log10() as usize + 1;
        format!("{:.decimals$}%", 100.0 * (BEATS_BEFORE as f64 + moves) / self.beats())
    }

    fn corner(&self, cell: Cell) -> (usize, usize) {
        let (row, col) = self.start.shape().position(cell);
        (col * CELL, row * CELL)
    }

    fn color(&self, tile: Tile, cell: Cell) -> &'static str {
        if self.script.is_home(tile, cell) { HOME } else { AWAY }
    }

    /// By tile: the number of each move that slides it, and its cells before and after.
    fn slides(&self) -> Vec<Vec<(usize, Cell, Cell)>> {
        let (mut slides, mut board) =
            (vec![Vec::new(); self.start.shape().area()], self.start.clone());
        for (number, run) in self.moves.iter().enumerate() {
            for &direction in *run {
                let to = board.blank();
                let tile = board.slide(direction).expect("the solver has replayed them");
                slides[tile.index()].push((number, board.blank(), to));
            }
        }
        slides
    }

    fn write_keyframes(&self, out: &mut impl Write) -> io::Result<()> {
        let frame = |time: &str, cell: Cell, color: &str| {
            let (x, y) = self.corner(cell);
            format!("{time}{{transform:translate({x}px,{y}px);fill:{color}}}")
        };
        for (tile, slides) in (0..).map(Tile).zip(self.slides()) {
            let (Some(&(_, start, _)), Some(&(.., end))) = (slides.first(), slides.last()) else {
                continue;
            };
            let first = frame("0%", start, self.color(tile, start));
            write!(out, "#t{tile}{{animation-name:t{tile}}}@keyframes t{tile}{{{first}")?;
            // The tiles of one move share its beat.
            for (number, from, to) in slides {
                let beat = number as f64;
                for (time, cell, color) in [
                    (beat, from, self.color(tile, from)),
                    (beat + 0.1, from, MOVING),
                    (beat + 0.1 + SLIDE, to, MOVING),
                    (beat + 0.95, to, self.color(tile, to)),
                ] {
                    write!(out, "{}", frame(&self.time(time), cell, color))?;
                }
            }
            writeln!(out, "{}}}", frame("100%", end, self.color(tile, end)))?;
        }
        Ok(())
    }

    fn tiles(&self) -> String {
        let (side, middle) = (CELL - 6, CELL / 2);
        let draw = |(cell, &tile): (Cell, &Tile)| {
            let ((x, y), color) = (self.corner(cell), self.color(tile, cell));
            let name = self.start.name(tile);
            format!(
                r##"<g id="t{tile}" class="a" transform="translate({x},{y})" fill="{color}"><rect x="3" y="3" width="{side}" height="{side}" rx="9"/><text x="{middle}" y="{middle}" dy=".35em" fill="#fff">{name}</text></g>"##
            ) + "\n"
        };
        let cells = self.start.shape().cells().zip(self.start.tiles());
        cells.filter(|&(_, &tile)| tile != Tile::BLANK).map(draw).collect()
    }

    /// The style and the elements of a bar that fills, the captions, and the legend.
    fn footer(&self, width: usize) -> (String, String) {
        let (count, script) = (self.moves.len(), self.script);
        let mut captions = vec![figures::moves(script.metric, count)];
        if count <= MAX_CAPTIONS {
            let caption = |(at, name)| format!("Move {at} of {count}: {name}");
            captions.extend((1..).zip(&script.names).map(caption));
        }
        // The captions are a strip that jumps up by one a beat, behind a window one caption high.
        let (middle, jumps) = (width / 2, captions.len() - 1);
        let place = |(at, caption): (usize, &String)| {
            format!("<text x=\"{middle}\" y=\"{}\">{caption}</text>\n", at * CAPTION + 18)
        };
        let strip: String = captions.iter().enumerate().map(place).collect();
        let (first, last) = (self.time(0.0), self.time(count.max(1) as f64));
        let style = format!(
            "#bar{{animation-name:bar;animation-timing-function:linear}}\
             @keyframes bar{{0%,{first}{{transform:scaleX(0)}}{last},100%{{transform:scaleX(1)}}}}\n\
             #strip{{animation-name:strip;animation-timing-function:steps({},start)}}\
             @keyframes strip{{0%,{first}{{transform:translateY(0)}}{last},100%{{transform:translateY(-{}px)}}}}\n",
            jumps.max(1),
            jumps * CAPTION
        );
        let legend = match script.notation {
            _ if jumps == 0 => "",
            Notation::Numbers if script.metric == Metric::Multi => {
                "Each number is the tile to push"
            }
            Notation::Numbers => "Each number is the tile that slides",
            _ => legend(script.notation),
        };
        let font = if script.notation == Notation::Words { 13 } else { 16 };
        let elements = format!(
            r##"<rect y="8" width="{width}" height="4" fill="#cbd5e1"/><rect id="bar" class="a" y="8" width="{width}" height="4" fill="{HOME}" transform="scale(0,1)"/>
<svg y="18" width="{width}" height="{CAPTION}"><g id="strip" class="a" font-size="{font}">
{strip}</g></svg>
<text x="{middle}" y="55" font-size="11" fill="{AWAY}">{legend}</text>
"##
        );
        (style, elements)
    }
}
