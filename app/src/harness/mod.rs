//! Playing a game from a test.

mod assets;
#[cfg(feature = "corpus")]
mod corpus;
mod debug;
mod devices;
mod golden;
mod overlays;
mod widgets;

use std::path::{Path, PathBuf};

use verbatick_core::{
    AssetWatcher, FrameBuilder, Game, InputLatch, InputSource, Launch, Rebindings, RecordWatcher, Sim, TickInput,
};
use verbatick_ecs::World;
use verbatick_math::Vec2;
use verbatick_replay::{RecordOptions, Replay, record, write_atomically};

use crate::backends::LoggingPreparer;
use crate::debug::Stopwatch;
use crate::locations::Locations;
use crate::overlay::Host;
use crate::storage::{Changes, Keeper, SlotKeeper};
use crate::{Failure, Storage};
#[cfg(feature = "corpus")]
pub use corpus::test_replays;

/// What a test that uses a [`Harness`] returns.
pub type TestResult = Result<(), Failure>;

/// The seed of a run's random numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl From<Seed> for Launch {
    fn from(seed: Seed) -> Self {
        Self::new(seed.0)
    }
}

/// Plays a game from a test, with no window. When anything fails, an assertion of the test's own too, it writes the
/// replay under `target/verbatick/` and says where.
///
/// Setting an input takes no time, and holds until it is changed. The methods that return a `Result` run ticks, and
/// check the game's invariants after each.
///
/// ```
/// use verbatick::prelude::*;
///
/// #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Jumps(u32);
///
/// fn count(input: Input, mut jumps: ResMut<Jumps>) {
///     jumps.0 += u32::from(input.pressed("jump"));
/// }
///
/// let game = Game::new("count", 320, 180).button("jump", Key::Space).resource::<Jumps>("jumps").system(count);
/// let mut play = Harness::new(game, Seed(7))?;
/// play.press("jump")?.press("jump")?.wait(10)?;
/// assert_eq!(play.resource::<Jumps>().0, 2);
/// # Ok::<(), verbatick::Failure>(())
/// ```
pub struct Harness {
    game: Game,
    start: Sim,
    sim: Sim,
    inputs: Vec<TickInput>,
    next: TickInput,
    latch: InputLatch,
    overlays: Host,
    stopwatch: Stopwatch,
    /// What makes frames for the debug overlay to count, once it has shown.
    counting: Option<(FrameBuilder, LoggingPreparer)>,
    storage: Storage,
    keeper: Keeper,
    slots: SlotKeeper,
    watcher: RecordWatcher,
    assets: AssetWatcher,
    /// As they are stored.
    rebindings: Rebindings,
    player: usize,
    /// From a method that cannot return it; the next tick does.
    mistake: Option<Failure>,
    /// The test's name.
    label: String,
    golden_folder: PathBuf,
}

impl Harness {
    /// Starts a game, from a [`Seed`] or a whole [`Launch`], with an empty [`Storage`] in memory.
    pub fn new(game: Game, launch: impl Into<Launch>) -> Result<Self, Failure> {
        Self::with_storage(game, launch, &Storage::in_memory())
    }

    /// Starts a game that reads its stored records and bindings from `storage`, and writes them there as they change.
    pub fn with_storage(game: Game, launch: impl Into<Launch>, storage: &Storage) -> Result<Self, Failure> {
        let game = Locations::default().apply(&game)?.reloadable();
        let mut keeper = Keeper::new(storage, &game);
        let (launch, rebindings) = (keeper.add_records(launch.into())?, keeper.rebindings());
        let sim = Sim::new(&game, launch.clone())?;
        let mut latch = InputLatch::new(sim.actions());
        latch.set_rebindings(rebindings.clone());
        latch.follow(&sim);
        let thread = std::thread::current();
        let label = thread.name().filter(|name| *name != "main").unwrap_or(game.name());
        let mut harness = Self {
            label: label.replace(|c: char| !c.is_alphanumeric() && c != '_', "-"),
            start: Sim::new(&game, launch)?,
            watcher: RecordWatcher::new(&sim)?,
            overlays: Host::new(&game, &sim, storage, overlays::WINDOW),
            assets: AssetWatcher::default(),
            stopwatch: Stopwatch::default(),
            counting: None,
            sim,
            latch,
            storage: storage.clone(),
            keeper,
            slots: SlotKeeper::new(storage),
            rebindings,
            game,
            inputs: Vec::new(),
            next: TickInput::idle(),
            player: 0,
            mistake: None,
            golden_folder: package_folder().join("tests/golden"),
        };
        harness.assume_times(|_, _| std::time::Duration::ZERO);
        if harness.display().expand != harness.sim.display().expand {
            harness.fit_view();
        }
        harness.store().map(|()| harness)
    }

