//! What several test programs share. Expected values come from here, not from the crate.
#![allow(dead_code)]

pub mod dice;

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use fbound::puzzle::{Board, Shape};

/// A cache for tests to share, inside the build folder.
pub fn cache_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables")
}

/// The binary, kept away from the user's own cache.
#[cfg(feature = "cli")]
pub fn process() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_fbound"));
    command.env("FBOUND_CACHE_DIR", cache_dir());
    // The tests may themselves run as a background job, which ignores Ctrl-C, or under nohup.
    #[cfg(unix)]
    // SAFETY: `signal` is allowed between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        })
    };
    command
}

#[cfg(feature = "cli")]
pub fn fbound() -> assert_cmd::Command {
    assert_cmd::Command::from_std(process())
}

/// Public data, such as `data/korf100.tsv`, from the folder `shared` beside the checkout.
pub fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The fields of each line of a shared `.tsv` file.
pub fn shared_rows(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

pub fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).unwrap()
}

pub fn numbers(board: &Board) -> Vec<u16> {
    board.tiles().iter().map(|tile| tile.0).collect()
}

/// The tiles after the blank goes `U`, `D`, `L` or `R`, unless that is off the board.
pub fn slide(tiles: &[u16], cols: usize, letter: char) -> Option<Vec<u16>> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let other = match letter {
        'U' if blank >= cols => blank - cols,
        'D' if blank + cols < tiles.len() => blank + cols,
        'L' if blank % cols > 0 => blank - 1,
        'R' if blank % cols + 1 < cols => blank + 1,
        _ => return None,
    };
    let mut tiles = tiles.to_vec();
    tiles.swap(blank, other);
    Some(tiles)
}

pub fn replay(tiles: &[u16], cols: usize, letters: &str) -> Option<Vec<u16>> {
    letters.chars().try_fold(tiles.to_vec(), |tiles, letter| slide(&tiles, cols, letter))
}

/// The distance of every board that can reach `goal`, by a plain BFS.
pub fn distances(goal: &Board) -> HashMap<Vec<u16>, usize> {
    let mut distances = HashMap::from([(numbers(goal), 0)]);
    let mut queue = VecDeque::from([(numbers(goal), 0)]);
    while let Some((tiles, distance)) = queue.pop_front() {
        for next in "UDLR".chars().filter_map(|way| slide(&tiles, goal.shape().cols(), way)) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        }
    }
    distances
}

/// Every arrangement of a shape's tiles, solvable or not.
pub fn arrangements(shape: Shape) -> Vec<Board> {
    let mut all = vec![Vec::new()];
    for tile in 0..shape.area() as u16 {
        let longer = all.iter().flat_map(|tiles: &Vec<u16>| {
            (0..=tiles.len()).map(|place| [&tiles[..place], &[tile], &tiles[place..]].concat())
        });
        all = longer.collect();
    }
    all.into_iter().map(|tiles| Board::new(shape, tiles).unwrap()).collect()
}

/// Runs the parts of a benchmark that the command line names, or else all.
pub fn run_parts(parts: &[(&str, &dyn Fn())]) {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
}
