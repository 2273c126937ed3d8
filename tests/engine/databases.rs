//! Tables as heuristics: alone, combined, and in batches.

use fbound::abstraction::{Enumeration, Multisets, PatternDatabase, Permutations, TableBuilder};
use fbound::search::{AStar, Domain, Error, Heuristic, IdaStar, Limits, Outcome, graph};

use crate::network::*;
use crate::searches::*;
use crate::tables::Below;

/// Swaps neighbours in a row. A swap costs the two weights, by the tokens' labels.
struct Row {
    weights: [u32; 6],
    goal: [u8; 6],
}

impl Domain for Row {
    type State = [u8; 6];
    type Action = usize;
    type Cost = u32;
    const CHECK_CYCLES: bool = false;

    fn actions(&self, _: &[u8; 6], visit: impl FnMut(usize)) {
        (0..5).for_each(visit);
    }
    fn cost(&self, row: &[u8; 6], &left: &usize) -> u32 {
        row[left..left + 2].iter().map(|&token| self.weights[usize::from(token)]).sum()
    }
    fn apply(&self, row: &mut [u8; 6], &left: &usize) {
        row.swap(left, left + 1);
    }
    fn is_goal(&self, row: &[u8; 6]) -> bool {
        *row == self.goal
    }
}

const ROW: Row = Row { weights: [1, 2, 3, 1, 2, 3], goal: [0, 1, 2, 3, 4, 5] };

/// Follows three tokens, and charges only their weights.
fn following(tokens: [u8; 3]) -> PatternDatabase<Row> {
    let label = move |token| tokens.iter().position(|&own| own == token).unwrap_or(3) as u8;
    let weight =
        |label: usize| tokens.get(label).map_or(0, |&token| ROW.weights[usize::from(token)]);
    let blurred = Row { weights: std::array::from_fn(weight), goal: ROW.goal.map(label) };
    let table = TableBuilder::new(&blurred, Multisets::new(&[1, 1, 1, 3])).build().unwrap();
    table.heuristic(move |row: &[u8; 6]| row.map(label))
}

#[test]
fn sums_and_maxima_are_what_they_say_and_admissible_under_a_split_of_the_costs() {
    let parts = [[0, 1, 2], [3, 4, 5], [0, 2, 4], [1, 3, 5]].map(following);
    let [low, high, even, odd] = parts.clone();
    let sums = PatternDatabase::max([
        PatternDatabase::sum([low.clone(), high]),
        PatternDatabase::sum([even, odd]),
    ]);
    let nested = PatternDatabase::sum([sums.clone(), PatternDatabase::max([])]);
    let exact = TableBuilder::new(&ROW, Permutations::new(6, 6)).build().unwrap();
    let verdict = exact.check(&ROW, &nested).unwrap();
    assert_eq!((verdict.states, verdict.overestimated, verdict.inconsistent), (720, None, None));
    let twice = PatternDatabase::sum([low.clone(), low]);
    assert!(exact.check(&ROW, twice).unwrap().overestimated.is_some());

    let mut dice = Dice::new(6);
    for _ in 0..25 {
        let start = (0..12).fold(ROW.goal, |row, _| ROW.successor(&row, &dice.below(5)));
        let value = |database: &PatternDatabase<Row>| database.evaluate(&start).unwrap().value;
        let [a, b, c, d] = parts.each_ref().map(value);
        assert_eq!([value(&sums), value(&nested)], [(a + b).max(c + d); 2]);
        for (search, heuristic) in
            [ASTAR[0], ADAPTIVE, BATCHED].into_iter().flat_map(|s| [(s, &sums), (s, &nested)])
        {
            let report = search.run_informed(&ROW, heuristic, start, Limits::new()).unwrap();
            assert_eq!(report.solution().map(|path| path.cost), exact.distance(&start).unwrap());
        }
    }
}

#[test]
fn a_batch_cuts_off_the_same_nodes_as_a_depth_first_search() {
    let heuristic = PatternDatabase::max([
        following([0, 1, 2]),
        PatternDatabase::sum([[0, 2, 4], [1, 3, 5]].map(following)),
    ]);
    let unsolvable = Row { goal: [9; 6], ..ROW };
    for heuristic in [heuristic, PatternDatabase::max([])] {
        let iterations = |batched| {
            let search = IdaStar::new(&unsolvable, &heuristic, [1, 0, 2, 5, 3, 4]);
            let mut search = search.minimal_bounds(true).batched(batched);
            Vec::from_iter(
                std::iter::from_fn(|| search.step().unwrap())
                    .take_while(|one| one.generated < 20_000),
            )
        };
        // A batch reports a child's `f` by the first part that cuts it, so it may try more bounds.
        let (batched, depth_first) = (iterations(true), iterations(false));
        assert!(depth_first.len() > 3 && depth_first.iter().all(|one| batched.contains(one)));
    }
}

/// Merging vertices is an abstraction of any graph, and here actions cannot be undone.
#[test]
fn a_database_of_merged_vertices_gives_optimal_paths() {
    let mut refuted = 0;
    for seed in 0..500 {
        let network =
            if seed % 5 == 0 { Network::layered(seed, 3) } else { Network::random(seed, 10) };
        let edges = Vec::from_iter(
            network.steps.iter().flatten().map(|step| (step.from / 2, step.to / 2, step.cost)),
        );
        let goals = Vec::from_iter(network.goals.iter().map(|goal| goal / 2));
        if goals.is_empty() {
            continue;
        }
        let merged = Network::new(network.steps.len().div_ceil(2), &edges, &goals);
        let merged = merged.space::<u32, PLAIN>();
        let numbering = Enumeration::new(&merged, [0, goals[0]], Limits::new()).unwrap();
        let table = TableBuilder::new(&merged, numbering).build().unwrap();
        let merge = |&at: &usize| at / 2;
        for search in [ASTAR[0], ADAPTIVE, BATCHED] {
            let report = match seed % 5 {
                0 => search.run_informed(
                    &network.space::<u32, UNCHECKED>(),
                    &table.heuristic(merge),
                    0,
                    Limits::new(),
                ),
                _ => search.run_informed(
                    &network.space::<u32, PLAIN>(),
                    &table.heuristic(merge),
                    0,
                    Limits::new(),
                ),
            };
            let report = report.unwrap();
            assert_eq!(
                report.solution().map(|path| network.replay(&path.actions)),
                network.optimal_cost()
            );
            refuted += usize::from(
                report.outcome == Outcome::NoSolution && report.statistics.generated == 1,
            );
        }
    }
    assert!(refuted > 30, "{refuted}");
}

#[test]
fn a_state_outside_the_table_is_an_error_and_a_great_sum_is_no_dead_end() {
    let line = graph(|&n: &usize| n.checked_sub(1).map(|less| ((), less, 100_u8)), |&n| n == 0);
    let heuristic = TableBuilder::new(&line, Below(3)).build().unwrap().heuristic(|&n: &usize| n);
    assert!(matches!(AStar::new(&line, &heuristic, 3).run(), Err(Error::Heuristic(_))));
    let doubled = PatternDatabase::sum([heuristic.clone(), heuristic]);
    assert_eq!(AStar::new(&line, doubled, 2).run().unwrap().solution().unwrap().cost, 200);
}
