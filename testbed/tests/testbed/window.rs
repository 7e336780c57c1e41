//! Real windows, under Xvfb, played by xdotool.

mod desk;
mod editor;
mod form;
mod settings;
mod timeline;
mod workshop;
mod writes;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;
use verbatick::replay::Replay;

use crate::{Bench, Ran};

/// The background of the progress screen.
const LOADING: u32 = 0x14171f;

/// Killed when the test ends, however it ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    bench: Bench,
    display: String,
    game: Option<Process>,
    window: String,
    _server: Process,
}

/// Waits, for a minute at most, for what another process is about to do.
#[track_caller]
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let pause = || std::thread::sleep(Duration::from_millis(30));
    (0..2_000)
        .find_map(|_| {
            look().or_else(|| {
                pause();
                None
            })
        })
        .unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

impl Desktop {
    fn new() -> Option<Self> {
        if let Some(tool) =
            ["Xvfb", "xdotool", "xwd"].into_iter().find(|tool| Command::new(tool).arg("-help").output().is_err())
        {
            assert!(std::env::var_os("CI").is_none(), "{tool} is missing");
            eprintln!("skipped: {tool} is missing");
            return None;
        }
        let options = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Process(Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Some(Self {
            bench: Bench::new(),
            display: format!(":{number}"),
            game: None,
            window: String::new(),
            _server: server,
        })
    }

    fn tool(&self, line: &str) -> Option<Vec<u8>> {
        let mut words = line.split(' ').map(|word| if word == "WINDOW" { self.window.as_str() } else { word });
        let output = Command::new(words.next()?).args(words).env("DISPLAY", &self.display).output().ok()?;
        output.status.success().then_some(output.stdout)
    }

    #[track_caller]
    fn xdotool(&self, line: &str) {
        self.tool(&format!("xdotool {line}")).unwrap();
    }

    fn start(&mut self, line: &str) {
        let mut command = self.bench.command(&self.bench.build(""));
        self.open(command.args(line.split(' ')), line.split(' ').next().unwrap());
    }

    fn open(&mut self, command: &mut Command, title: &str) {
        command.env("DISPLAY", &self.display).stdout(Stdio::piped()).stderr(Stdio::piped());
        self.game = Some(Process(command.spawn().unwrap()));
        self.find_window(title);
    }

    fn find_window(&mut self, title: &str) {
        let search = format!("xdotool search --onlyvisible --name ^{title}");
        self.window = String::from_utf8(eventually("a window", || self.tool(&search))).unwrap().trim().into();
        self.xdotool("windowfocus --sync WINDOW");
        eventually("a first frame", || {
            [20, 120].into_iter().filter_map(|y| self.pixel(20, y)).find(|color| ![0, LOADING].contains(color))
        });
    }

    /// A pixel of the window, as 0xRRGGBB.
    fn pixel(&self, x: usize, y: usize) -> Option<u32> {
        self.pixels([(x, y)])?.pop()
    }

    fn pixels(&self, places: impl IntoIterator<Item = (usize, usize)>) -> Option<Vec<u32>> {
        let dump = self.tool("xwd -silent -id WINDOW")?;
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (header, bits, row, colors) = (field(0), field(11), field(12), field(19));
        let pixel = |(x, y): (usize, usize)| {
            let at = dump.get(header + 12 * colors + y * row + x * bits / 8..)?;
            Some(u32::from_le_bytes([*at.first()?, at[1], at[2], 0]))
        };
        places.into_iter().map(pixel).collect()
    }

    #[track_caller]
    fn sees(&self, x: usize, y: usize, color: u32) {
        eventually(&format!("{color:06x} at ({x}, {y})"), || self.pixel(x, y).filter(|seen| *seen == color));
    }

    /// Waits until the recording has grown by a second or more.
    fn plays_on(&self, replay: &str) {
        let path = self.bench.path(replay);
        let open = || Replay::open(path.with_extension("unfinished-1.replay")).or_else(|_| Replay::open(&path));
        let length = || open().ok().map(|replay| replay.last_tick());
        let before = eventually("a recording", length);
        eventually("more ticks", || length().filter(|now| *now > before + 60));
    }

    /// From an example in play: pauses, goes to the main menu and quits. Each is the last of its menu's buttons.
    fn quit_example(&self, replay: &str) {
        for keys in ["Escape", "Up", "Return", "Up"] {
            self.xdotool(&format!("key {keys}"));
            self.plays_on(replay);
        }
        // Down alone, since there is no window left for the key to come up in.
        self.xdotool("keydown Return");
    }

    fn end_with(&mut self, key: &str) -> Ran {
        self.xdotool(&format!("key {key}"));
        self.wait_for_end()
    }

    fn wait_for_end(&mut self) -> Ran {
        let mut game = self.game.take().unwrap();
        let status = eventually("the game to end", || game.0.try_wait().unwrap()).code().unwrap();
        let out = std::io::read_to_string(game.0.stdout.take().unwrap()).unwrap();
        Ran { status, out, err: std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap() }
    }
}

fn a_window_shows_true_bytes_and_hears_keys_mouse_and_focus(backend: &str) {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.start(&format!("echo --backend {backend} --size 400x200 --record e.replay"));
    for (x, color) in [(50, 0x808080), (150, 0x808080), (250, 0xff00ff), (350, 0x0000ff)] {
        desktop.sees(x, 50, color);
    }

    desktop.xdotool("type hi");
    desktop.xdotool("keydown space");
    desktop.sees(50, 150, 0x00ff00);
    let root = String::from_utf8(desktop.tool("xdotool search --maxdepth 0 --name .*").unwrap()).unwrap();
    desktop.xdotool(&format!("mousemove 1200 850 windowfocus {}", root.trim()));
    desktop.sees(50, 150, 0xff0000);
    desktop.xdotool("keyup space");

    // Hidden and as small as X allows, and then back, taller than the view.
    desktop.xdotool("windowsize WINDOW 1 1 windowunmap --sync WINDOW");
    desktop.plays_on("e.replay");
    desktop.xdotool("windowsize WINDOW 800 600 windowmap --sync WINDOW windowfocus --sync WINDOW");
    desktop.sees(700, 490, 0x0000ff);
    desktop.sees(700, 90, 0x000000);
    desktop.xdotool("mousemove --window WINDOW 402 300 click 1");
    desktop.plays_on("e.replay");
    desktop.end_with("Escape").expect(0).says(&format!("drawing with the {backend} backend"));

    desktop.bench.ok("echo verify e.replay");
    let heard = &desktop.bench.ok("echo dump e.replay").json()["resources"]["heard"];
    assert_eq!(
        (&heard["presses"], &heard["releases"], &heard["clicks"]),
        (&json!(1), &json!(1), &json!([[100.5, 50.0]]))
    );
    assert_eq!(heard["text"].as_str().unwrap().trim(), "hi");
}

#[test]
fn the_software_window_works() {
    a_window_shows_true_bytes_and_hears_keys_mouse_and_focus("software");
}

#[test]
fn the_gpu_window_works() {
    a_window_shows_true_bytes_and_hears_keys_mouse_and_focus("gpu");
}

#[test]
fn presenters_outlast_a_size_of_zero_and_a_lost_device() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.open(&mut Command::new(env!("CARGO_BIN_EXE_presenters")), "presenters");
    desktop.sees(20, 20, 0x00ff00);
}

