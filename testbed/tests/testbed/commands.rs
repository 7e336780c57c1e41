use std::fs;

use serde_json::json;
use verbatick::draw::{Capture, Image};
use verbatick_backend_software::SoftwareBackend;

use crate::Bench;

#[test]
fn a_recording_verifies_in_another_process_with_the_same_final_hash() {
    let bench = Bench::new();
    let recorded = bench.ok("gap run --ticks 130 --seed 4 --monkey --wall mended --record a.replay");
    assert_eq!(bench.ok("gap verify a.replay").last_line(), recorded.last_line());
    assert_eq!(
        bench.ok("gap --wall mended run --ticks 130 --seed 4 --monkey --json").json()["hash"],
        recorded.last_line()
    );
    for other in ["--seed 4 --monkey", "--seed 5 --monkey --wall mended", "--seed 4 --wall mended"] {
        assert_ne!(bench.ok(&format!("gap run --ticks 130 {other}")).last_line(), recorded.last_line());
    }
    bench.run("gap verify a.replay --wall holed").expect(2).says("keeps its own --wall");
}

#[test]
fn a_save_during_an_impact_runs_on_in_a_new_process_as_if_uninterrupted() {
    let bench = Bench::new();
    bench.ok("pile run --ticks 90 --save 90.save --record first.replay");
    let state = bench.ok("pile dump first.replay").json();
    assert!(state["events"]["collision"].to_string().contains("hit"), "tick 90 has no impact");
    let resumed = bench.ok("pile run --load 90.save --ticks 270 --record second.replay");
    assert_eq!(resumed.last_line(), bench.ok("pile run --ticks 360").last_line());

    fs::remove_file(bench.path("90.save")).unwrap();
    assert_eq!(bench.ok("pile verify second.replay").says("ok to tick 360").last_line(), resumed.last_line());
    bench.run("pile dump second.replay --tick 89").expect(2).says("it runs from 90 to 360");
}

