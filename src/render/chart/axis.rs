//! An axis: its range, and labels that are few enough not to touch.

use std::ops::Range;

use crate::render::figures::grouped;

/// What an axis measures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Whole,
    Percent,
    LogNodes,
    LogSeconds,
}

/// Values become whole *places*, this many to a unit or to a power of ten.
const UNIT: i64 = 1000;

pub(super) struct Axis {
    scale: Scale,
    /// The least and the greatest unit or power.
    low: i64,
    high: i64,
}

impl Scale {
    pub fn place(self, value: f64) -> i64 {
        let units = match self {
            Scale::Whole | Scale::Percent => value,
            Scale::LogNodes => value.max(1.0).log10(),
            Scale::LogSeconds => (value * 1e9).max(1.0).log10(),
        };
        (units * UNIT as f64).round() as i64
    }

    pub fn label(self, place: i64) -> String {
        let in_units = |names: &[&str]| {
            let (power, last) = ((place / UNIT) as usize, names.len() - 1);
            let name = last.min(power / 3);
            grouped(10_u64.saturating_pow((power - 3 * name) as u32)) + names[name]
        };
        match self {
            Scale::Whole => grouped((place / UNIT) as u64),
            Scale::Percent => format!("{}%", place / UNIT),
            Scale::LogNodes => in_units(&["", "k", "M", "G", "T"]),
            Scale::LogSeconds => in_units(&[" ns", " µs", " ms", " s"]),
        }
    }
}

impl Axis {
    /// The shortest that holds these values.
    pub fn new(scale: Scale, values: impl Iterator<Item = f64>) -> Axis {
        let places = Vec::from_iter(values.map(|value| scale.place(value)));
        let low = places.iter().min().map_or(0, |least| least / UNIT);
        let high = places.iter().max().map_or(0, |most| (most + UNIT - 1) / UNIT);
        match scale {
            Scale::Percent => Axis { scale, low: 0, high: 100 },
            Scale::Whole => Axis { scale, low, high },
            _ => Axis { scale, low, high: high.max(low + 1) },
        }
    }

    /// With room for a mark at either end.
    pub fn range(&self) -> Range<i64> {
        let least = if self.scale == Scale::Whole { UNIT / 2 } else { 0 };
        let room = least.max((self.high - self.low) * UNIT / 25);
        self.low * UNIT - room..self.high * UNIT + room
    }

    /// The places of labels at a round step, where `fit` tells how many of a length there is room for.
    pub fn ticks(&self, fit: impl Fn(usize) -> usize) -> Vec<i64> {
        let is_log = matches!(self.scale, Scale::LogNodes | Scale::LogSeconds);
        let firsts = if is_log { [1, 2, 3] } else { [1, 2, 5] };
        let steps = (0..15).flat_map(|power| firsts.map(|first| first * 10_i64.pow(power)));
        let longest = self.scale.label(self.high * UNIT).len().max(if is_log { 6 } else { 0 });
        let most = fit(longest).max(2) as i64;
        let step = steps.into_iter().find(|step| (self.high - self.low) / step < most).unwrap_or(1);
        let multiples = (self.low + step - 1) / step..=self.high / step;
        multiples.map(|multiple| multiple * step * UNIT).collect()
    }
}
