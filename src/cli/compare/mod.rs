//! `fbound compare`.

mod args;
mod boards;
mod data;

use crate::cli::console::{self, Terminal};
use crate::cli::exit::{self, Exit, Failure, Outcome};
use crate::cli::interrupt::Busy;
use crate::cli::{picture_path, progress};
use crate::front::compare::{self, Contest, Results};
use crate::render::chart::Kind;
use crate::render::page::Markup;
use crate::render::{comparison, figures};
use crate::solver::SolveError;
pub use args::Args;
use args::Format;

pub fn run(args: Args) -> Outcome {
    let lineup = args.lineup();
    lineup.check()?;
    args.plot.as_deref().map(|path| picture_path::check("--plot", path, &["svg"])).transpose()?;
    let goal = args.puzzle.goal()?;
    let options = args.machine.options(goal.clone(), args.limits.limits()).costs(args.cost.costs());
    let batch = boards::gather(&args, &goal, &options)?;
    let options = args.exec.apply(options, &args.heuristic);
    let mut contest = Contest::new(&batch, &lineup, options, &Terminal)?;
    compare::check_chart(args.plot_kind, contest.contenders())?;

    let mut records = data::Records::new(args.format, args.cost.cost.is_some(), &batch.carried);
    let (is_data, _busy) = (matches!(args.format, Format::Json | Format::Csv), Busy::new());
    let mut ending = Ok(());
    while ending.is_ok() && contest.next_heuristic().is_some() {
        ending = contest.run_next(|name, contender, board, carried| {
            if is_data && !args.by_depth {
                records.run(name, contender, board, carried);
            }
        });
    }
    progress::end_task();
    boards::mention_unread_input(&args);
    if args.by_depth || args.plot.is_some() && args.plot_kind == Kind::Depth {
        contest.learn_depths();
    }

    // Whatever ended the run, what was finished is shown.
    let results = contest.results();
    let named = results.named();
    if is_data && args.by_depth {
        named.iter().for_each(|(name, contender)| records.by_depth(name, contender));
    }
    if !named.is_empty() {
        present(&args, &results)?;
    }
    if ending == Err(SolveError::Cancelled) {
        let rest = figures::listed(&results.unfinished);
        console::note(format_args!("Interrupted before {rest} had finished."));
    }
    ending?;
    if let Some(failure) = exit::failure_of_heuristics(&comparison::failures(&named), !is_data) {
        return Err(failure);
    } else if results.disputes.is_some() {
        return Err(Failure::new(
            Exit::No,
            "contenders disagree on optimal lengths; `fbound check` finds where a heuristic overestimates",
        ));
    }
    results.unsolvable.iter().for_each(console::note);
    Ok(if results.unsolvable.is_some() { Exit::No } else { Exit::Done })
}

/// Prints the page, unless the format is one of records, and draws the chart.
fn present(args: &Args, results: &Results) -> Result<(), Failure> {
    let markup = match args.format {
        Format::Text => Some(Markup::Text { width: console::table_width() }),
        Format::Markdown => Some(Markup::Markdown),
        Format::Latex => Some(Markup::Latex),
        Format::Json | Format::Csv => None,
    };
    match (markup, &results.disputes) {
        (Some(markup), _) => console::print(&results.page(markup, args.by_depth)),
        (None, Some((heading, lines))) => {
            console::note(format_args!("{heading}\n  {}", lines.join("\n  ")))
        }
        (None, None) => {}
    }
    let Some(path) = &args.plot else { return Ok(()) };
    picture_path::write(path, &results.chart(args.plot_kind)?)
}
