//! Amounts of memory, as people write them.

use std::{fmt, str::FromStr};

/// A number of bytes, read as `512M` or `4G` and printed as `186 MB`. Units are powers of 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSize(pub u64);

const UNITS: [&str; 5] = ["B", "KB", "MB", "GB", "TB"];

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let amount = self.0 as f64 / (1_u64 << (10 * power)) as f64;
        let decimals = usize::from(power > 0 && amount < 9.95);
        f.pad(&format!("{amount:.decimals$} {}", UNITS[power as usize]))
    }
}

impl FromStr for ByteSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ByteSize, &'static str> {
        const HELP: &str = "an amount of memory reads 512M or 4G";
        let text = text.trim().to_ascii_uppercase().replace("IB", "B");
        let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let unit = &text[number.len()..];
        let power = UNITS.iter().position(|known| known.starts_with(unit)).ok_or(HELP)?;
        let amount: f64 = number.trim().parse().map_err(|_| HELP)?;
        let bytes = (amount * (1_u64 << (10 * power)) as f64) as u64;
        if bytes > 0 { Ok(ByteSize(bytes)) } else { Err(HELP) }
    }
}
