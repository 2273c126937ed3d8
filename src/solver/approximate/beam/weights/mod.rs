//! What the ranking counts against a board, and how much.
//!
//! Only the numbers' ratios matter. `fit.rs` fits them on seeded boards.

#[cfg(test)]
mod fit;

/// From a tile to its home: down and right or, for a pair, along it and across it.
type Offset = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// Squared distances keep any tile from being left far behind, which would take long to mend.
    squared: f32,
    manhattan: f32,
    /// Negative, as a tile that is home too early has to be moved again.
    misplaced: f32,
    /// For a tile that is in neither its row nor its column.
    diagonal: f32,
    /// Added to the first three in proportion to a cell's distance from the blank's home.
    far_squared: f32,
    far_manhattan: f32,
    far_misplaced: f32,
    /// For a misplaced tile, and each wall that it touches.
    pub cornered: f32,
    /// For the blank, when it is farthest from its home.
    pub far_blank: f32,
    /// For the blank's squared distance from the middle, on a board as mixed as a random one.
    /// On a small board this does what [`slope`](super::slope) does on a large one.
    pub outer_blank: f32,
    /// How much of the slope is levelled, and how strongly misplaced tiles draw the blank.
    pub slope: f32,
    pub heat: f32,
    /// For two tiles that are in their home line, in the wrong order.
    pub conflict: f32,
    /// The rest is for two tiles side by side; see [`pair`](Weights::pair).
    parting: f32,
    crossing: f32,
    swapping: f32,
    one_home: f32,
    head_on: f32,
    blocked: f32,
    queued: f32,
    turning: f32,
}

/// Each phase of an attempt has its own weights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phases {
    pub sorting: Weights,
    pub border: Weights,
    pub finishing: Weights,
}

pub(super) const FITTED: Phases = Phases { sorting: SORTING, border: BORDER, finishing: FINISHING };

/// For taking a small board all the way to its goal.
const FINISHING: Weights = Weights {
    squared: 4.3,
    manhattan: -0.8,
    misplaced: -2.2,
    diagonal: 4.4,
    far_squared: -0.5,
    far_manhattan: -1.0,
    far_misplaced: -0.5,
    cornered: 2.5,
    far_blank: -3.9,
    outer_blank: 3.0,
    slope: 0.0,
    heat: 0.0,
    conflict: 22.6,
    parting: 0.9,
    crossing: 1.0,
    swapping: -4.1,
    one_home: 0.6,
    head_on: 7.3,
    blocked: 3.4,
    queued: 1.1,
    turning: -2.1,
};

/// For bringing the tiles of a large board near their homes.
const SORTING: Weights = Weights {
    squared: 4.5,
    manhattan: 0.0,
    misplaced: -4.2,
    diagonal: 2.1,
    far_squared: -0.2,
    far_manhattan: 0.0,
    far_misplaced: 0.0,
    cornered: 0.0,
    far_blank: -6.0,
    outer_blank: 0.0,
    slope: 0.97,
    heat: 0.6,
    conflict: 17.5,
    parting: 0.6,
    crossing: 1.3,
    swapping: -2.0,
    one_home: -0.7,
    head_on: 10.0,
    blocked: 5.7,
    queued: 1.9,
    turning: -0.6,
};

/// For the rest of the board while a border is placed.
const BORDER: Weights = Weights {
    squared: 4.5,
    manhattan: 0.0,
    misplaced: -3.8,
    diagonal: 2.6,
    far_squared: -0.2,
    far_manhattan: 4.2,
    far_misplaced: 0.0,
    cornered: 0.8,
    far_blank: 0.0,
    outer_blank: 0.0,
    slope: 0.95,
    heat: 1.3,
    conflict: 24.0,
    parting: 1.0,
    crossing: 1.3,
    swapping: 0.0,
    one_home: -0.6,
    head_on: 10.4,
    blocked: 4.0,
    queued: 0.2,
    turning: -0.6,
};

impl Weights {
    /// Each `variant` leads the beam along other paths.
    pub fn varied(self, variant: usize) -> Weights {
        const SHADES: [f32; 7] = [1.0, 1.15, 0.87, 1.3, 0.93, 1.07, 0.8];
        // The small drift keeps any two variants apart.
        let shade = SHADES[variant % SHADES.len()] + 0.01 * (variant / SHADES.len() % 16) as f32;
        Weights { squared: self.squared * shade, ..self }
    }

    /// What a tile counts anywhere, and what it counts on top when far from the blank's home.
    pub fn tile(&self, offset: Offset) -> [f32; 2] {
        let [down, right] = offset.map(|lines| lines.abs() as f32);
        let sizes = [down * down + right * right, down + right, (down + right).min(1.0)];
        let sum = |weights: [f32; 3]| (0..3).map(|n| weights[n] * sizes[n]).sum::<f32>();
        let anywhere = sum([self.squared, self.manhattan, self.misplaced]);
        let far = sum([self.far_squared, self.far_manhattan, self.far_misplaced]);
        [anywhere + self.diagonal * (down * right).min(1.0), far]
    }

    /// What two neighbours count, where going along leads from the first to the second.
    pub fn pair(&self, first: Offset, second: Offset) -> f32 {
        let [closing, shear] = [first[0] - second[0], first[1] - second[1]];
        let is_blocked = |along: i32, other: i32| along > 0 && other == 0;
        let traits = [
            (self.crossing, closing >= 2),
            (self.swapping, closing >= 2 && shear == 0),
            (self.one_home, (first == [0, 0]) != (second == [0, 0])),
            (self.head_on, first[0] > 0 && second[0] < 0),
            (self.blocked, is_blocked(first[0], second[0]) || is_blocked(-second[0], first[0])),
            (self.queued, first[0] * second[0] > 0),
            (self.turning, first[1] * second[1] < 0),
        ];
        let parting = self.parting * (closing.abs() + shear.abs()).min(4) as f32;
        parting + traits.iter().filter(|(_, holds)| *holds).map(|(weight, _)| weight).sum::<f32>()
    }
}
