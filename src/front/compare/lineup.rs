//! Who takes part in a comparison, and under which names.

use super::EASY_CELLS;
use crate::analysis::{Comparison, Contender};
use crate::front::Failure;
use crate::heuristics::{Grouping, HeuristicSpec};
use crate::puzzle::Board;
use crate::render::markup;
use crate::search::OpenList;
use crate::solver::{Algorithm, Options};

/// What the user chose. An empty list stands for the usual ones.
#[derive(Default)]
pub struct Lineup {
    pub algorithms: Vec<Algorithm>,
    pub heuristics: Vec<HeuristicSpec>,
    pub weights: Vec<f64>,
    /// Of the heuristics, in order.
    pub names: Vec<String>,
    pub open_list: Option<OpenList>,
    pub textbook: bool,
}

/// Every pairing of an algorithm, a heuristic and a weight.
pub(super) struct Contenders(Vec<Pairing>);

#[derive(PartialEq)]
struct Pairing {
    algorithm: Algorithm,
    heuristic: HeuristicSpec,
    weight: f64,
    name: Option<String>,
}

impl Lineup {
    /// Refuses options that would otherwise be ignored.
    pub fn check(&self) -> Result<(), Failure> {
        use Algorithm::{AStar, Greedy, IdaStar};
        let algorithms = self.algorithms().iter().flat_map(|&chosen| self.weighted(chosen));
        let algorithms = Vec::from_iter(algorithms.map(|(algorithm, _)| algorithm));
        let has = |wanted: &[Algorithm]| algorithms.iter().any(|one| wanted.contains(one));
        let is_informed = |spec| !matches!(spec, &HeuristicSpec::Auto | &HeuristicSpec::Zero);
        Err(Failure::bad_input(if self.names.len() > self.heuristics.len() {
            "there are more names than heuristics: each --name is for one --heuristic, in order"
        } else if self.textbook && !has(&[IdaStar]) {
            "--textbook is a kind of IDA*: add --algorithm idastar"
        } else if self.open_list.is_some() && !has(&[AStar, Greedy]) {
            "--open-list is for A* and greedy search: add --algorithm astar"
        } else if !has(&[AStar, IdaStar, Greedy]) && self.heuristics.iter().any(is_informed) {
            "an uninformed search uses no --heuristic: add --algorithm astar or idastar"
        } else if !has(&[AStar, IdaStar]) && !self.weights.is_empty() {
            "--weight is for A* and IDA*: add --algorithm astar or idastar"
        } else {
            return Ok(());
        }))
    }

    fn algorithms(&self) -> &[Algorithm] {
        if self.algorithms.is_empty() { &[Algorithm::IdaStar] } else { &self.algorithms }
    }

    /// With each weight: the search that a chosen algorithm stands for, as it does in `solve`.
    fn weighted(&self, chosen: Algorithm) -> impl Iterator<Item = (Algorithm, f64)> {
        let options = Options::new().algorithm(chosen).textbook(self.textbook);
        let weights = if self.weights.is_empty() { &[1.0] } else { &self.weights[..] };
        weights
            .iter()
            .map(move |&weight| (options.clone().weight(weight).algorithm_to_run(), weight))
    }
}

/// From weak to strong, leaving out what is hopeless, slow to build, or not made for the boards.
pub fn usual_heuristics(options: &Options, boards: &[Board]) -> Vec<HeuristicSpec> {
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
    pub fn new(lineup: &Lineup, options: &Options, boards: &[Board]) -> Contenders {
        let heuristics = match lineup.heuristics.is_empty() {
            true => usual_heuristics(options, boards),
            false => lineup.heuristics.clone(),
        };
        let mut pairings = Vec::new();
        for &chosen in lineup.algorithms() {
            let searches = Vec::from_iter(lineup.weighted(chosen));
            for (number, heuristic) in heuristics.iter().enumerate() {
                for &(algorithm, weight) in &searches {
                    let (heuristic, weight, name) = match algorithm {
                        _ if !algorithm.is_informed() => (HeuristicSpec::Zero, 1.0, None),
                        Algorithm::Greedy => {
                            (heuristic.clone(), 1.0, lineup.names.get(number).cloned())
                        }
                        _ => (heuristic.clone(), weight, lineup.names.get(number).cloned()),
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

    pub fn heuristic(&self, number: usize) -> Option<&HeuristicSpec> {
        self.0.get(number).map(|one| &one.heuristic)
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