#[test]
fn the_backend_swaps_and_the_view_expands_while_playing_and_the_recording_verifies() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.start("echo --backend software --size 400x400 --record e.replay");
    desktop.sees(390, 390, 0x000000);
    desktop.xdotool("key F1 key F2");
    desktop.sees(390, 390, 0x0000ff);
    desktop.xdotool("windowsize WINDOW 900 200 key F1 key F3");
    desktop.sees(600, 190, 0x0000ff);
    // The edge of the debug overlay's panel, which keeps a click from the game.
    desktop.sees(800, 7, 0x2a3247);
    desktop.xdotool("mousemove --window WINDOW 800 7 click 1 key F3");
    desktop.sees(800, 7, 0x0000ff);
    desktop.xdotool("mousemove --window WINDOW 800 100 click 1");
    desktop.plays_on("e.replay");
    let ran = desktop.end_with("Escape").expect(0);
    let backends: Vec<_> = ran.err.lines().filter_map(|line| line.strip_prefix("drawing with the ")).collect();
    assert_eq!(backends, ["software backend", "gpu backend", "software backend"]);

    desktop.bench.ok("echo verify e.replay");
    let resources = &desktop.bench.ok("echo dump e.replay").json()["resources"];
    assert_eq!(
        (&resources["heard"]["clicks"], &resources["verbatick.input"]["view_size"]),
        (&json!([[400.0, 50.0]]), &json!([450.0, 100.0]))
    );
}

