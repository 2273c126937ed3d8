//! A board's shape, from the way it is written and from the sizes that were given.

use super::finder::Finder;
use super::reading::{Layout, Reading};
use super::row::End;
use crate::puzzle::{Shape, ShapeError};

impl<R> Finder<R> {
    /// The shape of `area` tiles that are written as `height` rows of `width`.
    pub fn shape(
        &self,
        at: usize,
        reading: Reading,
        (height, width): (usize, usize),
        area: usize,
    ) -> Result<Shape, String> {
        let row = &self.rows[at];
        let groups = row.tokens.len();
        let is_grouped = height == 1
            && reading.spelling.is_compact()
            && reading.layout == Layout::Plain
            && groups > 1
            && groups < area;
        let written = match (height, width) {
            _ if is_grouped => Some((groups, area / groups)),
            (1, _) | (_, 0) => None,
            (_, 1) if row.end != End::Joined => None,
            _ => Some((height, width)),
        };
        let side = area.isqrt();
        let square = (side * side == area && side > 1).then_some((side, side));
        // These may show the rows, or only break up a list.
        let is_loose = is_grouped || width == 1 || row.end == End::Wrapped;
        let given = || {
            [row.sides.trusted_shape(area), self.announced, self.goal_shape]
                .into_iter()
                .flatten()
                .find(|shape| shape.area() == area)
        };
        if self.size.is_none() && row.sides.binds(area) {
            let sides = row.sides;
            return match (sides.shape(area), written) {
                (None, _) => Err(format!(
                    "{area} tiles fill no board that is {sides}, as the text says: give --size"
                )),
                (Some(shape), Some((rows, cols))) if !is_loose && rows != shape.rows() => {
                    Err(format!(
                        "the board is written as {rows}x{cols}, but the text says {shape}: \
                         write it as the one or the other"
                    ))
                }
                (Some(shape), _) => Ok(shape),
            };
        }
        if self.size.is_none()
            && is_loose
            && row.sides.area().is_none()
            && let Some(shape) = row.sides.trusted_shape(area)
        {
            return Ok(shape);
        }
        let (rows, cols) = match (self.size, written) {
            (Some(size), _) if size.area() != area => {
                return Err(format!(
                    "{area} tiles do not fill {size}, which has {} cells",
                    size.area()
                ));
            }
            (Some(size), Some((rows, cols))) if !is_loose && rows != size.rows() => {
                return Err(format!(
                    "the board is written as {rows}x{cols}, but the size given is {size}"
                ));
            }
            (Some(size), _) => return Ok(size),
            (None, Some(written)) if !is_loose || square.is_none_or(|square| square == written) => {
                written
            }
            (None, Some((rows, cols))) => {
                let both = || {
                    format!("this is a {rows}x{cols} board or a {side}x{side} board: give --size")
                };
                return given().ok_or_else(both);
            }
            (None, None) => match given() {
                Some(shape) => return Ok(shape),
                None => square.ok_or_else(|| unknown_shape(area))?,
            },
        };
        Shape::new(rows, cols).map_err(|error| error.to_string())
    }
}

fn unknown_shape(area: usize) -> String {
    let shapes = (1..=Shape::MAX_SIDE).filter(|rows| area.is_multiple_of(*rows));
    let shapes: Vec<Shape> = shapes.filter_map(|rows| Shape::new(rows, area / rows).ok()).collect();
    let names = shapes.iter().filter(|shape| shapes.len() <= 2 || !shape.is_line());
    let names: Vec<String> = names.map(Shape::to_string).collect();
    match names.is_empty() {
        true => format!("{area} tiles fill no board: {}", ShapeError::TooLarge),
        false => format!(
            "the shape is unknown: give --size, since {area} tiles could be {}",
            names.join(" or ")
        ),
    }
}
