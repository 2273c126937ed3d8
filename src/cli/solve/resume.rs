//! `--checkpoint`, and the hidden option by which `fbound-cluster` takes over the searching.

use std::path::PathBuf;
use std::sync::Once;

use crate::puzzle::{Board, Goal};
use crate::render::figures;
use crate::solver::Solver;
use crate::solver::distributed::{Checkpoint, Coordinator, Executor};

use super::Args;
use crate::cli::exit::Failure;
use crate::cli::input::{Place, Spool};
use crate::cli::worker::relay::Relay;
use crate::cli::{console, interrupt};

pub type Boards = Box<dyn Iterator<Item = Result<(Board, Place), Failure>> + Send>;

#[derive(clap::Args)]
pub struct ResumeArgs {
    /// Keep the work in this file as it is done; the same command then resumes it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,

    /// The pipes to and from a cluster's driver
    #[arg(long, hide = true, num_args = 2)]
    driver: Vec<PathBuf>,

    /// The nodes that a work unit should take
    #[arg(long, hide = true)]
    unit_nodes: Option<u64>,
}

impl ResumeArgs {
    /// Whether the search goes in work units.
    pub fn is_on(&self) -> bool {
        self.checkpoint.is_some() || self.is_on_a_cluster()
    }

    pub fn is_on_a_cluster(&self) -> bool {
        !self.driver.is_empty()
    }
}

/// What a run in work units needs besides the solver.
pub struct Resumable<'s> {
    checkpoint: Option<Checkpoint>,
    executor: Box<dyn Executor + 's>,
    unit_nodes: Option<u64>,
}

impl<'s> Resumable<'s> {
    /// Opens what the arguments name. A checkpoint is held against the first boards before any work.
    pub fn open(
        args: &Args,
        solver: &'s Solver,
        goal: &Goal,
        mut boards: Boards,
    ) -> Result<(Option<Resumable<'s>>, Boards), Failure> {
        let ResumeArgs { checkpoint: path, driver, unit_nodes } = &args.resume;
        if !args.resume.is_on() {
            return Ok((None, boards));
        }
        interrupt::on_termination();
        let (mut checkpoint, mut ahead) = (None, Spool::new());
        if let Some(path) = path {
            let whole = |path: &PathBuf| std::path::absolute(path).ok();
            if args.view.svg.as_ref().is_some_and(|picture| whole(picture) == whole(path)) {
                return Err(Failure::bad_input("--svg would overwrite the checkpoint"));
            }
            let file = checkpoint.insert(solver.distributed().checkpoint(path)?);
            let mut failure = None;
            let read = boards.by_ref().map_while(|item| {
                let kept =
                    item.and_then(|(board, place)| ahead.push(&board, &place).map(|()| board));
                kept.map_err(|error| failure = Some(error)).ok()
            });
            let checked = file.check(read);
            // An input that failed looks too short, which would be the wrong thing to report.
            failure.map_or(Ok(checked), Err)??;
            announce(file, &path.display().to_string());
        }
        let executor: Box<dyn Executor> = match &driver[..] {
            [requests, answers] => {
                Box::new(Relay::open(requests, answers, &worker_arguments(args, goal))?)
            }
            _ => Box::new(solver.distributed().executor()?),
        };
        let boards = Box::new(ahead.into_boards(goal.clone())?.chain(boards));
        Ok((Some(Resumable { checkpoint, executor, unit_nodes: *unit_nodes }), boards))
    }

    pub fn coordinator<'a>(&'a self, solver: &'a Solver) -> Result<Coordinator<'a>, Failure> {
        let coordinator =
            solver.distributed().coordinator(&*self.executor, self.checkpoint.as_ref())?;
        Ok(coordinator.unit_nodes(self.unit_nodes))
    }

    /// Once a limit or a signal has stopped a search, the process may end at any time.
    pub fn on_stop(&self) -> Result<(), Failure> {
        static ADVICE: Once = Once::new();
        self.sync()?;
        if self.checkpoint.is_some() {
            ADVICE.call_once(|| console::note("The work is saved. The same command resumes it."));
        }
        Ok(())
    }

    pub fn sync(&self) -> Result<(), Failure> {
        Ok(self.checkpoint.as_ref().map_or(Ok(()), Checkpoint::sync)?)
    }
}

fn announce(checkpoint: &Checkpoint, name: &str) {
    if checkpoint.damaged() > 0 {
        let lines = figures::counted(checkpoint.damaged() as u64, "damaged line");
        console::note(format_args!("Passing over {lines} in {name}; that work is done again."));
    }
    if checkpoint.last_number() > 0 {
        let solved = figures::counted(checkpoint.solved() as u64, "board");
        console::note(format_args!("Resuming from {name}, with {solved} solved."));
    }
}

/// The options of `fbound worker` that make it search as this command would.
fn worker_arguments(args: &Args, goal: &Goal) -> Vec<String> {
    let mut arguments =
        vec![format!("--goal={goal}"), format!("--heuristic={}", args.search.heuristic)];
    arguments.extend(goal.shape().map(|shape| format!("--size={shape}")));
    arguments.extend(args.machine.memory_limit.map(|size| format!("--memory-limit={}", size.0)));
    // Without the option, each worker uses its own machine's cache.
    let cache = args.machine.cache.cache();
    let folder = cache.folder().filter(|_| cache != Default::default());
    let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
    arguments.extend(folder.map(|folder| format!("--cache-dir={}", folder.display())));
    arguments
}
