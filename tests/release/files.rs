//! Stored checkpoints are resumed in `tests/resuming`.

use std::fs;
use std::path::Path;

use fbound::puzzle::{Board, Metric};
use fbound::solver::{Options, Solver};
use fbound::tables::{Cache, Event};

use crate::run;

fn cache_of_the_first_release() -> tempfile::TempDir {
    let cache = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tables-1");
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), cache.path().join(file.file_name())).unwrap();
    }
    assert_eq!(run(cache.path(), "tables verify").0, 0);
    cache
}

#[test]
fn tables_of_the_first_release_are_used_as_they_are() {
    let cache = cache_of_the_first_release();
    // The lengths are those of BFS. No notice means that nothing was built.
    for (words, length) in [
        ("867254301 --heuristic=pdb:1,2,4,5/3,6,7,8", "31\n"),
        ("1,3,4,2,11,10/9,0,7,8,6,5 --heuristic=pdb:1,2/3,4", "34\n"),
    ] {
        let (_, stdout, stderr) = run(cache.path(), &format!("solve --format=count {words}"));
        assert_eq!((stdout.as_str(), stderr.as_str()), (length, ""));
    }
}

#[test]
fn so_is_a_table_for_multi_tile_moves() {
    // The strongest 3x4 heuristic reads this table and three others.
    const STORED: &str = "multi-3x4-7tiles-00fe-blank0";
    let cache = cache_of_the_first_release();
    let options = Options::new().metric(Metric::Multi).cache(Cache::at(cache.path()));
    let solver = Solver::new(options.on_table_event(|event| {
        assert!(!matches!(event, Event::Building { name: STORED, .. } | Event::Damaged { .. }));
    }));
    let board: Board = "6 2 1 4/3 0 5 11/9 10 7 8".parse().unwrap();
    let stored_bytes = fs::metadata(cache.path().join(format!("{STORED}.fbt"))).unwrap().len();
    assert!(solver.prepare(board.shape()).unwrap().table_bytes > 3 * stored_bytes);
    // The length is that of BFS.
    assert_eq!(solver.solve(&board).unwrap().length(), Some(18));
}

/// Most tables are too big to store here. If the name of one still stands for the same bytes, then
/// the files that users have are still right.
#[test]
fn a_released_name_stands_for_the_same_table() {
    let cache = tempfile::tempdir().unwrap();
    for words in ["--size=4x4 --heuristic=pdb:6-6-3", "--size=3x4 --metric=multi"] {
        assert_eq!(run(cache.path(), &format!("tables build {words}")).0, 0);
    }
    for (name, checksum) in [
        ("multi-3x4-7tiles-00fe-blank0", 0x765d_16e5_778a_402d),
        ("multi-3x4-7tiles-0fb0-blank0", 0x9794_ca7b_a7e5_b7e3),
        ("pattern-4x4-3tiles-0000007-blank3", 0xd50c_42a0_18de_4e75),
        ("pattern-4x4-6tiles-0000077-blank3", 0x8ff5_7105_9d42_50b8),
        ("pruning-4x4-12moves", 0x2e94_8cea_5275_79a0),
    ] {
        let bytes = fs::read(cache.path().join(format!("{name}.fbt"))).expect(name);
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&bytes), checksum, "{name}");
    }
}
