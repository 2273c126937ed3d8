//! The sides that a text states.

use std::fmt;

use crate::puzzle::Shape;
use crate::text::free::lex::{Kind, Token};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub rows: Option<u16>,
    pub cols: Option<u16>,
    /// A key such as `rows` or `reshape` names them. Other numbers only look like a size.
    pub is_keyed: bool,
    /// The key stands outside the board's own call or object.
    pub is_outside: bool,
}

impl Sides {
    /// Sides with no key, which serve only a board that they fit.
    pub fn loose(shape: Shape) -> Sides {
        let (rows, cols) = (Some(shape.rows() as u16), Some(shape.cols() as u16));
        Sides { rows, cols, ..Sides::default() }
    }

    pub fn side(number: Option<u32>) -> Option<u16> {
        number.filter(|it| (1..=Shape::MAX_SIDE as u32).contains(it)).map(|it| it as u16)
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

    /// That shape, unless it rests on one side that is outside, or that may count a table's lines.
    #[inline]
    pub fn trusted_shape(self, area: usize) -> Option<Shape> {
        let flattens = |shape: &Shape| shape.is_line() && area.isqrt().pow(2) == area;
        self.shape(area).filter(|it| self.area().is_some() || !self.is_outside && !flattens(it))
    }

    /// Whether both sides are the board's own.
    pub fn are_certain(self) -> bool {
        self.is_keyed && !self.is_outside && self.area().is_some()
    }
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

/// The shape that `3 4`, `3x4` or `3 x 4` names.
pub fn size_in(tokens: &[Token]) -> Option<Shape> {
    match tokens {
        [size] if size.kind == Kind::Glyphs => size.to_string().parse().ok(),
        [rows, cols] => Shape::new(rows.number()? as usize, cols.number()? as usize).ok(),
        [rows, by, cols] if by.is("x * by") => size_in(&[*rows, *cols]),
        _ => None,
    }
}

/// Whether the tokens count from 0 or from 1, as the numbers of a table's columns do.
pub fn counts_up(tokens: &[Token]) -> bool {
    let counts_from = |first| (first..).zip(tokens).all(|(n, token)| token.number() == Some(n));
    counts_from(0) || counts_from(1)
}
