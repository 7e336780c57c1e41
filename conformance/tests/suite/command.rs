//! The `conformance` command, as a user runs it.

use std::process::{Command, Output};

use libtest_mimic::Trial;
use verbatick_conformance::cases;
use verbatick_draw::Image;

use crate::trial;

pub(crate) fn trials() -> Vec<Trial> {
    vec![
        trial("command::reports_as_json_and_as_a_gallery", reports_as_json_and_as_a_gallery),
        trial("command::without_a_gpu_auto_uses_software_and_gpu_exits_with_2", without_a_gpu),
        trial("command::bad_usage_exits_with_2", bad_usage_exits_with_2),
    ]
}

/// Runs it with wgpu confined to an API that is not built in, so that there is no GPU on any machine.
fn conformance(arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_conformance"));
    let Output { status, stdout, stderr } = command.args(arguments).env("WGPU_BACKEND", "webgpu").output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

fn reports_as_json_and_as_a_gallery() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("new/report");
    let (status, stdout, stderr) =
        conformance(&["--backend", "software", "--json", "--report", report.to_str().unwrap()]);
    assert_eq!(status, Some(0), "{stdout}{stderr}");

    let json: serde_json::Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(
        (&json["backend"], &json["passed"], &json["failed"]),
        (&"software".into(), &cases().count().into(), &0.into())
    );
    let page = std::fs::read_to_string(report.join("index.html")).unwrap();
    let sources: Vec<_> = page.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(sources.len(), 3 * cases().count());
    for source in sources {
        Image::from_png(&std::fs::read(report.join(source)).unwrap()).unwrap();
    }

    #[cfg(unix)]
    survives_a_full_disk(&report);
}

/// A limit on the size of files stands for the disk. All but the largest files of the report fit.
#[cfg(unix)]
fn survives_a_full_disk(report: &std::path::Path) {
    let files = || report.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let earlier = files();
    let blocks = earlier.iter().map(|file| (file.metadata().unwrap().len() - 1) / 512).max().unwrap();
    earlier.iter().for_each(|file| std::fs::write(file, "earlier").unwrap());

    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" --backend software --report \"$1\"");
    let ran = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_conformance")]).arg(report).output().unwrap();
    let stderr = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(2) && stderr.contains("cannot write the report: File too large"), "{stderr}");
    assert_eq!(files().len(), earlier.len());
    assert!(earlier.iter().all(|file| std::fs::read(file).unwrap() == b"earlier"));
}

fn without_a_gpu() {
    let (status, stdout, _) = conformance(&[]);
    assert_eq!(status, Some(0));
    assert!(stdout.lines().last().unwrap().contains("cases passed on software"), "{stdout}");

    let (status, stdout, stderr) = conformance(&["--backend", "gpu"]);
    assert_eq!((status, stdout.as_str()), (Some(2), ""));
    assert!(stderr.contains("no GPU"), "{stderr}");
}

fn bad_usage_exits_with_2() {
    let (status, _, stderr) = conformance(&["--backend", "abacus"]);
    assert_eq!(status, Some(2));
    assert!(stderr.contains("auto, gpu, software"), "{stderr}");

    let file = tempfile::NamedTempFile::new().unwrap();
    let (status, _, stderr) = conformance(&["--report", file.path().to_str().unwrap()]);
    assert_eq!(status, Some(2));
    assert!(stderr.contains(&format!("{}: cannot write the report", file.path().display())), "{stderr}");
}
