//! Stored checkpoints are resumed in `tests/resuming`.

use std::fs;
use std::path::Path;

use crate::run;

#[test]
fn tables_of_the_first_release_are_used_as_they_are() {
    let cache = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tables-1");
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), cache.path().join(file.file_name())).unwrap();
    }
    assert_eq!(run(cache.path(), "tables verify").0, 0);
    // The lengths are those of BFS. No notice means that nothing was built.
    for (words, length) in [
        ("867254301 --heuristic=pdb:1,2,4,5/3,6,7,8", "31\n"),
        ("1,3,4,2,11,10/9,0,7,8,6,5 --heuristic=pdb:1,2/3,4", "34\n"),
    ] {
        let (_, stdout, stderr) = run(cache.path(), &format!("solve --format=count {words}"));
        assert_eq!((stdout.as_str(), stderr.as_str()), (length, ""));
    }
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
