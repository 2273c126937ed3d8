//! Numbers as people read them.

use crate::puzzle::{Goal, Metric, Shape, TileCosts};

/// `181,440`.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 board`, `181,440 boards`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `6`, `6 and 5`, `6, 5 and 4`.
pub fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    match &Vec::from_iter(items.into_iter().map(|item| item.to_string()))[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        one => one.concat(),
    }
}

/// `1 move`, `12 multi-tile moves`.
pub fn moves(metric: Metric, count: usize) -> String {
    let kind = if metric == Metric::Multi { "multi-tile " } else { "" };
    format!("{count} {kind}move{}", if count == 1 { "" } else { "s" })
}

/// `312`, `4.2167`.
pub fn cost(value: f64) -> String {
    format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// What a heuristic's figure stands for: `21 moves`, `a cost of 4.2167`.
pub fn amount(figure: u32, costs: &TileCosts) -> String {
    match costs {
        TileCosts::Unit => counted(figure.into(), "move"),
        _ => format!("a cost of {}", cost(costs.value(figure))),
    }
}

/// About three digits: `0.25`, `1.50`, `12.3`, `1,234`.
pub fn rounded(value: f64) -> String {
    match value {
        _ if 0.0 < value && value < 0.1 => {
            format!("{value:.*}", 1 + (-value.log10()).ceil() as usize)
        }
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => grouped(value.round() as u64),
    }
}

/// A time in the unit that suits it.
pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.000_999_5 => format!("{} µs", rounded(seconds * 1e6)),
        ..0.999_5 => format!("{} ms", rounded(seconds * 1e3)),
        _ => format!("{} s", rounded(seconds)),
    }
}

/// A time that is only a guess: `0.3 s`, `45 s`, `12 min`, `3.5 h`, `20 days`, `4.1 million years`.
pub fn rough_time(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    match seconds {
        ..0.095 => time(seconds),
        ..9.95 => format!("{seconds:.1} s"),
        ..119.5 => format!("{seconds:.0} s"),
        ..7170.0 => format!("{:.0} min", seconds / 60.0),
        _ if seconds < 2.0 * DAY => format!("{:.1} h", seconds / 3600.0),
        _ if seconds < 730.0 * DAY => format!("{:.0} days", seconds / DAY),
        _ => format!("{} years", rough_count(seconds / (365.25 * DAY))),
    }
}

/// A count that is only a guess: `8,412`, `1.2 million`, `35 billion`, `4.1e19`.
pub fn rough_count(count: f64) -> String {
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match units.into_iter().find(|(unit, _)| count >= 0.9995 * unit) {
        _ if count >= 0.9995e15 => format!("{count:.1e}"),
        Some((unit, name)) if count < 9.95 * unit => format!("{:.1} {name}", count / unit),
        Some((unit, name)) => format!("{:.0} {name}", count / unit),
        None => grouped(count.round() as u64),
    }
}

/// `3x3, goal last`.
pub fn puzzle(shape: Shape, goal: &Goal) -> String {
    format!("{shape}, goal {goal}")
}

/// What to add to that: `, cost heavy`, or nothing.
pub fn with_costs(costs: &TileCosts) -> String {
    if *costs == TileCosts::Unit { String::new() } else { format!(", cost {costs}") }
}
