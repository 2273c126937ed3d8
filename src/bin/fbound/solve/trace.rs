//! `--trace`: a table of what the search does.

use fbound::puzzle::TileCosts;
use fbound::render::figures;
use fbound::solver::Trace;

use crate::console;

pub struct Tracer {
    to_stdout: bool,
    costs: TileCosts,
    /// The heuristic of a search that has printed no row yet.
    untitled: Option<String>,
    rows: u64,
}

impl Tracer {
    pub fn new(to_stdout: bool, costs: TileCosts) -> Tracer {
        Tracer { to_stdout, costs, untitled: None, rows: 0 }
    }

    pub fn show(&mut self, step: &Trace<'_>) {
        match step {
            Trace::Began(heuristic) => self.untitled = Some(heuristic.to_string()),
            Trace::Backward => {
                self.untitled.iter_mut().for_each(|title| *title += ", from the goal")
            }
            Trace::Expansion(node) => {
                self.title("A*", "    step    g    h    f  board");
                let step = self.rows;
                self.line(&format!(
                    "{step:>8} {:>4} {:>4} {:>4}  {}",
                    self.shown(node.g),
                    self.shown(node.h),
                    self.shown(node.f),
                    node.state
                ));
            }
            Trace::Iteration(pass) => {
                self.title("IDA*", "   bound       generated        expanded");
                self.line(&format!(
                    "{:>8} {:>15} {:>15}",
                    self.shown(pass.bound),
                    pass.generated,
                    pass.expanded
                ));
            }
            _ => {}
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

    fn title(&mut self, algorithm: &str, columns: &str) {
        if let Some(heuristic) = self.untitled.take() {
            self.line(&format!("{algorithm} with {heuristic}\n{columns}"));
            self.rows = 0;
        }
        self.rows += 1;
    }

    fn line(&self, text: &str) {
        if self.to_stdout { console::print(&format!("{text}\n")) } else { console::note(text) }
    }
}
