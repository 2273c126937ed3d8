//! Finds the best few of many ranks, without sorting them.

use crate::search::meter::reserved;

pub(super) struct Selection<R> {
    ranks: Vec<R>,
    chosen: Vec<u32>,
}

impl<R: Ord + Copy> Selection<R> {
    pub fn new() -> Selection<R> {
        Selection { ranks: Vec::new(), chosen: Vec::new() }
    }

    /// Chooses the `count` least ranks; of equal ones, the first.
    pub fn choose(&mut self, ranks: impl ExactSizeIterator<Item = R> + Clone, count: usize) {
        self.chosen.clear();
        if ranks.len() <= count {
            return self.chosen.extend(0..ranks.len() as u32);
        }
        self.ranks.clear();
        self.ranks.extend(ranks.clone());
        let (lesser, &mut last, _) = self.ranks.select_nth_unstable(count - 1);
        let mut ties = 1 + lesser.iter().filter(|&&rank| rank == last).count();

        // Which are kept is unpredictable, so every place is written, and only some writes count.
        self.chosen.resize(count + 1, 0);
        let mut kept = 0;
        for (place, rank) in ranks.enumerate() {
            let is_kept_tie = (rank == last) & (ties > 0);
            self.chosen[kept] = place as u32;
            kept += usize::from((rank < last) | is_kept_tie);
            ties -= usize::from(is_kept_tie);
        }
        self.chosen.truncate(count);
    }

    /// The places of the chosen ranks, in rising order.
    pub fn chosen(&self) -> &[u32] {
        &self.chosen
    }

    pub fn bytes(&self) -> usize {
        reserved(&self.ranks) + reserved(&self.chosen)
    }
}
