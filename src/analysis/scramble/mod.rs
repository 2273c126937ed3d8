//! Makes boards whose optimal solutions have a given length.

mod depth_sampler;

use std::ops::RangeInclusive;

use super::AnalysisError;
use super::dijkstra::Dijkstra;
use super::two_bit_bfs::TwoBitBfs;
use crate::puzzle::{Board, Scrambler, Shape, TileCosts, Variant, Weights};
use crate::solver::{Options, SolveError};
use depth_sampler::DepthSampler;

/// Makes `count` boards for each of `depths`, each exactly that many moves from the goal by the
/// options' metric. A seed gives the same boards on every platform and in every release. An error
/// is the last item.
///
/// Up to 10 cells, they are uniform among the boards of their depth. Beyond, they come from random
/// walks, and the options' time and node limits bound the search for each. Without a limit, the
/// search for a depth that no board has never ends.
///
/// ```
/// use fbound::analysis::scrambles;
/// use fbound::solver::{Options, Solver};
///
/// for board in scrambles("3x3".parse()?, &Options::new(), 12..=12, 3, 1)? {
///     assert_eq!(Solver::new(Options::new()).solve(&board?)?.lower_bound, 12);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Inline for the same reason as `Solver::new`, which it reaches.
#[inline]
pub fn scrambles(
    shape: Shape,
    options: &Options,
    depths: RangeInclusive<u16>,
    count: u64,
    seed: u64,
) -> Result<impl Iterator<Item = Result<Board, AnalysisError>> + use<>, AnalysisError> {
    scrambles_at(shape, options, depths.collect(), count, seed)
}

/// As [`scrambles`], for any depths in rising order.
#[inline]
pub fn scrambles_at(
    shape: Shape,
    options: &Options,
    depths: Vec<u16>,
    count: u64,
    seed: u64,
) -> Result<impl Iterator<Item = Result<Board, AnalysisError>> + use<>, AnalysisError> {
    let (options, deepest) =
        (&options.clone().costs(TileCosts::Unit), depths.last().map_or(0, |&last| last));
    let mut source = match TwoBitBfs::is_quick(shape) && !options.goal.is_loose() {
        false if Dijkstra::is_quick(shape) => Source::Listed(levels(shape, options, deepest)?),
        true => {
            // A depth that no board has is refused before any board is made.
            descend(&mut TwoBitBfs::new(shape, options)?, shape, deepest)?;
            Source::Levels(Box::new(TwoBitBfs::new(shape, options)?), Vec::new())
        }
        false => Source::Walks(Box::new(DepthSampler::new(shape, options)?)),
    };
    let (mut scrambler, mut has_failed) = (Scrambler::new(seed), false);
    Ok(depths.into_iter().flat_map(move |depth| (0..count).map(move |_| depth)).map_while(
        move |depth| {
            let board = (!has_failed).then(|| source.board(shape, depth, &mut scrambler))?;
            has_failed = board.is_err();
            Some(board)
        },
    ))
}

enum Source {
    /// With the boards of its frontier.
    Levels(Box<TwoBitBfs>, Vec<Board>),
    /// For a goal that several boards meet: every board of each depth.
    Listed(Vec<Vec<Board>>),
    Walks(Box<DepthSampler>),
}

impl Source {
    #[inline]
    fn board(
        &mut self,
        shape: Shape,
        depth: u16,
        scrambler: &mut Scrambler,
    ) -> Result<Board, AnalysisError> {
        match self {
            Source::Levels(bfs, level) => {
                if level.is_empty() || bfs.depth() < depth.into() {
                    descend(bfs, shape, depth)?;
                    *level = bfs.boards().collect();
                }
                Ok(level[scrambler.below(level.len())].clone())
            }
            Source::Listed(levels) => {
                let level = &levels[usize::from(depth)];
                Ok(level[scrambler.below(level.len())].clone())
            }
            Source::Walks(sampler) => sampler.sample(depth, scrambler),
        }
    }
}

fn descend(bfs: &mut TwoBitBfs, shape: Shape, depth: u16) -> Result<(), AnalysisError> {
    while bfs.depth() < depth.into() {
        let deepest = bfs.depth();
        bfs.advance()?.ok_or(AnalysisError::NoSuchDepth { shape, depth, deepest })?;
    }
    Ok(())
}

fn levels(shape: Shape, options: &Options, depth: u16) -> Result<Vec<Vec<Board>>, AnalysisError> {
    let target = options.goal.target(shape)?;
    let weights = Weights::new(&options.costs, target.board()).map_err(SolveError::from)?;
    let (names, mut levels) = (target.board().names().clone(), Vec::<Vec<Board>>::new());
    for (board, distance) in
        Dijkstra::new(Variant::new(target, weights)).take_while(|it| it.1 <= u64::from(depth))
    {
        levels.resize(distance as usize + 1, Vec::new());
        levels[distance as usize].push(board.with_names(names.clone()));
    }
    // A seed must give the same boards, in whatever order the search met them.
    levels.iter_mut().for_each(|level| level.sort_by(|a, b| a.tiles().cmp(b.tiles())));
    let deepest = levels.len() as u32 - 1;
    if deepest < depth.into() {
        Err(AnalysisError::NoSuchDepth { shape, depth, deepest })
    } else {
        Ok(levels)
    }
}
