//! The commands of a game, run as a user runs them.

mod architecture;
mod audits;
mod commands;
#[cfg(feature = "default")]
mod editor;
mod endurance;
mod explore;
mod faults;
mod fuzzing;
#[cfg(feature = "default")]
mod mix;
#[cfg(all(feature = "default", target_os = "linux"))]
mod window;
#[cfg(unix)]
mod writes;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run the testbed in.
struct Bench(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Bench {
    fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program that stands for a build with `fault`, or without any if it is empty.
    fn build(&self, fault: &str) -> PathBuf {
        let program = self.path(&format!("testbed-{fault}{}", std::env::consts::EXE_SUFFIX));
        if !program.exists() {
            std::fs::hard_link(env!("CARGO_BIN_EXE_testbed"), &program).unwrap();
        }
        program
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("VERBATICK_DATA_DIR", self.path("data")).env("TMPDIR", self.0.path());
        command.env("RUST_BACKTRACE", "0").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run_with(&self, fault: &str, words: &[&str]) -> Ran {
        let output = self.command(&self.build(fault)).args(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn run_faulty(&self, fault: &str, line: &str) -> Ran {
        self.run_with(fault, &line.split(' ').collect::<Vec<_>>())
    }

    fn run(&self, line: &str) -> Ran {
        self.run_faulty("", line)
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Ran {
        self.run(line).expect(0)
    }
}

impl Ran {
    #[track_caller]
    fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.out.contains(words) || self.err.contains(words), "no {words:?} in:\n{}{}", self.out, self.err);
        self
    }

    fn last_line(&self) -> &str {
        self.out.lines().last().unwrap()
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
