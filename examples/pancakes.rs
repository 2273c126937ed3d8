//! Sorts a stack of pancakes with the fewest flips, by IDA* with the gap heuristic (Helmert 2010).
//!
//! `cargo run --release --example pancakes -- 3 1 4 5 2`

use std::{convert::Infallible, error::Error};

use fbound::search::{Domain, Estimate, Heuristic, IdaStar, Undo};

/// A state lists the sizes 1 to n from the top, and then the plate as n + 1.
/// An action is the number of pancakes to flip.
struct Pancakes;

impl Domain for Pancakes {
    type State = Vec<usize>;
    type Action = usize;
    type Cost = u32;

    // A flip undoes itself, so one stack serves the whole search.
    const UNDO: Option<Undo<Self>> = Some(Self::apply);
    // Every stack can be sorted and no flip is free, so cycles do no harm.
    const CHECK_CYCLES: bool = false;

    fn actions(&self, stack: &Vec<usize>, visit: impl FnMut(usize)) {
        (2..stack.len()).for_each(visit);
    }
    fn cost(&self, _: &Vec<usize>, _: &usize) -> u32 {
        1
    }
    fn apply(&self, stack: &mut Vec<usize>, &count: &usize) {
        stack[..count].reverse();
    }
    fn is_goal(&self, stack: &Vec<usize>) -> bool {
        stack.is_sorted()
    }
    fn reverses(&self, last: &usize, next: &usize) -> bool {
        last == next
    }
}

/// Counts the neighbours that are not next in size. A flip parts only one pair.
struct Gaps;

fn gap(upper: usize, lower: usize) -> u32 {
    u32::from(upper.abs_diff(lower) > 1)
}

impl Heuristic<Pancakes> for Gaps {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, stack: &Vec<usize>) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(stack.windows(2).map(|pair| gap(pair[0], pair[1])).sum()))
    }

    fn update(
        &self,
        parent: &Estimate<u32>,
        &count: &usize,
        stack: &Vec<usize>,
    ) -> Result<Estimate<u32>, Infallible> {
        let (made, parted) = (gap(stack[count - 1], stack[count]), gap(stack[0], stack[count]));
        Ok(Estimate::new(parent.value + made - parted))
    }
}

/// How many pancakes to flip each time.
pub fn flips(sizes: &[usize]) -> Result<Vec<usize>, Box<dyn Error>> {
    if let Some(missing) = (1..=sizes.len()).find(|size| !sizes.contains(size)) {
        return Err(format!("give the sizes 1 to {}: {missing} is missing", sizes.len()).into());
    }
    let stack = [sizes, &[sizes.len() + 1]].concat();
    let report = IdaStar::new(&Pancakes, Gaps, stack).run()?;
    Ok(report.solution().ok_or("no solution")?.actions.clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    let size = |word: String| word.parse().map_err(|_| format!("{word} is not a size"));
    let mut sizes = std::env::args().skip(1).map(size).collect::<Result<Vec<_>, _>>()?;
    if sizes.is_empty() {
        sizes = vec![9, 16, 3, 12, 7, 1, 14, 5, 11, 2, 15, 8, 4, 13, 6, 10];
    }
    let flips = flips(&sizes)?;
    println!("{sizes:?} takes {} flips: {flips:?}", flips.len());
    Ok(())
}
