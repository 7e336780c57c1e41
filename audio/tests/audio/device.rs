//! The real path through cpal, on ALSA's `file` device. ALSA is configured by the environment, so each test runs
//! `play_for_the_parent` in a process of its own.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use verbatick_audio::Device;
use verbatick_core::{Sound, SoundLoop};

use crate::*;

const CHILD: &str = "VERBATICK_TEST_PLAYS";

struct Warnings;

impl tracing::Subscriber for Warnings {
    fn enabled(&self, _: &tracing::Metadata) -> bool {
        true
    }

    fn event(&self, event: &tracing::Event) {
        event.record(&mut |_: &tracing::field::Field, value: &dyn std::fmt::Debug| eprintln!("{value:?}"));
    }

    fn new_span(&self, _: &tracing::span::Attributes) -> tracing::span::Id {
        tracing::span::Id::from_u64(1)
    }

    fn record(&self, _: &tracing::span::Id, _: &tracing::span::Record) {}
    fn record_follows_from(&self, _: &tracing::span::Id, _: &tracing::span::Id) {}
    fn enter(&self, _: &tracing::span::Id) {}
    fn exit(&self, _: &tracing::span::Id) {}
}

/// In a test's own process, gives the lines that a child running the same test wrote to standard error. In the
/// child, plays for long enough that the device is tried twice.
fn play_for_the_parent(test: &str, folder: &Path, config: &str) -> Option<Vec<String>> {
    if std::env::var_os(CHILD).is_none() {
        std::fs::write(folder.join("alsa.conf"), config).unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args([&format!("device::{test}"), "--exact", "--nocapture"]).env(CHILD, "1");
        let output = child.env("ALSA_CONFIG_PATH", folder.join("alsa.conf")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        return Some(String::from_utf8_lossy(&output.stderr).lines().map(String::from).collect());
    }
    tracing::subscriber::set_global_default(Warnings).unwrap();
    let mut rig = Rig::new();
    let device = Device::open(rig.sim.assets().source().clone());
    rig.world().spawn((SoundLoop::new("left.wav").with_volume(0.5),));
    for _ in 0..150 {
        rig.world().send(Sound::new("gone.ogg"));
        rig.skip(1);
        device.hear(Heard::of(rig.sim.world(), 0));
        std::thread::sleep(Duration::from_millis(16));
    }
    None
}

#[test]
fn with_no_device_a_game_runs_and_says_so_once() {
    let (folder, config) = (tempfile::tempdir().unwrap(), "pcm.!default { type hw card no_such_card }");
    let test = "with_no_device_a_game_runs_and_says_so_once";
    let Some(notes) = play_for_the_parent(test, folder.path(), config) else { return };
    assert!(notes.len() == 2 && notes[0].starts_with("there is no sound device, so the game is silent"), "{notes:?}");
    assert!(notes[1].starts_with("gone.ogg: no such file"), "{notes:?}");
}

#[test]
fn a_device_gets_the_mix() {
    let folder = tempfile::tempdir().unwrap();
    let (pipe, kept) = (folder.path().join("pipe"), folder.path().join("kept"));
    // The null device takes samples as fast as they come, so a slow reader sets the pace.
    let reader = format!(
        "|while dd bs=32768 count=1 iflag=fullblock status=none >{0} && test -s {0}; do cat {0} >>{1}; sleep 0.05; done",
        pipe.display(),
        kept.display()
    );
    let config = format!("pcm.!default {{ type file slave.pcm {{ type null }} format raw file \"{reader}\" }}");
    let Some(notes) = play_for_the_parent("a_device_gets_the_mix", folder.path(), &config) else { return };
    assert!(notes.len() == 1 && notes[0].starts_with("gone.ogg"), "{notes:?}");
    let bytes = std::fs::read(kept).unwrap();
    let samples: Vec<_> = bytes.as_chunks().0.iter().map(|sample| f32::from_ne_bytes(*sample)).collect();
    let frames = samples.as_chunks::<2>().0;
    assert!(frames.iter().filter(|[left, right]| (left - 0.25).abs() < 1e-5 && *right == 0.0).count() > 4_800);
    assert!(greatest_step(frames) < 0.001);
}

#[test]
fn a_device_that_fails_as_it_plays_does_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    let reader = format!("|head -c 65536 >>{}", kept.display());
    let config = format!("pcm.!default {{ type file slave.pcm {{ type null }} format raw file \"{reader}\" }}");
    let test = "a_device_that_fails_as_it_plays_does_no_harm";
    let Some(notes) = play_for_the_parent(test, folder.path(), &config) else { return };
    assert!(notes.len() == 1 && notes[0].starts_with("gone.ogg"), "{notes:?}");
    assert!(std::fs::read(kept).unwrap().len() >= 2 * 65_536, "it was not opened again: {notes:?}");
}
