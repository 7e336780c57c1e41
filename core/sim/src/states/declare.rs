use std::sync::Arc;

use verbatick_ecs::{Entity, IntoReadSystem, IntoSystem, ReadSystem, Registry, ScheduleBuilder, System, World};

use super::change::{change_states, decide_states};
use super::conditions::{acted, entering, on_top, resized_in};
use super::{GameStates, Scoped, exited, in_state};
use crate::feature::{Feature, declared_twice};
use crate::{AssetSource, Canvas, Error, Game, Handle, LEVELS, Scene, suggest};

/// What a game does in one of its states, such as a title screen, a level or a pause menu. Every hook is a system, and
/// there can be several of each kind.
///
/// ```
/// use verbatick_core::{Game, GameState, GameStates, Key};
/// use verbatick_ecs::ResMut;
///
/// let playing = GameState::new().on_action("pause", |mut states: ResMut<GameStates>| states.push("paused"));
/// let paused = GameState::new().pauses().on_action("pause", |mut states: ResMut<GameStates>| states.pop());
/// let game = Game::new("walk", 320, 180).button("pause", Key::P).state("playing", playing).state("paused", paused);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct GameState {
    pub(super) scene: Option<Handle<Scene>>,
    pub(super) source: Option<Arc<dyn AssetSource>>,
    pub(super) pauses: bool,
    hooks: Vec<(Hook, System)>,
    draws: Vec<ReadSystem<Canvas>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Enter,
    Exit,
    Update,
    Resize,
    Action(&'static str),
}

impl GameState {
    /// A state that does nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads a level or a UI scene on entering, and despawns it on leaving. Its assets are unloaded with it.
    pub fn scene(self, name: &str) -> Self {
        Self { scene: Some(name.into()), source: None, ..self }
    }

    /// As [`GameState::scene`], from another source than the game's. Images, sounds and the like are looked for there
    /// too, if the game's own assets lack them.
    pub fn scene_from(self, source: impl AssetSource, name: &str) -> Self {
        Self { source: Some(Arc::new(source)), ..self.scene(name) }
    }

    /// Stops play while it is on the stack: physics, play time, and every system but its own and those that are
    /// `even_if_paused`.
    pub fn pauses(self) -> Self {
        Self { pauses: true, ..self }
    }

    /// Runs once on entering, after its scene is loaded.
    pub fn on_enter<M>(self, system: impl IntoSystem<M>) -> Self {
        self.hook(Hook::Enter, system.into_system())
    }

    /// Runs once on leaving, while its entities are still there.
    pub fn on_exit<M>(self, system: impl IntoSystem<M>) -> Self {
        self.hook(Hook::Exit, system.into_system())
    }

    /// Runs on every tick, unless a state above it pauses. It can be ordered like any system.
    pub fn update<M>(self, system: impl IntoSystem<M>) -> Self {
        self.hook(Hook::Update, system.into_system())
    }

    /// Runs when the view's size changes.
    pub fn on_resize<M>(self, system: impl IntoSystem<M>) -> Self {
        self.hook(Hook::Resize, system.into_system())
    }

    /// Runs while it is on top, when any player presses the action of this name or [`GameStates::act`] asks for it.
    pub fn on_action<M>(self, action: &'static str, system: impl IntoSystem<M>) -> Self {
        self.hook(Hook::Action(action), system.into_system())
    }

    /// Draws while it is on the stack, after the game's own draw systems and those of the states under it.
    pub fn draw<M>(mut self, system: impl IntoReadSystem<Canvas, M>) -> Self {
        self.draws.push(system.into_read_system());
        self
    }

    fn hook(mut self, hook: Hook, system: System) -> Self {
        self.hooks.push((hook, system));
        self
    }
}

/// # Game states
impl Game {
    /// Declares a state. The game starts in the first, unless a start-up system switches to another.
    pub fn state(mut self, name: &'static str, state: GameState) -> Self {
        self.states.states.push((name, state));
        self
    }
}

#[derive(Clone, Default)]
pub(crate) struct Setup {
    pub(super) states: Vec<(&'static str, GameState)>,
}

// Places within `LEVELS`, all before the level changes, so that a hook can ask for that.
const RESIZE: i32 = -50;
const DECIDE: i32 = -40;
const EXIT: i32 = -30;
const CHANGE: i32 = -20;
const ENTER: i32 = -10;

impl Setup {
    fn hooks(&self) -> impl Iterator<Item = (&'static str, &GameState, Hook, System)> {
        self.states.iter().flat_map(|(name, state)| {
            state.hooks.iter().map(move |(hook, system)| (*name, state, *hook, system.clone()))
        })
    }

