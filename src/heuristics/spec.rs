//! Reads and prints the names of heuristics.

use std::{fmt, str::FromStr};

use super::catalog::{HeuristicSpec, NAMED};
use crate::puzzle::Tile;

impl HeuristicSpec {
    /// Whether it is known to be admissible: it runs no command, and whatever is your own in it
    /// was declared [`admissible`](HeuristicSpec::admissible).
    pub fn is_proven(&self) -> bool {
        !self.has_part(|part| match part {
            HeuristicSpec::Exec(_) => true,
            HeuristicSpec::Custom(custom) => !custom.is_admissible,
            _ => false,
        })
    }

    /// Declares that your own heuristic never overestimates, so that its answers are called
    /// optimal, and it may serve hints and lists of solutions. fbound takes your word for it;
    /// [`check`](crate::analysis::check) tests it.
    ///
    /// In a `max(…)` this goes for all of your own parts. It changes no other heuristic.
    #[must_use]
    pub fn admissible(mut self) -> HeuristicSpec {
        match &mut self {
            HeuristicSpec::Custom(custom) => custom.is_admissible = true,
            HeuristicSpec::Max(parts) => *parts = parts.drain(..).map(Self::admissible).collect(),
            _ => {}
        }
        self
    }

    /// Which of the pools it is, if it is one.
    pub(crate) fn pool_level(&self) -> Option<usize> {
        let HeuristicSpec::Pdb(grouping) = self else { return None };
        grouping.pool_level()
    }

    pub(crate) fn runs_a_command(&self) -> bool {
        self.has_part(|part| matches!(part, HeuristicSpec::Exec(_)))
    }

    pub(crate) fn has_custom_part(&self) -> bool {
        self.has_part(|part| matches!(part, HeuristicSpec::Custom(_)))
    }

    fn has_part(&self, test: fn(&HeuristicSpec) -> bool) -> bool {
        match self {
            HeuristicSpec::Max(parts) => parts.iter().any(|part| part.has_part(test)),
            single => test(single),
        }
    }

    /// Every heuristic that has a fixed name, with that name; for the `fbound` command's help.
    #[doc(hidden)]
    pub fn named() -> impl Iterator<Item = (&'static str, HeuristicSpec)> {
        let presets = PRESETS.map(|(name, grouping)| (name, HeuristicSpec::Pdb(grouping)));
        NAMED.iter().cloned().chain(presets)
    }
}

/// How pattern databases divide the tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grouping {
    /// `pdb`: the usual choice for the shape, which is 7-8 on 4x4, and on 5x5 the best of
    /// four partitions into groups of 6.
    #[default]
    Standard,
    /// `pdb:small`: groups whose tables build in a blink, which are 6-6-3 on 4x4.
    Small,
    /// `pdb:6-6-3`, for 4x4.
    SixSixThree,
    /// `pdb:7-8`, for 4x4.
    SevenEight,
    /// `pdb:6-6-6-6`, for 5x5.
    FourSixes,
    /// `pdb:1,2,3/4,5,6/7,8`: these groups of up to 8 tiles. A tile in no group counts nothing.
    Tiles(Vec<Vec<Tile>>),
    /// `pdb:pool`, for 17 to 25 cells: up to 600 MB of tables. Before a long iteration, IDA* finds
    /// by sampling which of their partitions suit the board, and which end to search from.
    Pool,
    /// `pdb:large-pool`: the same with up to 1.9 GB.
    LargePool,
    /// `pdb:huge-pool`: the same with up to 7.4 GB, which on 5x5 has groups of 7.
    HugePool,
}

impl Grouping {
    /// Each includes the one before.
    pub(crate) const POOLS: [Grouping; 3] =
        [Grouping::Pool, Grouping::LargePool, Grouping::HugePool];
}

/// Text that names no heuristic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

const PRESETS: [(&str, Grouping); 8] = [
    ("pdb", Grouping::Standard),
    ("pdb:small", Grouping::Small),
    ("pdb:6-6-3", Grouping::SixSixThree),
    ("pdb:7-8", Grouping::SevenEight),
    ("pdb:6-6-6-6", Grouping::FourSixes),
    ("pdb:pool", Grouping::Pool),
    ("pdb:large-pool", Grouping::LargePool),
    ("pdb:huge-pool", Grouping::HugePool),
];

