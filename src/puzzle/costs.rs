//! What it costs to slide each tile.

use std::{fmt, str::FromStr};

use super::{Board, Move, Name, Tile};

/// What a move costs, by the tile that slides. An optimal solution is a cheapest one.
///
/// It reads and prints as `unit`, `heavy`, `inverse` or `3,1,4,1,5`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileCosts {
    /// Every move costs 1.
    #[default]
    Unit,
    /// Tile t costs t. A letter costs its place in the alphabet.
    Heavy,
    /// Tile t costs 1/t.
    Inverse,
    /// A cost from 1 to a million for each tile, from the lowest name up. Tiles that have one name
    /// have one cost, which may be given once.
    List(Vec<u32>),
}

/// Costs that cannot be read, or that do not fit a board's tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CostsError(String);

const GREATEST_COST: u32 = 1_000_000;
/// The least common multiple of 1 to 18.
const INVERSE_SCALE: u32 = 12_252_240;
/// It leaves room in 64 bits for a cost of 2,000.
const GREATEST_DENOMINATOR: u64 = 1 << 53;

impl TileCosts {
    /// The cost of these moves, up to the first that leaves the board.
    ///
    /// ```
    /// use fbound::puzzle::{Move::*, TileCosts};
    ///
    /// assert_eq!(TileCosts::Heavy.total(&"1 2 3/0 4 5/7 8 6".parse()?, &[Right, Right, Down])?, 15.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn total(&self, board: &Board, moves: &[Move]) -> Result<f64, CostsError> {
        let weights = Weights::new(self, board)?;
        Ok(weights.of_moves(board, moves).map(u128::from).sum::<u128>() as f64
            / weights.denominator as f64)
    }

    /// The cost that a whole number stands for in a trace, an explanation, a check or a comparison.
    /// That is the number itself, but under [`Inverse`](TileCosts::Inverse) it counts small parts.
    /// A figure of `u32::MAX` stands for any greater cost too.
    pub fn value(&self, figure: impl Into<f64>) -> f64 {
        figure.into() / f64::from(self.scale())
    }

    fn scale(&self) -> u32 {
        if *self == TileCosts::Inverse { INVERSE_SCALE } else { 1 }
    }
}

/// The costs of one puzzle's tiles, as whole numbers over one denominator, so that sums are exact.
#[derive(Clone)]
pub(crate) struct Weights {
    pub costs: TileCosts,
    /// By tile.
    numerators: Vec<u64>,
    denominator: u64,
}

impl Weights {
    pub fn new(costs: &TileCosts, board: &Board) -> Result<Weights, CostsError> {
        let names = Vec::from_iter((1..board.shape().area() as u16).map(|it| board.name(Tile(it))));
        let numbers = names.iter().map(|name| u64::from(name.number()));
        let mut denominator = 1;
        let mut numerators = match costs {
            TileCosts::Unit => vec![1; names.len()],
            TileCosts::Heavy => numbers.collect(),
            TileCosts::Inverse => {
                denominator = numbers.clone().try_fold(1, common_multiple).ok_or_else(|| {
                    CostsError(
                        "inverse costs are added as exact fractions, and these tiles have no \
                         common denominator that is small enough; the tiles 1 to 40 have"
                            .into(),
                    )
                })?;
                numbers.map(|number| denominator / number).collect()
            }
            TileCosts::List(list) => listed(list, &names).map_err(CostsError)?,
        };
        numerators.insert(0, 0);
        Ok(Weights { costs: costs.clone(), numerators, denominator })
    }

    #[inline(always)]
    pub fn of(&self, tile: Tile) -> u64 {
        self.numerators[tile.index()]
    }

    /// Up to the first move that leaves the board.
    fn of_moves(&self, board: &Board, moves: &[Move]) -> impl Iterator<Item = u64> {
        let mut board = board.clone();
        moves.iter().map_while(move |&direction| board.slide(direction)).map(|tile| self.of(tile))
    }

    pub fn total(&self, board: &Board, moves: &[Move]) -> u64 {
        self.of_moves(board, moves).fold(0, u64::saturating_add)
    }

    /// The cost that a sum of weights stands for.
    pub fn value(&self, sum: u64) -> f64 {
        sum as f64 / self.denominator as f64
    }

    /// The figure whose [value](TileCosts::value) is that cost, rounded down; or `u32::MAX`.
    pub fn figure(&self, sum: u64) -> u32 {
        let scaled = u128::from(sum) * u128::from(self.costs.scale());
        u32::try_from(scaled / u128::from(self.denominator)).unwrap_or(u32::MAX)
    }
}

/// The least, by Euclid's algorithm, unless that is too great a denominator.
fn common_multiple(a: u64, b: u64) -> Option<u64> {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).checked_mul(b).filter(|&multiple| multiple <= GREATEST_DENOMINATOR)
}

/// The cost of each of the tiles that have these names.
fn listed(list: &[u32], names: &[Name]) -> Result<Vec<u64>, String> {
    list.iter().try_for_each(|cost| parse_cost(&cost.to_string()).map(drop))?;
    let mut all = names.to_vec();
    all.sort();
    let mut distinct = all.clone();
    distinct.dedup();
    let Some(order) = [&all, &distinct].into_iter().find(|order| order.len() == list.len()) else {
        let kinds = match distinct.len() {
            count if count < all.len() => format!(" with {count} different names"),
            _ => String::new(),
        };
        let (given, tiles) = (list.len(), all.len());
        return Err(format!("the list has {given} costs, and the board has {tiles} tiles{kinds}"));
    };
    if let Some(at) =
        (1..list.len()).find(|&at| order[at] == order[at - 1] && list[at] != list[at - 1])
    {
        return Err(format!("the tiles named {} are alike, so they must cost the same", order[at]));
    }
    Ok(names.iter().map(|name| list[order.partition_point(|it| it < name)].into()).collect())
}

/// With a cost of 0, IDA* would go round in circles for ever.
fn parse_cost(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|cost| (1..=GREATEST_COST).contains(cost)).ok_or_else(|| {
        format!("a tile's cost is a whole number from 1 to {GREATEST_COST}, not {text}")
    })
}

impl FromStr for TileCosts {
    type Err = CostsError;

    fn from_str(text: &str) -> Result<TileCosts, CostsError> {
        let mut named = [TileCosts::Unit, TileCosts::Heavy, TileCosts::Inverse].into_iter();
        if let Some(costs) = named.find(|it| it.to_string().eq_ignore_ascii_case(text.trim())) {
            return Ok(costs);
        } else if !text.contains(|c: char| c.is_ascii_digit()) {
            let choices = "unit, heavy, inverse, or a list such as 3,1,4,1,5,9,2,6";
            return Err(CostsError(format!("the costs must be {choices}")));
        }
        let words = text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c));
        let list = words.filter(|word| !word.is_empty()).map(parse_cost);
        list.collect::<Result<_, _>>().map(TileCosts::List).map_err(CostsError)
    }
}

impl fmt::Display for TileCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TileCosts::Unit => f.pad("unit"),
            TileCosts::Heavy => f.pad("heavy"),
            TileCosts::Inverse => f.pad("inverse"),
            TileCosts::List(list) => {
                f.pad(&Vec::from_iter(list.iter().map(u32::to_string)).join(","))
            }
        }
    }
}