    /// Makes the input and the frames that follow another player's, counting from 0.
    pub fn player(&mut self, player: usize) -> &mut Self {
        match self.sim.actions().players() {
            players if player < players => self.player = player,
            players => {
                _ = self.mistake.get_or_insert(Failure::new(format!("no player {player}; the game has {players}")))
            }
        }
        self
    }

    /// Holds an action at a value: 1 for a button, or from −1 to 1 for an axis.
    pub fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.set(action, value, None)
    }

    /// Lets go of an action.
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.hold(action, 0.0)
    }

    /// Moves the pointer to a place in view units.
    pub fn point_at(&mut self, at: Vec2) -> &mut Self {
        self.hands().set_pointer(Some(at));
        self
    }

    /// Taps an action: a tick down, and a tick up. One that is held is first let go of for a tick.
    pub fn press(&mut self, action: &str) -> Result<&mut Self, Failure> {
        self.lift(action)?.hold(action, 1.0).wait(1)?.release(action).wait(1)
    }

    /// Moves the pointer to a place in view units, and taps an action there as a mouse button would.
    pub fn click(&mut self, action: &str, at: Vec2) -> Result<&mut Self, Failure> {
        self.lift(action)?.point_at(at).set(action, 1.0, Some(InputSource::Pointer)).wait(1)?.release(action).wait(1)
    }

    /// Types text, a character in each tick.
    pub fn type_text(&mut self, text: &str) -> Result<&mut Self, Failure> {
        for character in text.chars() {
            self.next.set_text(character.encode_utf8(&mut [0; 4]));
            self.wait(1)?;
        }
        Ok(self)
    }

    /// Runs a tick on each of these inputs, such as those of a property test. The last stays held. They all reach the
    /// game, so the settings stay shut.
    pub fn feed(&mut self, inputs: impl IntoIterator<Item = TickInput>) -> Result<&mut Self, Failure> {
        for input in inputs {
            self.overlays.close(Some(&mut self.latch));
            self.next = input;
            self.wait(1)?;
        }
        self.overlays.close(Some(&mut self.latch));
        Ok(self)
    }

    /// Gives the view a size from the next tick on, as a window does for a game whose view expands.
    pub fn resize(&mut self, size: Vec2) -> &mut Self {
        self.next.set_view_size(Some(size));
        self
    }

    /// Runs this many ticks.
    pub fn wait(&mut self, ticks: u64) -> Result<&mut Self, Failure> {
        self.check_for_mistake()?;
        let ran = (0..ticks).try_for_each(|_| self.tick().and_then(|()| self.count_frame()));
        ran.and(self.store()).map(|()| self)
    }

    fn tick(&mut self) -> TestResult {
        self.tick_overlays()?;
        if self.overlays.pauses() {
            return Ok(());
        }
        let (tick, mut input) = (self.sim.tick() + 1, self.next_input());
        self.slots.answer(&self.sim, &mut input);
        self.stopwatch.is_running = self.overlays.screen.display.debug_overlay;
        let stepped = self.stopwatch.time(tick, |observer| self.sim.step_observed(&input, observer));
        let stepped = stepped.and_then(|()| self.sim.hash()).and_then(|_| self.watcher.look(&self.sim));
        self.inputs.push(input);
        self.next.keep_only_held();
        self.latch.follow(&self.sim);
        match stepped.and_then(|()| self.sim.invariants_broken()).as_deref() {
            Ok([]) => {
                self.slots.serve(&self.sim);
                self.notice_requests()
            }
            Ok([name, ..]) => Err(self.fail(format!("tick {tick}: the invariant {name:?} is broken"))),
            Err(error) => Err(self.fail(format!("tick {tick}: {error}"))),
        }
    }

    fn store(&mut self) -> TestResult {
        let rebindings = Some(self.latch.rebindings()).filter(|now| **now != self.rebindings).cloned();
        self.rebindings.clone_from(self.latch.rebindings());
        self.keeper.accept(Changes { records: self.watcher.take_changes()?, rebindings });
        self.keeper.write();
        Ok(())
    }

    /// Runs until `condition` holds, and fails if that takes more than `most_ticks`.
    #[track_caller]
    pub fn until(&mut self, most_ticks: u64, mut condition: impl FnMut(&World) -> bool) -> Result<&mut Self, Failure> {
        self.check_for_mistake()?;
        let (began, caller) = (self.sim.tick(), std::panic::Location::caller());
        let mut waited = 0;
        while !condition(self.sim.world()) {
            waited += 1;
            if waited > most_ticks {
                return Err(
                    self.fail(format!("{caller}: the condition did not hold in {most_ticks} ticks from tick {began}"))
                );
            }
            self.wait(1)?;
        }
        Ok(self)
    }

    /// The state.
    pub fn world(&self) -> &World {
        self.sim.world()
    }

    /// One of the world's resources.
    #[track_caller]
    pub fn resource<T: Send + Sync + 'static>(&self) -> &T {
        self.world().resource()
    }

    /// The running game.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Where its stored records and bindings are, for [`Harness::with_storage`] to start the next run from.
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The run so far, as a replay.
    pub fn replay(&self) -> Result<Replay, Failure> {
        Ok(Replay::from_bytes(&self.label, self.replay_bytes()?)?)
    }

    /// Writes the run so far to a replay file.
    pub fn write_replay(&self, path: impl AsRef<Path>) -> TestResult {
        Ok(write_atomically(path, &self.replay_bytes()?)?)
    }

    /// Checks that the run so far is deterministic, as the `audit` command does.
    pub fn audit(&self) -> TestResult {
        let replay = self.replay()?;
        match verbatick_replay::audit(&self.game, &replay, &mut |_| {})? {
            Some(divergence) => Err(self.fail(divergence.report(&replay))),
            None => Ok(()),
        }
    }

    fn set(&mut self, action: &str, value: f32, source: Option<InputSource>) -> &mut Self {
        let (front, player) = self.front();
        match front.actions().find(action) {
            Ok(action) => {
                let source = source.unwrap_or(front.actions().usual_source(player, action));
                self.hands().set(action, value, source);
            }
            Err(_) if self.can_ignore(action, value) => {}
            Err(error) => _ = self.mistake.get_or_insert(error.into()),
        }
        self
    }

    /// Lets go of an action that is held, so that holding it next is a press.
    fn lift(&mut self, action: &str) -> Result<&mut Self, Failure> {
        let found = self.front().0.actions().find(action);
        let is_held = found.is_ok_and(|action| self.hands().value(action) != 0.0);
        if is_held { self.release(action).wait(1) } else { Ok(self) }
    }

    fn check_for_mistake(&self) -> TestResult {
        self.mistake.clone().map_or(Ok(()), Err)
    }

    /// The run is played again to record it, which keeps passing tests from paying for checkpoints.
    fn replay_bytes(&self) -> Result<Vec<u8>, Failure> {
        Ok(record(self.start.clone(), &self.inputs, &RecordOptions::default())?)
    }

    /// A failure, with the path of the replay that leads to it.
    fn fail(&self, message: impl std::fmt::Display) -> Failure {
        let failure = Failure::new(message);
        match self.replay_bytes() {
            Ok(bytes) => failure.and(self.keep("replay", "run.replay", &bytes)),
            Err(why) => failure.and(format!("replay: not written: {why}")),
        }
    }

    /// Writes a piece of evidence, and gives the line that says where.
    fn keep(&self, what: &str, file: &str, bytes: &[u8]) -> String {
        let path = evidence_folder().join(&self.label).join(file);
        match write_atomically(&path, bytes) {
            Ok(()) => format!("{what}: {}", path.display()),
            Err(error) => format!("{what}: not written: {error}"),
        }
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // `eprintln!`, so that the test runner shows it with the test's other output.
            eprintln!("{}", self.fail(format!("the test panicked at tick {}", self.sim.tick())));
        }
    }
}

fn package_folder() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default()
}

/// `verbatick` in cargo's target folder, which is the one above the test's program that holds a cache tag.
fn evidence_folder() -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let target = program.ancestors().find(|folder| folder.join("CACHEDIR.TAG").exists()).map(PathBuf::from);
    target.unwrap_or_else(|| package_folder().join("target")).join("verbatick")
}

verbatick_ecs::debug_as_name!(Harness);
