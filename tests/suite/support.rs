//! Running the program, and finding the tests' data.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextpiece"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

/// Runs the program in the crate's root.
pub fn run(arguments: &[&str]) -> Run {
    run_with_input(arguments, b"")
}

pub fn run_with_input(arguments: &[&str], input: &[u8]) -> Run {
    let mut command = program();
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may refuse its input before it has read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

/// The `--json` result of a command that succeeds.
#[track_caller]
pub fn json(arguments: &[&str]) -> serde_json::Value {
    let run = run(&[arguments, &["--json"]].concat());
    assert_eq!(run.status, 0, "{arguments:?}: {}", run.stderr);
    run.json()
}

/// Checks that a command ends with status 2, no result, and a message that holds each of `parts`.
#[track_caller]
pub fn assert_refused(arguments: &[&str], parts: &[&str]) {
    let run = run(arguments);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments:?}: {}", run.stderr);
    for part in parts {
        assert!(run.stderr.contains(part), "{arguments:?}: no {part:?} in: {}", run.stderr);
    }
}

/// A file under `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn json_lines(name: &str) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(data(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One of the third-party captures that cannot be bundled. Their tests are `#[ignore]`d.
pub fn public_file(name: &str) -> String {
    let folder =
        std::env::var("NEXTPIECE_PUBLIC").expect("NEXTPIECE_PUBLIC names the folder of captures");
    format!("{folder}/{name}")
}
