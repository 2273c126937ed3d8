//! Who takes part in a comparison, and under which names.

use fbound::analysis::{Comparison, Contender};
use fbound::heuristics::{Grouping, HeuristicSpec};
use fbound::puzzle::Board;
use fbound::render::markup;
use fbound::solver::{Algorithm, Options};

use super::{Args, EASY_CELLS};
use crate::exit::Failure;
use crate::search_args::OpenListArg;

/// Every pairing of an algorithm, a heuristic and a weight.
pub struct Contenders(Vec<Pairing>);

#[derive(PartialEq)]
struct Pairing {
    algorithm: Algorithm,
    heuristic: HeuristicSpec,
    weight: f64,
    name: Option<String>,
}

/// Refuses options that would otherwise be ignored.
pub fn check(args: &Args) -> Result<(), Failure> {
    use Algorithm::{AStar, Greedy, IdaStar};
    let algorithms = algorithms(args).iter().flat_map(|&chosen| weighted(args, chosen));
    let algorithms = Vec::from_iter(algorithms.map(|(algorithm, _)| algorithm));
    let has = |wanted: &[Algorithm]| algorithms.iter().any(|one| wanted.contains(one));
    let is_informed = |spec| !matches!(spec, &HeuristicSpec::Auto | &HeuristicSpec::Zero);
    Err(Failure::bad_input(if args.name.len() > args.heuristic.len() {
        "there are more names than heuristics: each --name is for one --heuristic, in order"
    } else if args.textbook && !has(&[IdaStar]) {
        "--textbook is a kind of IDA*: add --algorithm idastar"
    } else if args.open_list != OpenListArg::Auto && !has(&[AStar, Greedy]) {
        "--open-list is for A* and greedy search: add --algorithm astar"
    } else if !has(&[AStar, IdaStar, Greedy]) && args.heuristic.iter().any(is_informed) {
        "an uninformed search uses no --heuristic: add --algorithm astar or idastar"
    } else if !has(&[AStar, IdaStar]) && !args.weight.is_empty() {
        "--weight is for A* and IDA*: add --algorithm astar or idastar"
    } else {
        return Ok(());
    }))
}

fn algorithms(args: &Args) -> &[Algorithm] {
    if args.algorithm.is_empty() { &[Algorithm::IdaStar] } else { &args.algorithm }
}

/// With each weight: the search that a chosen algorithm stands for, as it does in `solve`.
fn weighted(args: &Args, chosen: Algorithm) -> impl Iterator<Item = (Algorithm, f64)> {
    let options = Options::new().algorithm(chosen).textbook(args.textbook);
    let weights = if args.weight.is_empty() { &[1.0] } else { &args.weight[..] };
    weights.iter().map(move |&weight| (options.clone().weight(weight).algorithm_to_run(), weight))
}

/// From weak to strong, leaving out what is hopeless, slow to build, or not made for the boards.
fn usual_heuristics(options: &Options, boards: &[Board]) -> Vec<HeuristicSpec> {
    use HeuristicSpec::{LinearConflict, Manhattan, Misplaced, Pdb, WalkingDistance};
    let suits = |spec: &HeuristicSpec| {
        Comparison::new(boards, [options.clone().heuristic(spec.clone())]).is_ok()
    };
    let is_easy = boards.iter().all(|board| board.shape().area() <= EASY_CELLS);
    let groupings = if is_easy {
        vec![Grouping::Standard]
    } else {
        vec![Grouping::SixSixThree, Grouping::Small]
    };
    let mut heuristics = Vec::from_iter(is_easy.then_some(Misplaced));
    heuristics.push(Manhattan);
    heuristics.extend([LinearConflict, WalkingDistance].into_iter().filter(suits));
    heuristics.extend(groupings.into_iter().map(Pdb).find(suits));
    heuristics
}

impl Contenders {
    pub fn new(args: &Args, options: &Options, boards: &[Board]) -> Contenders {
        let heuristics = match args.heuristic.is_empty() {
            true => usual_heuristics(options, boards),
            false => args.heuristic.clone(),
        };
        let mut pairings = Vec::new();
        for &chosen in algorithms(args) {
            let searches = Vec::from_iter(weighted(args, chosen));
            for (number, heuristic) in heuristics.iter().enumerate() {
                for &(algorithm, weight) in &searches {
                    let (heuristic, weight, name) = match algorithm {
                        _ if !algorithm.is_informed() => (HeuristicSpec::Zero, 1.0, None),
                        Algorithm::Greedy => {
                            (heuristic.clone(), 1.0, args.name.get(number).cloned())
                        }
                        _ => (heuristic.clone(), weight, args.name.get(number).cloned()),
                    };
                    let pairing = Pairing { algorithm, heuristic, weight, name };
                    if !pairings.contains(&pairing) {
                        pairings.push(pairing);
                    }
                }
            }
        }
        Contenders(pairings)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn options(&self, shared: &Options) -> impl Iterator<Item = Options> {
        let own = |one: &Pairing| {
            shared
                .clone()
                .algorithm(one.algorithm)
                .heuristic(one.heuristic.clone())
                .weight(one.weight)
        };
        self.0.iter().map(own)
    }

    /// The heuristic's name, after the algorithm's if there are several. The `results` tell what
    /// `auto` stood for.
    pub fn name(&self, number: usize, results: Option<&Contender>) -> String {
        let Pairing { algorithm, heuristic, name, weight } = &self.0[number];
        let name = match (name, results) {
            _ if !algorithm.is_informed() => return algorithm.to_string(),
            (Some(name), _) => name.clone(),
            (None, Some(it)) if *heuristic == HeuristicSpec::Auto => {
                format!("auto ({})", it.heuristic)
            }
            (None, _) => heuristic.to_string(),
        };
        let name = markup::printable(&name);
        let name = match results.map_or(Some(*weight).filter(|&it| it > 1.0), |it| it.weight) {
            Some(weight) => format!("{name} w={weight}"),
            None => name,
        };
        match self.0.iter().all(|other| other.algorithm == *algorithm) {
            true => name,
            false => format!("{algorithm} {name}"),
        }
    }
}
