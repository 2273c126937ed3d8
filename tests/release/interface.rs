use serde_json::Value;

use crate::common::cache_dir;
use crate::run;

/// Each line has a command, a colon, and options; an option may have its values after `=`.
const COMMANDS: &str = include_str!("../fixtures/commands.txt");

fn output(words: &str) -> String {
    run(&cache_dir(), words).1
}

#[test]
fn every_released_option_and_value_is_still_there() {
    for (command, options) in COMMANDS.lines().map(|line| line.split_once(": ").unwrap()) {
        let help = output(&format!("{command} -h"));
        for option in options.split(' ') {
            let (name, values) = option.split_once('=').unwrap_or((option, ""));
            let is_it = |entry: &&str| entry.split_whitespace().next() == Some(&name[2..]);
            let entry = help.split("\n      --").find(is_it).expect(option);
            let words =
                Vec::from_iter(entry.split(|c: char| c.is_whitespace() || ",]".contains(c)));
            for value in values.split_terminator(',') {
                assert!(words.contains(&value), "{command} {name} {value}");
            }
        }
    }
}

const SOLVE: &str = "board:array rows:number cols:number status:string length:number moves:string \
    optimal:bool lower_bound:number algorithm:string heuristic:string generated:number \
    expanded:number seconds:number";

#[test]
fn every_released_field_keeps_its_name_its_type_and_its_column() {
    let compare = "compare --count=1 --heuristic=manhattan";
    let more = "name:string estimate:number peak_memory:number table_bytes:number \
        table_seconds:number weight:number";
    let by_depth = "length:number name:string algorithm:string heuristic:string boards:number \
        estimate:number generated:number expanded:number branching:number seconds:number weight:number";
    let check = "heuristic:string rows:number cols:number admissible:bool consistent:bool \
        exhaustive:bool states:number overestimated:number exact:number unsolved:number \
        mean_estimate:number mean_distance:number widest_gap:number";
    let verify = "board:array rows:number cols:number notation:string legal:bool solves:bool \
        length:number illegal_move:null works_with:null optimal:bool lower_bound:number \
        optimal_length:number excess:number";
    let census = "rows:number cols:number boards:number counts:array hardest:array";
    for (command, fields, has_csv) in [
        ("solve 123406758", SOLVE, true),
        ("solve 123406758 --approximate", SOLVE, true),
        ("solve 123406758 --hint", &format!("{SOLVE} hints:array"), true),
        (compare, &format!("{SOLVE} {more}"), true),
        (&format!("{compare} --by-depth"), by_depth, true),
        ("check --size=2x2 --heuristic=manhattan", check, false),
        ("verify 123406758 --moves=DR", verify, false),
        ("census --size=2x2", census, false),
    ] {
        let fields = Vec::from_iter(fields.split(' ').map(|field| field.split_once(':').unwrap()));
        let record: Value = output(&format!("{command} --format=json")).parse().unwrap();
        for (name, kind) in &fields {
            let found = match record.get(name).expect(name) {
                Value::Null => "null",
                Value::Bool(_) => "bool",
                Value::Number(_) => "number",
                Value::String(_) => "string",
                Value::Array(_) => "array",
                Value::Object(_) => "object",
            };
            assert_eq!(found, *kind, "{command}: {name}");
        }
        let header = Vec::from_iter(fields.iter().map(|field| field.0)).join(",");
        assert!(!has_csv || output(&format!("{command} --format=csv")).starts_with(&header));
    }
    assert!(output("census --size=2x2 --format=csv").starts_with("depth,boards\n0,1\n1,2\n"));
}

#[test]
fn each_exit_code_keeps_its_meaning_and_its_rank() {
    let stopped = "--node-limit=5 --heuristic=manhattan";
    for (words, code) in [
        ("solve 123406758", 0),
        ("solve 213456780", 1),
        ("verify 123406758 --moves=D", 1),
        ("solve 113456780", 2),
        ("solve --no-such-option", 2),
        (&format!("solve 867254301 {stopped}"), 3),
        (&format!("solve 867254301 213456780 {stopped}"), 1),
        ("solve 123406758 --svg=no/such/folder.svg", 4),
    ] {
        assert_eq!(run(&cache_dir(), words).0, code, "{words}");
    }
}

/// Not a promise to users, but a signature: a change that moves it must say why.
#[test]
fn the_benchmark_searches_the_same_nodes() {
    let report = output("bench");
    let total = report.lines().last().unwrap().split_whitespace();
    assert_eq!(Vec::from_iter(total.take(2)), ["Total", "138597873"], "{report}");
}
