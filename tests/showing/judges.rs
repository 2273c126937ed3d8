//! `--judge`, and the files of judges and courses as they are published.

use std::fs;

use crate::common::{self, shared};
use crate::{feed, run};

#[test]
fn each_judge_gets_its_own_words_and_exit_code_0() {
    let fifteen = "1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n";
    let swapped = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0\n";
    for (judge, input, output) in [
        ("boj1525", "1 2 3\n0 4 6\n7 5 8\n", "3\n"),
        ("boj1525", "2 1 3\n4 5 6\n7 8 0\n", "-1\n"),
        ("boj11112", "2\n\n123\n#46\n758\n\n213\n456\n78#\n", "3\nimpossible\n"),
        ("poj1077", "1 2 3 x 4 6 7 5 8\n2 1 3\n4 5 6 7 8 x", "rdr\nunsolvable\n"),
        ("poj1077", "1 2 3 4 5 6 7 8 x\n", "\n"),
        ("uva10181", &format!("2\n{fifteen}{swapped}"), "RD\nThis puzzle is not solvable.\n"),
    ] {
        let run = feed(&["solve", "--judge", judge], input);
        run.prints(0, output);
        assert_eq!(run.err, "");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_judges_samples_give_their_outputs() {
    let mut samples = 0;
    for entry in fs::read_dir(shared("data/judges")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "in" {
            continue;
        }
        let name = path.file_stem().unwrap().to_str().unwrap();
        let site = name.split('-').next().unwrap();
        let options: &[&str] = match site {
            "boj1525" | "boj11112" | "poj1077" | "uva10181" => &["--judge", site],
            "42" | "luogu" => &["--format", "count", "--goal", "snail"],
            _ => &["--format", "count"],
        };
        let ours = run(&[&["solve", path.to_str().unwrap()], options].concat()).out;
        let theirs = match name {
            "42-subject3" => "15".to_owned(),
            "42-subject4" => "-1".to_owned(),
            _ => fs::read_to_string(path.with_extension("out")).unwrap(),
        };
        let (ours, theirs) = (ours.lines(), theirs.trim_end().lines());
        assert_eq!(ours.clone().count(), theirs.clone().count(), "{name}");
        for (index, (our, their)) in ours.zip(theirs).enumerate() {
            if their.chars().all(|letter| "udlrUDLR".contains(letter)) {
                assert_eq!(our.len(), their.len(), "{name}");
                assert_eq!(our == our.to_lowercase(), their == their.to_lowercase(), "{name}");
                assert_solves(site, &fs::read_to_string(&path).unwrap(), index, our);
            } else {
                assert_eq!(our, their, "{name}");
            }
        }
        samples += 1;
    }
    assert_eq!(samples, 13);
}

fn assert_solves(judge: &str, input: &str, index: usize, letters: &str) {
    let (side, header) = if judge == "uva10181" { (4, 1) } else { (3, 0) };
    let words = input.split_whitespace().skip(header + index * side * side).take(side * side);
    let start: Vec<u16> = words.map(|word| word.parse().unwrap_or(0)).collect();
    let solved: Vec<u16> = (1..start.len() as u16).chain([0]).collect();
    assert_eq!(common::replay(&start, side, &letters.to_uppercase()), Some(solved));
}

#[test]
#[ignore = "needs the shared data"]
fn princetons_files_are_read_as_the_course_reads_them() {
    let rows = common::shared_rows("data/princeton/answers.tsv");
    let paths: Vec<_> = rows.iter().map(|row| shared("data/princeton").join(&row[0])).collect();
    let mut arguments = vec!["solve", "--format", "json", "--node-limit", "1"];
    arguments.extend(paths.iter().map(|path| path.to_str().unwrap()));
    let records = run(&arguments).out;
    assert_eq!(records.lines().count(), paths.len());
    for (path, record) in paths.iter().zip(records.lines()) {
        let text = fs::read_to_string(path).unwrap();
        let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
        let side = numbers.next().unwrap();
        let record: serde_json::Value = serde_json::from_str(record).unwrap();
        assert_eq!(record["board"], serde_json::Value::from_iter(numbers), "{path:?}");
        assert_eq!(record["rows"], side, "{path:?}");
    }
}
