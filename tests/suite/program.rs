//! What holds for the program as a whole.

use crate::support::{assert_refused, run};

#[test]
fn every_commands_help_has_an_example() {
    let help = run(&["--help"]).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&command| command != "help")
        .collect();
    assert!(commands.contains(&"completions"));
    for command in commands {
        let help = run(&[command, "--help"]).stdout;
        let example = help.split_once("Example").map_or("", |(_, example)| example);
        assert!(example.contains(&format!("nextpiece {command}")), "{help}");
    }
}

#[test]
fn an_unknown_command_is_refused_with_a_suggestion() {
    assert_refused(&["completion"], &["completions"]);
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&["completions", shell]).stdout;
        assert!(script.contains("identify") && script.contains("max-drought"), "{shell}");
    }
}

#[test]
fn man_pages_cover_the_program_and_each_command() {
    assert!(run(&["man"]).stdout.contains(".TH nextpiece 1"));
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("man1");
    assert_eq!(run(&["man", "--dir", folder.to_str().unwrap()]).status, 0);
    let page = std::fs::read_to_string(folder.join("nextpiece-odds.1")).unwrap();
    assert!(page.contains(r"\-\-within"), "{page}");
}