#[test]
fn folders_are_verified_and_reported_as_junit_with_names_kept_as_text() {
    let bench = Bench::new();
    bench.ok("duel run --ticks 50 --record corpus/a.replay");
    bench
        .run_with("changed-constant", &["duel", "run", "--ticks", "50", "--record", "corpus/deep/<b> & 'c'.replay"])
        .expect(0);
    let ran = bench.run("duel verify corpus --junit report.xml").expect(1);
    ran.says("1 of 2 replays verified").says(r" 'corpus/deep/<b> & '\''c'\''.replay' --tick 40");

    fs::write(bench.path("corpus/z.replay"), "not one").unwrap();
    let ran = bench.run("duel verify corpus --junit report.xml --json").expect(2);
    assert_eq!(ran.out.lines().map(|line| line.contains(r#""ok":true"#)).collect::<Vec<_>>(), [true, false, false]);
    let xml = fs::read_to_string(bench.path("report.xml")).unwrap();
    assert!(xml.contains(r#"tests="3" failures="1" errors="1""#), "{xml}");
    assert!(xml.contains("deep/&#60;b&#62; &#38; &#39;c&#39;.replay") && !xml.contains("<b>"), "{xml}");
}

#[test]
fn damaged_and_foreign_files_are_bad_input_for_every_command() {
    let bench = Bench::new();
    bench.ok("duel run --ticks 130 --record good.replay --save good.save");
    bench.ok("gap run --ticks 1 --record gap.replay --save gap.save");
    for kind in ["replay", "save"] {
        let mut bytes = fs::read(bench.path(&format!("good.{kind}"))).unwrap();
        fs::write(bench.path(&format!("cut.{kind}")), &bytes[..bytes.len() - 20]).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 4;
        fs::write(bench.path(&format!("flipped.{kind}")), bytes).unwrap();
    }
    for (name, cause) in
        [("cut", "truncated"), ("flipped", "checksum"), ("gap", "of the game \"gap\""), ("none", "no such file")]
    {
        for command in ["verify", "dump", "audit", "bless", "shot -o x.png", "film -o x.gif", "trace -o x.trace"] {
            bench.run(&format!("duel {command} {name}.replay")).expect(2).says(&format!("{name}.replay: ")).says(cause);
        }
        bench
            .run(&format!("duel run --ticks 1 --load {name}.save"))
            .expect(2)
            .says(&format!("{name}.save: "))
            .says(cause);
    }
    bench.run("duel verify good.save").expect(2).says("not a Verbatick replay");
    assert!(["x.png", "x.gif", "x.trace"].iter().all(|name| !bench.path(name).exists()));
}

#[test]
fn a_killed_recording_plays_its_whole_part_and_says_so() {
    let bench = Bench::new();
    let words = "duel run --ticks 10000000 --monkey --checkpoint-every 0 --record cut.replay".split(' ');
    let mut child = bench.command(&bench.build("")).args(words).spawn().unwrap();
    while fs::metadata(bench.path("cut.replay")).map_or(0, |file| file.len()) < 2_000 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    let verdict = bench.ok("duel verify cut.replay --json").says("the recording is unfinished").json();
    let tick = verdict["tick"].as_u64().unwrap();
    assert!(tick >= 240 && tick.is_multiple_of(60), "{tick}");
    assert_eq!(verdict["hash"], bench.ok(&format!("duel run --ticks {tick} --monkey")).last_line());
}

#[test]
fn a_shot_is_letterboxed_and_a_missing_image_is_magenta_and_logged_once() {
    let bench = Bench::new();
    bench.ok("echo run --ticks 4 --record e.replay");
    bench.ok("echo shot e.replay --tick 2 -o e.png --size 400x400 --backend software");
    let shot = Image::from_png(&fs::read(bench.path("e.png")).unwrap()).unwrap();
    let probes = [(10, 99), (10, 100), (250, 150), (399, 299)].map(|(x, y)| shot.pixel(x, y));
    assert_eq!(probes, [[0, 0, 0, 255], [128, 128, 128, 255], [255, 0, 255, 255], [0, 0, 255, 255]]);
    assert_eq!(
        bench.ok("echo film e.replay -o frames --backend software").err.matches("missing.png: no such file").count(),
        1
    );
}

#[test]
fn a_captured_frame_draws_as_the_shot_does_without_its_game() {
    let bench = Bench::new();
    bench.ok("harbour run --title skip --ticks 4 --record h.replay");
    for output in ["h.png", "h.frame"] {
        bench.ok(&format!("harbour shot h.replay -o {output} --size 320x200 --backend software"));
    }
    let capture = Capture::from_bytes(&fs::read(bench.path("h.frame")).unwrap()).unwrap();
    let drawn = verbatick::backend::render(&mut SoftwareBackend::new(), &capture.list, &capture.images, capture.size);
    assert_eq!(drawn.unwrap().to_png(), fs::read(bench.path("h.png")).unwrap());
}

#[test]
fn the_scene_of_every_shape_and_joint_reaches_its_goal_and_passes_an_audit() {
    let (bench, replay) = (Bench::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/replays/gallery.replay"));
    bench.run_with("", &["gallery", "verify", replay]).expect(0).says("the thread snaps");
    bench.run_with("", &["gallery", "audit", replay]).expect(0);
}

#[test]
fn films_hold_the_frames_that_shots_give() {
    let bench = Bench::new();
    bench.ok("gap run --ticks 40 --monkey --record g.replay");
    bench.ok("gap shot g.replay --tick 16 -o shot.png --size 160x100 --backend software");
    for output in ["frames", "film.gif", "film.png"] {
        bench
            .ok(&format!("gap film g.replay -o {output} --from 10 --fps 20 --size 160x100 --backend software"))
            .says("11 frames");
    }
    let read = |name: &str| fs::read(bench.path(name)).unwrap();
    let shot = Image::from_png(&read("shot.png")).unwrap();
    assert_eq!(read("frames/000002.png"), read("shot.png"));
    assert_ne!(read("frames/000010.png"), read("shot.png"));

    bench.ok("gap film g.replay -o frames --to 2 --size 16x10 --backend software");
    assert_eq!(bench.path("frames").read_dir().unwrap().count(), 2);

    let mut apng = png::Decoder::new(std::io::Cursor::new(read("film.png"))).read_info().unwrap();
    assert_eq!(apng.info().animation_control.unwrap().num_frames, 11);
    let mut pixels = vec![0; 160 * 100 * 4];
    (0..3).for_each(|_| _ = apng.next_frame(&mut pixels).unwrap());
    assert_eq!(pixels, shot.to_straight_rgba());

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(read("film.gif").as_slice()).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [5; 11]);
    assert_eq!(*frames[2].buffer, pixels);
}

#[test]
fn another_level_is_found_again_after_it_moves_with_its_replay() {
    let bench = Bench::new();
    fs::create_dir(bench.path("here")).unwrap();
    let level = r#"{"version": 1, "type": "level", "prefabs": {"b": {"actor": "Bee"}}, "layers": [{"objects": [{"prefab": "b", "x": 77, "y": 0}]}]}"#;
    fs::write(bench.path("here/mine.json"), level).unwrap();
    bench.ok("duel --level here/mine.json run --ticks 5 --record here/r/a.replay");
    fs::rename(bench.path("here"), bench.path("there")).unwrap();
    bench.ok("duel verify there/r/a.replay");
    assert_eq!(
        bench.ok("duel dump there/r/a.replay").json()["entities"][0]["components"]["transform"]["position"][0],
        77.0
    );

    fs::write(bench.path("two.json"), level.replace("77", "78")).unwrap();
    fs::copy(bench.path("there/r/a.replay"), bench.path("b.replay")).unwrap();
    bench.ok("duel bless b.replay --level two.json").says("renewed");
    bench.ok("duel verify b.replay");

    fs::write(bench.path("there/mine.json"), level.replace("Bee", "Bea")).unwrap();
    bench.run("duel verify there/r/a.replay").expect(2).says("mine.json:1:60: prefabs.b.actor: no actor \"Bea\"");
}

#[test]
fn naming_a_level_skips_the_title_and_the_replay_holds_that() {
    let bench = Bench::new();
    fs::write(bench.path("bare.json"), r#"{"version": 1, "type": "level", "layers": []}"#).unwrap();
    for (options, played) in [("", 0), (" --level bare.json", 5), (" --level bare.json --title show", 0)] {
        bench.ok(&format!("platformer run --ticks 5 --record p.replay{options}"));
        assert_eq!(bench.ok("platformer dump p.replay").json()["resources"]["progress"]["ticks"], played, "{options}");
    }
}

#[test]
fn bad_usage_is_explained() {
    let bench = Bench::new();
    bench.ok("duel run --ticks 5 --record d.replay");
    for (line, words) in [
        ("dule", "did you mean \"duel\""),
        ("duel verfy d.replay", "verify"),
        ("duel run", "--ticks"),
        ("duel --backend metal", "auto, gpu, software"),
        ("duel dump d.replay --tick 6", "there is no tick 6; it runs from 0 to 5"),
        ("duel shot d.replay -o x.png --size 0x5", "each side from 1 to 16384"),
        ("duel shot d.replay -o x.png --player 1", "players are 0 to 0"),
        ("duel shot d.replay -o d.replay/x.png --backend software", "d.replay/x.png: "),
        ("duel film d.replay -o x.mp4 --backend software", "a film is a .gif"),
        ("duel shot d.replay -o x.jpg --backend software", "written as PNG"),
        ("duel shot d.replay -o ./d.replay", "would replace the replay"),
        ("duel --from d.replay --record d.replay", "would replace the replay"),
        ("duel audit none.replay --json", r#""ok":false"#),
        ("duel run --ticks 99999999 --record x.replay", "48 hours"),
        ("duel run --ticks 1 --assets nowhere", "nowhere: no such folder"),
        ("gap run --ticks 1 --level x.json", "has no levels"),
    ] {
        bench.run(line).expect(2).says(words);
    }
    if cfg!(target_os = "linux") {
        bench.run("duel --record d.replay").expect(2).says("window");
        bench.run_with("", &[]).expect(2).says("Games: bell, ").says(", platformer, ");
    }
    bench.ok("duel verify d.replay").says("ok to tick 5 ");
    bench.ok("gap --help").says("--wall").says("explore");
}

#[test]
fn run_answers_requests_to_save_and_load() {
    let bench = Bench::new();
    assert_eq!(bench.ok("bookmark run --ticks 11 --json").json()["goals"], json!([]));
    assert_eq!(bench.ok("bookmark run --ticks 12 --record b.replay --json").json()["goals"], json!(["loaded"]));
    bench.ok("bookmark verify b.replay");
}