    /// Adds the hooks that stand among the game's systems.
    pub(crate) fn add_updates(&self, schedule: &mut ScheduleBuilder) {
        for (name, state, hook, system) in self.hooks() {
            let system = match hook {
                Hook::Update => system.run_if(in_state(name)),
                Hook::Action(action) => system.run_if(on_top(name)).run_if(acted(action)),
                _ => continue,
            };
            schedule.system(if state.pauses { system.even_if_paused() } else { system });
        }
    }
}

impl Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry.component_with_defaults::<Scoped>("scoped").resource("verbatick.game_states", GameStates::default());
        registry.constant(Declared(self.states.clone()));
    }

    fn mistakes(&self, world: &World) -> Vec<String> {
        let draws = self.states.iter().flat_map(|(_, state)| &state.draws);
        let unregistered = draws.filter_map(|system| Some(system.check(world).err()?.to_string()));
        let repeated = declared_twice("state", self.states.iter().map(|(name, _)| *name));
        unregistered.chain(repeated).chain(self.clashing_scenes()).collect()
    }

    fn add_presentation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(decide_states.in_group(LEVELS).index(DECIDE));
        if !self.states.is_empty() {
            schedule.system(change_states.in_group(LEVELS).index(CHANGE));
        }
        for (name, _, hook, system) in self.hooks() {
            let (place, condition) = match hook {
                Hook::Resize => (RESIZE, resized_in(name)),
                Hook::Exit => (EXIT, exited(name)),
                Hook::Enter => (ENTER, entering(name)),
                _ => continue,
            };
            schedule.system(system.in_group(LEVELS).index(place).run_if(condition));
        }
    }

    fn start(&self, world: &mut World) -> Result<(), Error> {
        self.states.first().into_iter().for_each(|(name, _)| world.resource_mut::<GameStates>().switch(name));
        Ok(())
    }
}

/// The game's states, as a constant of the world.
pub(crate) struct Declared(Vec<(&'static str, GameState)>);

impl Declared {
    pub(crate) fn find(&self, name: &str) -> Result<&GameState, String> {
        let found = self.0.iter().find(|(known, _)| *known == name).map(|(_, state)| state);
        found.ok_or_else(|| format!("no game state {name:?}{}", suggest(name, self.0.iter().map(|(known, _)| *known))))
    }

    /// Says which state on the stack the game lacks, as one from an older build's save may.
    pub(crate) fn check_stack(world: &World) -> Result<(), String> {
        let declared = world.resource::<Self>();
        world.resource::<GameStates>().stack.iter().try_for_each(|state| declared.find(state).map(drop))
    }

    /// Says why the game has no state for an entity's [`Scoped`], if it has none.
    pub(crate) fn check_scope(world: &World, entity: Entity) -> Result<(), String> {
        world.get::<Scoped>(entity).map_or(Ok(()), |scope| world.resource::<Self>().find(scope.state()).map(drop))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The state whose exit unloads the level, if there is one.
    pub(crate) fn holder_of_level(world: &World) -> Option<&'static str> {
        let has_scene = |name: &&str| world.resource::<Self>().find(name).is_ok_and(|state| state.scene.is_some());
        world.resource::<GameStates>().stack().next().filter(has_scene)
    }

    pub(super) fn pauses(&self, name: &str) -> bool {
        self.0.iter().any(|(known, state)| state.pauses && *known == name)
    }

    pub(crate) fn check_action(&self, action: &str) -> Result<(), String> {
        let hooks = self.0.iter().flat_map(|(_, state)| &state.hooks);
        let known = hooks.filter_map(|(hook, _)| if let Hook::Action(name) = hook { Some(*name) } else { None });
        if known.clone().any(|name| name == action) {
            return Ok(());
        }
        Err(format!("no game state has the action {action:?}{}", suggest(action, known)))
    }

    /// If `level` is a state's scene, has that state start afresh, so that its hooks furnish the level again.
    pub(crate) fn enter_again(world: &mut World, level: Handle<Scene>) -> bool {
        let (states, declared) = (world.resource::<GameStates>(), world.resource::<Self>());
        let owns_it = |name: &&str| declared.find(name).is_ok_and(|state| state.scene == Some(level));
        let owner = states.stack().next().filter(|name| owns_it(name) && states.wanted.is_none());
        owner.inspect(|name| world.resource_mut::<GameStates>().switch(name)).is_some()
    }

    /// The draw systems of the states on the stack, from the bottom up.
    pub(crate) fn draw_systems(world: &World) -> impl Iterator<Item = &ReadSystem<Canvas>> {
        let (states, declared) = (world.resource::<GameStates>(), world.resource::<Self>());
        states.stack.iter().filter_map(|name| declared.find(name).ok()).flat_map(|state| &state.draws)
    }

    pub(crate) fn draw_curtain(world: &World, canvas: &mut Canvas) {
        world.resource::<GameStates>().curtain.into_iter().for_each(|curtain| curtain.draw(canvas));
    }
}
