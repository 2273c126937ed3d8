//! `--trace`: a table of what the search does.

use crate::puzzle::TileCosts;
use crate::render::{figures, tree};
use crate::solver::{Algorithm, Trace};

use super::{Args, Format};
use crate::cli::console;

pub struct Tracer {
    to_stdout: bool,
    costs: TileCosts,
    algorithm: Algorithm,
    weight: f64,
    /// The heuristic of a search that has printed no row yet.
    untitled: Option<String>,
    rows: u64,
}

impl Tracer {
    pub fn new(args: &Args) -> Tracer {
        Tracer {
            to_stdout: args.format == Format::Text && args.judge.is_none(),
            costs: args.cost.costs(),
            algorithm: args.search.algorithm,
            weight: args.search.weight.unwrap_or(1.0),
            untitled: None,
            rows: 0,
        }
    }

    pub fn show(&mut self, step: &Trace<'_>) {
        match step {
            Trace::Began(heuristic) => self.untitled = Some(heuristic.to_string()),
            Trace::Backward => {
                self.untitled.iter_mut().for_each(|title| *title += ", from the goal")
            }
            Trace::Expansion(node) if self.algorithm == Algorithm::Dfs => {
                self.title(Algorithm::Dfs, "    step      g  board");
                self.line(&format!("{:>8} {:>6}  {}", self.rows, self.shown(node.g), node.state));
            }
            Trace::Expansion(node) => {
                let width = if self.costs == TileCosts::Inverse { 8 } else { 4 };
                let columns =
                    |costs: [String; 3]| costs.map(|it| format!(" {it:>width$}")).concat();
                let header = columns(["g", "h", "f"].map(String::from));
                self.title(Algorithm::AStar, &format!("    step{header}  board"));
                let costs = columns([node.g, node.h, node.f].map(|cost| self.shown(cost)));
                self.line(&format!("{:>8}{costs}  {}", self.rows, node.state));
            }
            Trace::Iteration(pass) => {
                self.title(Algorithm::IdaStar, "   bound       generated        expanded");
                let bound = self.shown(pass.bound);
                self.line(&format!("{bound:>8} {:>15} {:>15}", pass.generated, pass.expanded));
            }
        }
    }

    pub fn end(&self) {
        if self.rows > 0 {
            self.line("");
        }
    }

    fn shown(&self, figure: u32) -> String {
        let sign = if figure == u32::MAX { ">" } else { "" };
        format!("{sign}{}", figures::cost(self.costs.value(figure)))
    }

    /// `auto` is what that has turned out to be.
    fn title(&mut self, auto: Algorithm, columns: &str) {
        if let Some(heuristic) = self.untitled.take() {
            let algorithm = if self.algorithm == Algorithm::Auto { auto } else { self.algorithm };
            self.line(&format!("{}\n{columns}", tree::title(algorithm, &heuristic, self.weight)));
            self.rows = 0;
        }
        self.rows += 1;
    }

    fn line(&self, text: &str) {
        if self.to_stdout { console::print(&format!("{text}\n")) } else { console::note(text) }
    }
}
