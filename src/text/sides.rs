//! The sides that a label states.

use std::fmt;

use super::token::{MINUS_ONE, Token};
use crate::puzzle::Shape;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sides {
    pub rows: Option<u16>,
    pub cols: Option<u16>,
    /// A key such as `rows` or `reshape` names them. Other numbers only look like a size.
    pub is_firm: bool,
    /// The key stands outside the board's own call or object.
    pub is_stray: bool,
}

impl Sides {
    pub fn loose(shape: Shape) -> Sides {
        let (rows, cols) = (Some(shape.rows() as u16), Some(shape.cols() as u16));
        Sides { rows, cols, ..Sides::default() }
    }

    /// The arguments of `reshape`, in which -1 stands for whatever is left.
    pub fn of_arguments(entries: &[Token]) -> Option<Sides> {
        let [rows, cols] = entries else { return None };
        let is_side = |token: &Token| token.value == MINUS_ONE || side(token).is_some();
        entries.iter().all(is_side).then(|| Sides {
            rows: side(rows),
            cols: side(cols),
            is_firm: true,
            is_stray: false,
        })
    }

    /// The number of cells, if both sides are known.
    pub fn area(self) -> Option<usize> {
        Some(usize::from(self.rows?) * usize::from(self.cols?))
    }

    /// The shape with these sides that `area` tiles fill.
    #[inline]
    pub fn shape(self, area: usize) -> Option<Shape> {
        let rows = self.rows.map(usize::from).or_else(|| Some(area / usize::from(self.cols?)))?;
        let cols = self.cols.map_or(area / rows.max(1), usize::from);
        Shape::new(rows, cols).ok().filter(|shape| shape.area() == area)
    }

    /// That shape, unless it rests on one side that is stray, or that may count a table's lines.
    #[inline]
    pub fn trusted_shape(self, area: usize) -> Option<Shape> {
        let flattens = |shape: &Shape| shape.is_line() && area.isqrt().pow(2) == area;
        self.shape(area).filter(|it| self.area().is_some() || !self.is_stray && !flattens(it))
    }

    /// Whether both sides are the board's own.
    #[inline]
    pub fn are_certain(self) -> bool {
        self.is_firm && !self.is_stray && self.area().is_some()
    }

    /// Whether a board of `area` tiles must have them. Longer sides may be pixels, or a count.
    #[inline]
    pub fn binds(self, area: usize) -> bool {
        self.are_certain()
            && [self.rows, self.cols].into_iter().flatten().any(|side| usize::from(side) <= area)
    }
}

pub(super) fn side(token: &Token) -> Option<u16> {
    let is_side = |number: &u32| (1..=Shape::MAX_SIDE as u32).contains(number);
    token.number().filter(is_side).map(|number| number as u16)
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rows, self.cols) {
            (Some(rows), Some(cols)) => write!(f, "{rows}x{cols}"),
            (Some(rows), None) => write!(f, "{rows} high"),
            (None, cols) => write!(f, "{} wide", cols.unwrap_or(0)),
        }
    }
}
