use crate::{common, run};

#[test]
fn an_option_that_plays_no_part_gets_a_note() {
    for (words, idle) in [
        ("solve 123406758", "--exec-timeout=1s"),
        ("solve 123406758 --format=count", "--notation=tile"),
        ("solve 123406758 --notation=numbers", "--compact"),
        ("compare --count=1 --heuristic=manhattan --format=csv", "--exec-timeout=1s"),
        ("check --size=2x2 --heuristic=zero", "--exec-timeout=1s"),
        ("check --size=2x2 --heuristic=zero", "--seed=4"),
        ("scramble --size=5x5", "--metric=multi"),
    ] {
        assert_eq!(run(words, &[]).exits(0).err, "");
        run(words, &[idle]).exits(0).notes("ignoring").notes(idle.split('=').next().unwrap());
    }
}

#[cfg(unix)]
#[test]
fn compare_says_when_it_leaves_its_input_unread() {
    let mut command = common::fbound();
    let output = command.args(["compare", "--count=2"]).write_stdin("123456708\n").unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("ignoring standard input"));
}

#[test]
fn auto_is_the_same_search_in_every_command() {
    for (weight, algorithm) in [("1.5", "idastar"), ("2", "astar")] {
        for command in ["solve", "compare"] {
            let words = "867254301 --algorithm=auto --heuristic=manhattan --format=json --weight";
            let found = run(&format!("{command} {words}"), &[weight]).exits(0).objects();
            assert_eq!(found[0]["algorithm"], algorithm);
        }
    }
    run("solve 867254301 --weight=2 --open-list=heap", &[]).exits(0);
    run("solve 867254301 --approximate --open-list=heap", &[]).exits(2).notes("with --open-list");
}
