//! `nextpiece export`. `.ci/export` compiles and runs what it writes.

use crate::support::{assert_refused, json, run};

#[test]
fn the_source_is_the_whole_output_and_notes_stay_out_of_it() {
    let printed = run(&["export", "sega", "--lang", "lua"]);
    let export = json(&["export", "sega", "--lang", "lua"]);
    assert_eq!(export["source"], printed.stdout);
    assert!(printed.stdout.contains("LOOP_LENGTH = 1000") && !printed.stdout.contains("print("));
    assert!(printed.stderr.contains("not the game's generator"), "{}", printed.stderr);
    assert!(run(&["export", "sega", "--lang", "lua", "--demo"]).stdout.contains("print("));
}

#[test]
fn bad_requests_are_refused() {
    assert_refused(&["export", "bag7"], &["--lang"]);
    assert_refused(&["export", "bag7", "--lang", "rust"], &["use c, csharp, gdscript, js or lua"]);
    assert_refused(&["export", "history:tries=0", "--lang", "c"], &["tries"]);
}
