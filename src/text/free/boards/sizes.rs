//! A board's shape, from the way it is written and from the sizes that were given.

use super::reading::{Layout, Reading};
use crate::puzzle::{Shape, ShapeError};
use crate::text::free::rows::{End, Row};

/// The sizes that hold for more than one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Sizes {
    /// The user's, which every board must have.
    pub given: Option<Shape>,
    /// That of a line such as `2 3`.
    pub announced: Option<Shape>,
    pub of_goal: Option<Shape>,
}

pub(super) fn square(area: usize) -> Option<Shape> {
    Shape::new(area.isqrt(), area.isqrt()).ok().filter(|shape| area > 1 && shape.area() == area)
}

impl Sizes {
    /// The shape of `area` tiles that are written from `row` on, as `height` rows of `width`.
    pub fn shape(
        self,
        row: &Row,
        reading: Reading,
        (height, width): (usize, usize),
        area: usize,
    ) -> Result<Shape, String> {
        let (groups, sides) = (row.tokens.len(), row.sides);
        let is_grouped = height == 1
            && reading.0.is_compact()
            && reading.1 == Layout::Plain
            && (2..area).contains(&groups);
        let written = match (height, width) {
            _ if is_grouped => Some((groups, area / groups)),
            (1, _) | (_, 0) => None,
            (_, 1) if row.end != End::Joined => None,
            _ => Some((height, width)),
        };
        // These may show the rows, or only break up a list.
        let is_loose = is_grouped || width == 1 || row.end == End::Wrapped;
        let conflict =
            |shape: Shape| written.filter(|&(rows, _)| !is_loose && rows != shape.rows());
        if let Some(size) = self.given {
            return match conflict(size) {
                _ if size.area() != area => {
                    Err(format!("{area} tiles do not fill {size}, which has {} cells", size.area()))
                }
                Some((rows, cols)) => Err(format!(
                    "the board is written as {rows}x{cols}, but the size given is {size}"
                )),
                None => Ok(size),
            };
        }
        // Sides that are both longer than the board may be pixels.
        if sides.are_certain() && sides.rows.min(sides.cols) <= area.try_into().ok() {
            let misfit = || {
                format!("{area} tiles fill no board that is {sides}, as the text says: give --size")
            };
            let shape = sides.shape(area).ok_or_else(misfit)?;
            return conflict(shape).map_or(Ok(shape), |(rows, cols)| {
                Err(format!("the board is written as {rows}x{cols}, but the text says {shape}: write it as the one or the other"))
            });
        }
        let stated = sides.trusted_shape(area);
        let hinted = || {
            [stated, self.announced, self.of_goal]
                .into_iter()
                .flatten()
                .find(|it| it.area() == area)
        };
        match (written, square(area), stated) {
            (_, _, Some(shape)) if is_loose && sides.area().is_none() => Ok(shape),
            (Some((rows, cols)), Some(square), _) if is_loose && rows != cols => hinted()
                .ok_or_else(|| {
                    format!("this is a {rows}x{cols} board or a {square} board: give --size")
                }),
            (Some((rows, cols)), ..) => Shape::new(rows, cols).map_err(|error| error.to_string()),
            (None, square, _) => hinted().or(square).ok_or_else(|| unknown_shape(area)),
        }
    }
}

fn unknown_shape(area: usize) -> String {
    let shapes = (1..=Shape::MAX_SIDE).filter_map(|rows| Shape::new(rows, area / rows).ok());
    let shapes = Vec::from_iter(shapes.filter(|shape| shape.area() == area));
    let names = shapes.iter().filter(|shape| shapes.len() <= 2 || !shape.is_line());
    match Vec::from_iter(names.map(Shape::to_string)).join(" or ") {
        names if names.is_empty() => {
            format!("{area} tiles fill no board: {}", ShapeError::TooLarge)
        }
        names => format!("the shape is unknown: give --size, since {area} tiles could be {names}"),
    }
}
