//! The lexicographic rank of the tiles' order, and how a vertical move changes it.
//!
//! A rank's digits are the order's Lehmer code: for each tile, how many smaller ones follow it.

/// The digits of a rank that belong to the tiles that one vertical move rotates.
pub(super) struct Window {
    /// The number of orders of the tiles after the window.
    after: u64,
    /// What the digits become, rotated left and right.
    rotated: [Vec<u32>; 2],
}

impl Window {
    /// For the first `width` of an order's last `remaining` tiles.
    pub fn new(remaining: usize, width: usize) -> Window {
        let values: u64 = (remaining - width + 1..=remaining).map(|radix| radix as u64).product();
        let mut tiles = Vec::new();
        let rotated = [1, width - 1].map(|steps| {
            let rotate = |digits| {
                tiles.splice(.., 0..remaining);
                arrange(&mut tiles, width, digits);
                tiles[..width].rotate_left(steps);
                (0..width).fold(0, |digits, at| {
                    let smaller = tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
                    digits * (remaining - at) + smaller
                }) as u32
            };
            (0..values).map(rotate).collect()
        });
        Window { after: (1..=(remaining - width) as u64).product(), rotated }
    }

    #[inline]
    pub fn rotate(&self, order: u64, parity: u64, right: bool) -> u64 {
        let rotated = &self.rotated[usize::from(right)];
        let replace = |upper: u64| {
            let digits = upper % rotated.len() as u64;
            upper - digits + u64::from(rotated[digits as usize])
        };
        match self.after / 2 {
            // The digit that halving dropped is in the window.
            0 => replace(whole_rank(order, parity)) / 2,
            run => replace(order / run) * run + order % run,
        }
    }
}

/// Turns ascending items into the arrangement whose first `places` digits spell `rank`.
pub(super) fn arrange<T>(items: &mut [T], places: usize, rank: u64) {
    let count = items.len();
    let mut weight: u64 = (count - places + 1..=count).map(|radix| radix as u64).product();
    for place in 0..places {
        let radix = (count - place) as u64;
        weight /= radix;
        items[place..=place + (rank / weight % radix) as usize].rotate_right(1);
    }
}

/// Restores a rank's last digit: the digits add up to the number of inversions.
#[inline]
pub(super) fn whole_rank(half: u64, parity: u64) -> u64 {
    let (mut rest, mut radix, mut sum) = (half, 3, parity);
    while rest > 0 {
        (sum, rest, radix) = (sum + rest % radix, rest / radix, radix + 1);
    }
    2 * half + sum % 2
}