const MAX_NESTING: usize = 8;

impl FromStr for HeuristicSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<HeuristicSpec, SpecError> {
        parse(text, 0).map_err(SpecError)
    }
}

fn parse(text: &str, nesting: usize) -> Result<HeuristicSpec, String> {
    let text = text.trim();
    if let Some((_, spec)) =
        HeuristicSpec::named().find(|(name, _)| name.eq_ignore_ascii_case(text))
    {
        Ok(spec)
    } else if text.eq_ignore_ascii_case("hamming") {
        Ok(HeuristicSpec::Misplaced)
    } else if let Some(command) = after("exec:", text) {
        match command.trim() {
            "" => Err("exec: needs a command, such as exec:python3 manhattan.py".into()),
            command => Ok(HeuristicSpec::Exec(command.to_owned())),
        }
    } else if let Some(groups) = after("pdb:", text) {
        let groups = groups.split('/').map(parse_group).collect::<Result<_, _>>()?;
        Ok(HeuristicSpec::Pdb(Grouping::Tiles(groups)))
    } else if let Some(rest) = after("max(", text) {
        if nesting == MAX_NESTING {
            return Err(format!("max(…) nests at most {MAX_NESTING} deep"));
        }
        let parts = arguments(rest)?.into_iter().map(|part| parse(part, nesting + 1));
        Ok(HeuristicSpec::Max(parts.collect::<Result<_, _>>()?))
    } else if text.is_empty() && nesting > 0 {
        Err("a heuristic is missing in max(…); it reads max(linear-conflict,pdb)".into())
    } else {
        Err(format!(
            "`{text}` is no heuristic; there are {}, pdb:1,2,3/4,5,6 (your own tile groups), \
             max(H,H,…) and exec:COMMAND",
            Vec::from_iter(HeuristicSpec::named().map(|(name, _)| name)).join(", ")
        ))
    }
}

fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn parse_group(group: &str) -> Result<Vec<Tile>, String> {
    let tile = |word: &str| {
        word.trim().parse().map(Tile).map_err(|_| {
            let problem = match word.trim() {
                "" => "a tile is missing".to_owned(),
                word => format!("`{word}` is not a tile"),
            };
            format!(
                "{problem}; after pdb: comes small, 6-6-3, 7-8, 6-6-6-6, pool, large-pool, \
                 huge-pool, or groups of tiles such as 1,2,3/4,5,6/7,8"
            )
        })
    };
    group.split(',').map(tile).collect()
}

/// Cuts what follows `max(` at the commas that are not in quotes, brackets or a group of tiles.
fn arguments(text: &str) -> Result<Vec<&str>, String> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    for (at, character) in text.char_indices() {
        let is_between_tiles = || {
            text[at + 1..].trim_start().starts_with(|next: char| next.is_ascii_digit())
                && after("pdb:", text[start..].trim_start()).is_some()
        };
        match character {
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            '"' | '\'' => quote = Some(character),
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' if at + 1 < text.len() => {
                return Err(format!("`{}` follows the end of max(…)", &text[at + 1..]));
            }
            ')' => {
                parts.push(&text[start..at]);
                return Ok(parts);
            }
            ',' if depth == 0 && !is_between_tiles() => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    Err(format!("max(… lacks a closing {}", quote.unwrap_or(')')))
}

impl fmt::Display for HeuristicSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn listed(items: &[impl ToString]) -> String {
            items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
        }
        match self {
            HeuristicSpec::Exec(command) => f.pad(&format!("exec:{command}")),
            HeuristicSpec::Custom(custom) => f.pad(&custom.name),
            HeuristicSpec::Max(parts) => f.pad(&format!("max({})", listed(parts))),
            HeuristicSpec::Pdb(Grouping::Tiles(groups)) => {
                let groups: Vec<String> = groups.iter().map(|group| listed(group)).collect();
                f.pad(&format!("pdb:{}", groups.join("/")))
            }
            _ => f.pad(HeuristicSpec::named().find(|(_, spec)| spec == self).ok_or(fmt::Error)?.0),
        }
    }
}
