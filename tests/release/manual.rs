//! Runs the commands that the README and the manual show. Their Rust examples are doctests.

use std::path::Path;
use std::{env, fs};

use crate::common::cache_dir;

/// Each command, and the lines that are shown below it.
fn examples() -> Vec<(String, Vec<String>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().unwrap() == "md");
    let mut examples: Vec<(String, Vec<String>)> = Vec::new();
    for page in pages.chain([root.join("README.md")]) {
        for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
            let mut lines = block.lines();
            let language = lines.next().unwrap();
            for line in lines.filter(|line| !line.is_empty()) {
                match (language, line.strip_prefix("$ ")) {
                    ("sh", _) if line.starts_with("fbound ") => {
                        examples.push((line.into(), vec![]))
                    }
                    ("console", Some(command)) => examples.push((command.into(), vec![])),
                    ("console", None) => examples.last_mut().unwrap().1.push(line.into()),
                    _ => {}
                }
            }
        }
    }
    // These need a terminal, write files, read the reader's own, or take minutes.
    let unfit = ["--play", "--svg", "boards.txt", "--size 5x5"];
    examples.retain(|(command, _)| !unfit.iter().any(|word| command.contains(word)));
    examples
}

/// What comes before a line's first time, which differs from run to run.
fn timeless(line: &str) -> String {
    let line = line.split("\"seconds\"").next().unwrap().split(" and takes ").next().unwrap();
    let words = Vec::from_iter(line.split_whitespace());
    let unit =
        words.iter().position(|word| ["ns", "µs", "ms", "s"].contains(&word.trim_end_matches(',')));
    words[..unit.map_or(words.len(), |unit| unit - 1)].join(" ")
}

fn run_those(is_slow: bool) {
    let folder = Path::new(env!("CARGO_BIN_EXE_fbound")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let mut examples = examples();
    examples.retain(|(command, _)| command.contains("exec:") == is_slow);
    assert!(examples.len() >= 3);
    for (command, shown) in examples {
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &command]).env("PATH", &path).env("FBOUND_CACHE_DIR", cache_dir());
        let output = shell.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        let says_no = ["Wrong", "NOT ADMISSIBLE", "Unsolvable"].iter().any(|it| text.contains(it));
        assert_eq!(output.status.code(), Some(says_no.into()), "{command}: {output:?}");
        // A terminal sets the boards of `--show` side by side.
        let shown = shown.iter().take_while(|line| !line.starts_with("Start "));
        let is_shown = |line: &&str| !line.is_empty() && !line.starts_with("(load)");
        let mut printed = text.lines().filter(is_shown).map(timeless);
        for line in shown {
            assert_eq!(printed.next(), Some(timeless(line)), "{command}");
        }
    }
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    run_those(false);
}

#[test]
#[ignore = "slow without optimisation"]
fn so_do_those_with_a_python_heuristic() {
    run_those(true);
}
