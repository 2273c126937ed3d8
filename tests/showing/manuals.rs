//! `--help`, `man` and `completions`.

use crate::{Run, fbound, run};

/// The subcommands, as the help lists them.
fn commands() -> Vec<String> {
    let help = run(&["--help"]).out;
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> =
        names.filter(|name| !["", "help"].contains(name)).map(Into::into).collect();
    assert!(names.contains(&"verify".to_owned()));
    names
}

fn options(command: &str) -> Vec<String> {
    let help = run(&[command, "-h"]).out;
    let words = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    words.map(Into::into).collect()
}

#[test]
fn every_help_ends_with_examples_that_fit_a_small_screen() {
    for command in commands().into_iter().chain(["help".into()]) {
        let arguments = if command == "help" { &["--help"][..] } else { &[&command, "--help"] };
        let help = Run::of(fbound(arguments).env("COLUMNS", "80")).out;
        let examples = Vec::from_iter(help.split_once("\nExamples:\n").expect(&command).1.lines());
        assert!(
            examples.len() < 22 && examples.iter().all(|line| line.starts_with("  ")),
            "{help}"
        );
        assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");
    }
}

#[test]
fn the_manual_page_has_every_command_and_option() {
    let page = run(&["man"]);
    page.says(0, ".TH fbound 1").says(0, ".SH \"EXIT STATUS\"").says(0, "\\-\\-svg");
    for command in commands() {
        let heading = format!(".SH \"FBOUND {}\"", command.to_uppercase());
        let section = page.out.split_once(&heading).expect(&heading).1.split("\n.SH").next();
        for option in options(&command) {
            let name = format!("--{option}").replace('-', "\\-");
            assert!(section.unwrap().contains(&name), "{command} --{option}");
        }
    }
}

#[test]
fn completions_name_every_command_in_every_shell() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell]);
        script.says(0, "moves-file");
        assert!(commands.iter().all(|command| script.out.contains(command)), "{shell}");
    }
    run(&["completions", "csh"]).refuses(2, "possible values: bash");
}

#[cfg(unix)]
#[test]
fn bash_completes_an_options_values() {
    let call = "COMP_WORDS=(fbound solve --notation t) COMP_CWORD=3
        _fbound fbound t --notation; echo ${COMPREPLY[@]}";
    let script = run(&["completions", "bash"]).out + call;
    assert_cmd::Command::new("bash").write_stdin(script).assert().stdout("tile\n");
}
