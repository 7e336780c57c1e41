//! A full disk or a kill in the middle of a write loses no earlier file.
//!
//! A limit on the size of files stands for both: a write that passes it fails, or kills the program by `SIGXFSZ`.

mod commands;
#[cfg(feature = "default")]
mod editor;
mod harness;
mod replacing;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use verbatick::TestResult;

use crate::Bench;

/// The unit of `ulimit -f`.
pub(crate) const BLOCK: usize = 512;
const SIGXFSZ: i32 = 25;

/// What happens once a file has so many blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mishap {
    FullDisk(usize),
    Kill(usize),
}

/// What is under a folder, by relative path. A folder has no bytes.
pub(crate) type Tree = BTreeMap<PathBuf, Option<Vec<u8>>>;

impl Bench {
    pub(crate) fn command_with(&self, mishap: Mishap, program: &Path) -> Command {
        let limit = match mishap {
            Mishap::FullDisk(blocks) => format!("trap '' XFSZ; ulimit -f {blocks}"),
            Mishap::Kill(blocks) => format!("ulimit -c 0; ulimit -f {blocks}"),
        };
        let mut command = self.command("sh".as_ref());
        command.arg("-c").arg(format!("{limit}; exec \"$0\" \"$@\"")).arg(program);
        command
    }

    /// Everything here but the programs.
    pub(crate) fn tree(&self) -> Tree {
        let (mut tree, mut folders) = (Tree::new(), vec![PathBuf::new()]);
        while let Some(folder) = folders.pop() {
            for entry in self.0.path().join(&folder).read_dir().unwrap().map(Result::unwrap) {
                let name = folder.join(entry.file_name());
                if entry.path().is_dir() {
                    folders.push(name.clone());
                    tree.insert(name, None);
                } else if !name.to_string_lossy().starts_with("testbed-") {
                    tree.insert(name, Some(fs::read(entry.path()).unwrap()));
                }
            }
        }
        tree
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn restore(&self, tree: &Tree) {
        for (name, bytes) in self.tree().iter().rev().filter(|(name, _)| !tree.contains_key(*name)) {
            let path = self.0.path().join(name);
            if bytes.is_some() { fs::remove_file(path) } else { fs::remove_dir(path) }.unwrap();
        }
        for (name, bytes) in tree {
            bytes.iter().for_each(|bytes| fs::write(self.0.path().join(name), bytes).unwrap());
        }
    }

    /// Checks a program that replaces `file`, or files in it: first left alone, and then with each mishap at the first
    /// block and at the last. It is to end with `status` when the disk is full.
    #[track_caller]
    fn survives(&self, file: &str, status: i32, program: &Path, finish: impl Fn(&mut Command) -> &mut Command) {
        let earlier = self.tree();
        let undisturbed = finish(&mut self.command(program)).output().unwrap();
        let replaced = self.tree().into_iter().filter(|(name, bytes)| {
            name.starts_with(file) && earlier.get(name).is_some_and(|earlier| earlier != bytes)
        });
        let Some(largest) = replaced.filter_map(|(_, bytes)| Some(bytes?.len())).max() else {
            panic!("{file} is not replaced: {undisturbed:?}")
        };
        let mut limits = vec![0, (largest - 1) / BLOCK];
        limits.dedup();

        for mishap in limits.into_iter().flat_map(|blocks| [Mishap::FullDisk(blocks), Mishap::Kill(blocks)]) {
            self.restore(&earlier);
            let ran = finish(&mut self.command_with(mishap, program)).output().unwrap();
            let now = self.tree();
            let lost: Vec<_> = earlier.keys().filter(|name| now.get(*name) != earlier.get(*name)).collect();
            assert!(lost.is_empty(), "{mishap:?} loses {lost:?}");
            if let Mishap::Kill(_) = mishap {
                assert_eq!(ran.status.signal(), Some(SIGXFSZ), "{file}, {mishap:?}: {ran:?}");
                continue;
            }
            let litter: Vec<_> = now.keys().filter(|name| !earlier.contains_key(*name)).collect();
            assert!(litter.is_empty(), "{mishap:?} leaves {litter:?}");
            let said = String::from_utf8_lossy(&ran.stderr);
            let explains = |line: &str| line.contains(file) && line.contains("File too large");
            assert!(ran.status.code() == Some(status) && said.lines().any(explains), "{file}, {mishap:?}: {ran:?}");
        }
        // What the last kill left is in nobody's way.
        assert_eq!(finish(&mut self.command(program)).output().unwrap().status, undisturbed.status);
    }
}

/// As [`Bench::survives`], for a library: the test called `test` runs itself again in a bench, to do `write` there.
#[track_caller]
fn survives(test: &str, file: &str, prepare: impl FnOnce(&Bench), write: impl FnOnce() -> TestResult) {
    const INSIDE: &str = "VERBATICK_TEST_WRITER";
    /// Of a test that fails.
    const FAILED: i32 = 101;

    if std::env::var_os(INSIDE).is_some() {
        return write().unwrap();
    }
    let bench = Bench::new();
    prepare(&bench);
    bench.survives(file, FAILED, &std::env::current_exe().unwrap(), |command| {
        command.args(["--nocapture", "--exact", test]).env(INSIDE, "1").env("VERBATICK_ACCEPT", "1")
    });
}
