use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::common::process;

/// 31 moves.
const BOARD: &str = "8 6 7/2 5 4/3 0 1";

fn run(cache: &Path, args: &[&str]) -> (Option<i32>, String, String) {
    let output = process().env("FBOUND_CACHE_DIR", cache).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// Solves with tables, checks the answer, and returns standard error.
fn solve(cache: &Path) -> String {
    let (code, stdout, stderr) =
        run(cache, &["solve", BOARD, "--heuristic", "pdb", "--format", "count"]);
    assert_eq!((code, stdout.as_str()), (Some(0), "31\n"), "{stderr}");
    stderr
}

fn tables(cache: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path());
    let mut tables: Vec<_> = paths.filter(|path| path.extension().unwrap() == "fbt").collect();
    tables.sort();
    tables
}

#[test]
fn a_table_is_announced_with_its_size_and_place_and_built_once() {
    let cache = tempfile::tempdir().unwrap();
    let notice = solve(cache.path());
    assert!(
        notice.contains("Building table pattern-3x3") && notice.contains("(768 B)"),
        "{notice}"
    );
    assert!(notice.contains(cache.path().to_str().unwrap()), "{notice}");
    assert_eq!(solve(cache.path()), "");
}

#[test]
fn the_blank_first_and_the_blank_last_share_their_tables() {
    let cache = tempfile::tempdir().unwrap();
    solve(cache.path());
    let (_, stdout, stderr) = run(
        cache.path(),
        &["solve", "102345678", "--goal=first", "--heuristic=pdb", "--format=moves"],
    );
    assert_eq!((stdout.as_str(), stderr.as_str()), ("L\n", ""));
}

#[test]
fn every_kind_of_damage_is_named_and_mended() {
    let cache = tempfile::tempdir().unwrap();
    solve(cache.path());
    let [path, other, ..] = &tables(cache.path())[..] else { panic!("expected two tables") };
    let sound = fs::read(path).unwrap();
    let flipped = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        bytes
    };
    let damages = [
        (flipped(sound.len() - 9), "checksum"),
        (flipped(24), "checksum"),
        (flipped(8), "version"),
        (flipped(23), "length"),
        (flipped(40), "another table"),
        (sound[..sound.len() - 8].to_vec(), "length"),
        (sound[..20].to_vec(), "length"),
        ([&sound[..], b"x"].concat(), "length"),
        (Vec::new(), "length"),
        (b"a shopping list".to_vec(), "not an fbound table"),
        (fs::read(other).unwrap(), "another table"),
    ];
    for (bytes, cause) in damages {
        fs::write(path, bytes).unwrap();
        let (code, verdicts, _) = run(cache.path(), &["tables", "verify"]);
        assert!(code == Some(1) && verdicts.contains(cause), "{cause}: {verdicts}");
        let notice = solve(cache.path());
        assert!(notice.contains(cause) && notice.contains("rebuilt"), "{cause}: {notice}");
        assert_eq!(fs::read(path).unwrap(), sound);
    }
}

#[test]
fn a_wrong_table_with_a_right_checksum_is_an_error_and_no_hang() {
    let cache = tempfile::tempdir().unwrap();
    solve(cache.path());
    for path in tables(cache.path()) {
        let mut bytes = fs::read(&path).unwrap();
        bytes[128..].fill(0b0110_1001);
        let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[32..]);
        bytes[24..32].copy_from_slice(&checksum.to_le_bytes());
        fs::write(path, bytes).unwrap();
    }
    let (code, stdout, stderr) = run(cache.path(), &["solve", BOARD, "--heuristic", "pdb"]);
    assert!(code != Some(0) && stdout.is_empty() && stderr.contains("tables remove"), "{stderr}");
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_a_notice() {
    // Unlike a folder's permissions, this stops root too.
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = file.path().join("cache");
    assert!(solve(&cache).contains("from memory"));
    assert_eq!(run(&cache, &["tables", "build", "--size", "3x3", "--heuristic", "pdb"]).0, Some(4));
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_leaves_nothing_behind() {
    let cache = tempfile::tempdir().unwrap();
    let script =
        r#"trap '' XFSZ; ulimit -f 1; exec "$0" solve "$1" --heuristic pdb --format count"#;
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_fbound"), BOARD])
        .env("FBOUND_CACHE_DIR", cache.path());
    let output = shell.output().unwrap();
    assert_eq!(output.stdout, b"31\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("from memory"));
    assert!(
        fs::read_dir(cache.path())
            .unwrap()
            .all(|file| file.unwrap().metadata().unwrap().len() == 0)
    );
}

#[test]
fn processes_that_start_at_once_build_each_table_once() {
    let cache = tempfile::tempdir().unwrap();
    let children = [(); 4].map(|()| {
        let mut command = process();
        command.args([
            "solve",
            "fe169b4c0a73d852",
            "--heuristic",
            "pdb:6-6-3",
            "--format",
            "count",
        ]);
        command.arg("--cache-dir").arg(cache.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    });
    let mut builds = 0;
    for output in children.map(|child| child.wait_with_output().unwrap()) {
        assert_eq!(output.stdout, b"52\n");
        builds += String::from_utf8(output.stderr).unwrap().matches("Building").count();
    }
    assert_eq!(builds, tables(cache.path()).len());
    assert_eq!(run(cache.path(), &["tables", "verify"]).0, Some(0));
}

#[test]
fn tables_are_built_listed_and_removed_and_other_files_are_left_alone() {
    let cache = tempfile::tempdir().unwrap();
    let tables_command = |args: &[&str]| run(cache.path(), &[&["tables"], args].concat());
    fs::write(cache.path().join("notes.txt"), "mine").unwrap();
    fs::write(cache.path().join("killed.fbt-partial"), "half").unwrap();
    assert!(tables_command(&["list"]).1.contains("no tables"));
    assert_eq!(tables_command(&["build", "--size", "2x4", "--heuristic", "pdb"]).0, Some(0));
    solve(cache.path());
    assert!(tables_command(&["list"]).1.contains("pattern-2x4"));

    assert_eq!(tables_command(&["remove", "nonsense"]).0, Some(2));
    assert_eq!(tables_command(&["remove", "--size", "4x2"]).0, Some(0));
    let listed = tables_command(&["list"]).1;
    assert!(listed.contains("pattern-3x3") && !listed.contains("pattern-2x4"), "{listed}");
    assert_eq!(tables_command(&["remove"]).0, Some(0));
    let left: Vec<_> =
        fs::read_dir(cache.path()).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(left, ["notes.txt"]);
}
