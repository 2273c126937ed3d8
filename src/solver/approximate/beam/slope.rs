//! Takes out of the ranking the gain that the blank makes merely by where it goes: the *slope*.
//!
//! Tiles tend to lie outwards of their homes, so a blank that moves outwards seems to gain at every
//! step. It loses as much on the way back, and a beam that does not know this stays in a corner.
//! Only going round in loops does lasting good. So the part of the gain that depends on nothing but
//! where the blank ends up is worked out, by solving Poisson's equation, and charged to the blank.

use std::f32::consts::PI;

use crate::puzzle::{Cell, Move};
use crate::solver::approximate::permutation::Permutation;

/// What to charge the blank in each cell, give or take a constant. `count` is what a tile in a
/// cell counts if it has a given offset; `heat` draws the blank to where tiles are far from home.
pub(super) fn charges(
    permutation: &Permutation,
    count: impl Fn(Cell, [i32; 2]) -> i32,
    heat: f32,
) -> Vec<f32> {
    let (shape, rows, cols) =
        (permutation.shape, permutation.shape.rows(), permutation.shape.cols());
    let offsets: Vec<[i32; 2]> = shape.cells().map(|cell| permutation.offset(cell)).collect();
    let mut sources = vec![0.0; shape.area()];
    for cell in shape.cells() {
        let offset = offsets[cell.index()];
        sources[cell.index()] -= heat * ((offset[0].abs() + offset[1].abs()) as f32).sqrt();
        for (direction, [down, right]) in [(Move::Down, [1, 0]), (Move::Right, [0, 1])] {
            let Some(next) = shape.neighbor(cell, direction) else { continue };
            let other = offsets[next.index()];
            let there = count(cell, [other[0] + down, other[1] + right]) - count(next, other);
            let back = count(next, [offset[0] - down, offset[1] - right]) - count(cell, offset);
            let loss = (there - back) as f32 / 2.0;
            sources[cell.index()] += loss;
            sources[next.index()] -= loss;
        }
    }

    // Among cosine waves the equation is a division. Short waves are noise, and are damped.
    let (down, across) = (waves(rows), waves(cols));
    let mut amounts = product(&product(&down, &sources, cols), &transposed(&across, cols), cols);
    let curvature = |wave: usize, len: usize| 2.0 - 2.0 * (PI * wave as f32 / len as f32).cos();
    for (place, amount) in amounts.iter_mut().enumerate().skip(1) {
        let curvature = curvature(place / cols, rows) + curvature(place % cols, cols);
        *amount /= curvature * (1.0 + curvature / 2.0);
    }
    amounts[0] = 0.0;
    product(&product(&transposed(&down, rows), &amounts, cols), &across, cols)
}

/// An orthonormal matrix with a cosine wave in each row.
fn waves(len: usize) -> Vec<f32> {
    let cosines: Vec<f32> =
        (0..4 * len).map(|n| (PI * n as f32 / (2 * len) as f32).cos()).collect();
    let entry = |place: usize| {
        let (wave, line) = (place / len, place % len);
        let scale = (if wave == 0 { 1.0 } else { 2.0 } / len as f32).sqrt();
        scale * cosines[wave * (2 * line + 1) % (4 * len)]
    };
    (0..len * len).map(entry).collect()
}

fn transposed(square: &[f32], len: usize) -> Vec<f32> {
    (0..len * len).map(|place| square[place % len * len + place / len]).collect()
}

/// The product of two matrices, of which the right one has `cols` columns.
fn product(left: &[f32], right: &[f32], cols: usize) -> Vec<f32> {
    let inner = right.len() / cols;
    let mut result = vec![0.0; left.len() / inner * cols];
    for (sums, factors) in result.chunks_mut(cols).zip(left.chunks(inner)) {
        for (factor, row) in factors.iter().zip(right.chunks(cols)) {
            sums.iter_mut().zip(row).for_each(|(sum, entry)| *sum += factor * entry);
        }
    }
    result
}
