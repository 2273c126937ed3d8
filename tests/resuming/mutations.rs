//! Seeded damage to table files, checkpoints and work units: no panic, and no wrong answer.
//!
//! `FBOUND_MUTATIONS=N` runs N cases of each kind. A test fails if all of its cases are refused, as
//! it has then checked no answer.

use fbound::puzzle::Board;
use fbound::search::Limits;
use fbound::solver::distributed::RunError;
use fbound::solver::{Answer, Options, Solver};
use fbound::tables::Cache;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::json;

use crate::{HARDEST, Saved, common, sealed, worker};

/// Words that readers treat specially.
const WORDS: [&str; 20] = [
    "\t",
    "\n",
    " ",
    "-",
    "+",
    "0",
    "1",
    "DL",
    "UUU",
    "1e308",
    "NaN",
    "4294967295",
    "16777216",
    "18446744073709551615",
    "null",
    "\"",
    ",",
    "[]",
    "é",
    "\0",
];

/// Copies of `original` with a few changes each.
fn mutants(original: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let count = std::env::var("FBOUND_MUTATIONS").map_or(300, |count| count.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(original.len() as u64);
    (0..count).map(move |_| {
        let (mut bytes, mut below) = (original.to_vec(), |end| random.next_u32() as usize % end);
        for _ in 0..=below(3) {
            // Headers are short, and hold most of what is parsed.
            let reach = if below(3) == 0 { bytes.len().min(160) } else { bytes.len() };
            let at = below(reach + 1);
            let span = at..(at + below(6)).min(bytes.len());
            let other = below(bytes.len() + 1);
            let new = match below(8) {
                0 => {
                    bytes.truncate(at);
                    continue;
                }
                1 => Vec::new(),
                2 => bytes[other..].iter().copied().take(below(40)).collect(),
                3..=5 => {
                    bytes[span.clone()].iter().map(|byte| byte ^ (1 << below(8)) >> 4).collect()
                }
                _ => WORDS[below(WORDS.len())].into(),
            };
            bytes.splice(span, new);
        }
        bytes
    })
}

#[test]
fn a_damaged_table_is_never_used() {
    let (folder, board) = (tempfile::tempdir().unwrap(), "4 5 0/1 2 3".parse::<Board>().unwrap());
    let cache = Cache::at(folder.path());
    let options = Options::new().heuristic("pdb".parse().unwrap()).threads(1).cache(cache.clone());
    let length = || Solver::new(options.clone()).solve(&board).unwrap().length();
    let distances = common::distances(&"1 2 3/4 5 0".parse().unwrap());
    assert_eq!(length(), Some(distances[&common::numbers(&board)]));
    let table = cache.list().unwrap().remove(0);
    let original = std::fs::read(&table.path).unwrap();
    for mutant in mutants(&original) {
        std::fs::write(&table.path, &mutant).unwrap();
        assert_eq!(table.verify().is_ok(), mutant == original);
        assert_eq!(length(), Some(distances[&common::numbers(&board)]));
    }
}

fn resume(solver: &Solver, saved: &Saved) -> Result<Answer, RunError> {
    let (checkpoint, board) =
        (solver.distributed().checkpoint(&saved.path)?, HARDEST.parse().unwrap());
    checkpoint.check([&board])?;
    solver
        .distributed()
        .coordinator(&solver.distributed().executor()?, Some(&checkpoint))?
        .unit_nodes(Some(100))
        .solve(0, &board)
}

fn solver(nodes: u64) -> Solver {
    let options = Options::new().heuristic("manhattan".parse().unwrap()).cache(Cache::none());
    Solver::new(options.threads(1).limits(Limits::new().nodes(nodes)))
}

fn half_done() -> Saved {
    let saved = Saved::new();
    assert!(!resume(&solver(4000), &saved).unwrap().optimal);
    saved
}

#[test]
fn a_damaged_checkpoint_is_refused_untouched_or_leads_to_the_optimum() {
    let (saved, solver) = (half_done(), solver(u64::MAX));
    let (mut resumed, mut refused) = (0, 0);
    for mutant in mutants(saved.text().as_bytes()) {
        std::fs::write(&saved.path, &mutant).unwrap();
        if let Ok(answer) = resume(&solver, &saved) {
            assert_eq!(answer.length(), Some(31));
            resumed += 1;
        } else {
            assert_eq!(std::fs::read(&saved.path).unwrap(), mutant);
            refused += 1;
        }
    }
    assert!(resumed > 0 && refused > 0, "{resumed} were resumed, and {refused} refused");
}

#[test]
fn a_false_record_with_a_true_checksum_gives_no_moves_that_fail() {
    let (saved, solver) = (half_done(), solver(50_000));
    let header: String = saved.text().split_inclusive('\n').take(2).collect();
    let (board, mut solved) = (HARDEST.parse::<Board>().unwrap(), 0);
    for mutant in mutants(saved.last_record().join("\t").as_bytes()) {
        let text = header.clone() + &sealed(&String::from_utf8_lossy(&mutant));
        std::fs::write(&saved.path, text).unwrap();
        if let Some(moves) = resume(&solver, &saved).as_ref().ok().and_then(Answer::moves) {
            assert_eq!(board.after(moves).unwrap().to_string(), "1 2 3/4 5 6/7 8 0");
            // A line that is no record at all is passed over, and the board solved from scratch.
            let is_a_record = solver.distributed().checkpoint(&saved.path).unwrap().damaged() == 0;
            solved += u32::from(is_a_record);
        }
    }
    assert!(solved > 0, "no false record was accepted, so no moves were checked");
}

#[test]
fn every_line_to_a_worker_gets_one_answer_and_no_moves_that_fail() {
    let board = worker::BOARD;
    let requests = [
        json!({"op": "search", "board": board, "bound": 31, "prefixes": ["LU", "UL", "R"], "node_limit": 9999}),
        json!({"op": "split", "board": board, "rows": 3, "cols": 3, "bound": 27, "count": 9}),
        json!({"op": "solve", "board": board, "time_limit": 1.5, "foreseen": 10, "id": 1}),
    ];
    for request in requests {
        let (mut accepted, mut solved) = (0, 0);
        let mut lines = Vec::from_iter(mutants(request.to_string().as_bytes()));
        lines.retain(|line| !line.contains(&b'\n') && !line.trim_ascii().is_empty());
        let answers = worker::feed(lines.join(&b'\n'));
        assert_eq!(answers.len(), lines.len());
        for (line, answer) in lines.iter().zip(&answers) {
            accepted += u32::from(answer["error"].is_null());
            let Some(moves) = answer["moves"].as_str() else { continue };
            solved += 1;
            let asked: serde_json::Value = serde_json::from_slice(line).unwrap();
            let tiles: Vec<u16> = serde_json::from_value(asked["board"].clone()).unwrap();
            let end = common::replay(&tiles, tiles.len().isqrt(), moves).unwrap();
            assert!(end.ends_with(&[0]) && end[..end.len() - 1].is_sorted(), "{answer}");
        }
        assert!(accepted > 0 && (solved > 0 || request["op"] == "split"), "{request}");
    }
}