#[test]
fn a_panic_in_play_leaves_a_replay_and_play_resumes_from_it() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.start("echo --backend software");
    desktop.xdotool("type before");
    desktop.plays_on("data/echo/last.replay");
    let ran = desktop.end_with("F9").expect(1);
    let kept = ran.err.lines().find_map(|line| line.strip_prefix("  replay: ")).unwrap();
    std::fs::copy(kept.trim_matches('\''), desktop.bench.path("crash.replay")).unwrap();
    desktop.bench.run("echo verify crash.replay").expect(1).says("the planted panic");

    desktop.start("echo --backend software --from crash.replay");
    desktop.xdotool("type After");
    desktop.end_with("Escape").expect(0);
    desktop.bench.ok("echo verify data/echo/last.replay");
    assert_eq!(desktop.bench.ok("echo dump data/echo/last.replay").json()["resources"]["heard"]["text"], "beforeAfter");
}

#[test]
fn watching_steps_seeks_and_plays() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.bench.ok("duel run --ticks 600 --record d.replay");
    let watch = "duel watch d.replay --backend software --size 800x800 --tick 100";
    for (actions, tick) in
        [("key Right Right Right Left", 102), ("key Next", 400), ("mousemove --window WINDOW 400 768 click 1", 300)]
    {
        desktop.start(watch);
        desktop.xdotool(actions);
        desktop.end_with("Escape").expect(0).says(&format!("stopped at tick {tick} "));
    }

    desktop.start(watch);
    desktop.xdotool("key Up Up Up Up space");
    desktop.sees(788, 768, 0xffffff);
    desktop.end_with("Escape").expect(0).says("stopped at tick 600 ");
}

#[test]
fn the_platformer_is_played_by_keys_and_its_recording_verifies_and_draws_alike() {
    use verbatick::backend::{Tolerance, compare};
    use verbatick::draw::Image;

    let real_level = std::env::var("VERBATICK_TEST_DATA").map(|data| format!("{data}/m2d/strict/platformer"));
    let real_level = real_level.map(|folder| format!(" --level {folder}/scenes/level1.json --assets {folder}"));
    if real_level.is_err() {
        eprintln!("skipped the real level: VERBATICK_TEST_DATA is not set");
    }
    for level in [String::new()].into_iter().chain(real_level) {
        for backend in ["software", "gpu"] {
            let Some(mut desktop) = Desktop::new() else { return };
            desktop.start(&format!("platformer --backend {backend} --size 640x360 --record p.replay{level}"));
            // `--level` skips the title, and there Enter does nothing.
            desktop.xdotool("key Return");
            desktop.plays_on("p.replay");
            desktop.xdotool("keydown space keydown Right");
            desktop.plays_on("p.replay");
            desktop.xdotool("keyup space keyup Right");
            desktop.quit_example("p.replay");
            desktop.wait_for_end().expect(0);

            let bench = &desktop.bench;
            bench.ok("platformer verify p.replay");
            let replay = Replay::open(bench.path("p.replay")).unwrap();
            let hero_at = |tick: u64| {
                let state = bench.ok(&format!("platformer dump p.replay --tick {tick}")).json();
                let hero = state["entities"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|entity| entity["components"]["player"].is_object());
                hero.unwrap()["components"]["transform"]["position"][0].as_f64().unwrap()
            };
            assert!(
                (1..12).any(|step| hero_at(replay.last_tick() * step / 12) > hero_at(0) + 100.0),
                "the hero did not run"
            );

            let [software, gpu] = ["software", "gpu"].map(|backend| {
                bench.ok(&format!(
                    "platformer shot p.replay --tick {} --backend {backend} -o p.png",
                    replay.last_tick() / 2
                ));
                Image::from_png(&std::fs::read(bench.path("p.png")).unwrap()).unwrap()
            });
            compare(&software, &gpu, Tolerance::Blended).unwrap();
        }
    }
}

#[test]
fn the_launcher_starts_a_game_and_comes_back_when_it_quits() {
    let Some(mut desktop) = Desktop::new() else { return };
    let mut command = desktop.bench.command(&desktop.bench.build(""));
    desktop.open(&mut command, "testbed");
    // The fourth game is under the first, and the launcher comes back with the focus on it.
    let picture = || desktop.pixels((0..480).map(|y| (240, y)));
    let before = picture();
    desktop.xdotool("key Down");
    eventually("the focus to move", || (picture() != before).then_some(()));
    for word in ["one", "two"] {
        desktop.xdotool("key Return");
        desktop.find_window("echo");
        desktop.xdotool(&format!("type {word}"));
        desktop.xdotool("key Escape");
        desktop.find_window("testbed");
        let state = desktop.bench.ok("echo dump data/echo/last.replay").json();
        assert_eq!(state["resources"]["heard"]["text"], word);
    }
}
