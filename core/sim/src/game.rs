use std::sync::Arc;

use verbatick_draw::{Color, Filter};
use verbatick_ecs::{Component, GroupConfig, IntoReadSystem, IntoSystem, ReadSystem, Registry, System, Value, World};
use verbatick_math::{Vec2, vec2};

use crate::rules::{Check, Design};
use crate::saved::Migrations;
use crate::{Actions, Actor, AssetSource, Canvas, DisplaySettings, GameOption, Gravity};

/// Engine parts that are added later take names with this prefix, so that they never clash with a game's.
pub(crate) const RESERVED_PREFIX: &str = "verbatick.";

type Registration = Arc<dyn Fn(&mut Registry) + Send + Sync>;

/// All the rules of a game: its types, systems, actions and assets. A [`Sim`](crate::Sim) runs it.
///
/// No method fails. Mistakes are reported together when the game starts.
#[derive(Clone)]
#[must_use]
pub struct Game {
    pub(crate) name: &'static str,
    pub(crate) design: Design,
    pub(crate) background: Color,
    pub(crate) filter: Filter,
    pub(crate) display: DisplaySettings,
    pub(crate) overlays: crate::Overlays,
    pub(crate) actions: Actions,
    pub(crate) registrations: Vec<Registration>,
    pub(crate) startup: Vec<System>,
    pub(crate) systems: Vec<System>,
    pub(crate) groups: Vec<GroupConfig>,
    pub(crate) draw_systems: Vec<ReadSystem<Canvas>>,
    pub(crate) annotations: Vec<(&'static str, ReadSystem<Canvas>)>,
    pub(crate) source: Option<Arc<dyn AssetSource>>,
    pub(crate) versions: crate::FileVersions,
    pub(crate) scene: Option<String>,
    pub(crate) hooks: crate::hooks::Setup,
    pub(crate) storage: crate::storage::Setup,
    pub(crate) states: crate::states::Setup,
    pub(crate) machines: crate::machine::Setup,
    pub(crate) animation: crate::animation::Setup,
    pub(crate) tweens: crate::tween::Setup,
    pub(crate) timers: crate::timers::Setup,
    pub(crate) cameras: crate::camera::Setup,
    pub(crate) particles: crate::particles::Setup,
    pub(crate) maps: crate::maps::Setup,
    pub(crate) sound: crate::sound::Setup,
    pub(crate) ui: crate::ui::Setup,
    pub(crate) editing: crate::editing::Setup,
    pub(crate) actors: Vec<(&'static str, fn(&mut Actor))>,
    pub(crate) runtime_only: crate::scene::RuntimeOnly,
    pub(crate) ignore_unknown_names: bool,
    pub(crate) options: Vec<GameOption>,
    pub(crate) goals: Vec<(&'static str, Check)>,
    pub(crate) invariants: Vec<(&'static str, Check)>,
    pub(crate) migrations: Migrations,
    pub(crate) mistakes: Vec<String>,
}

/// # The game as a whole
impl Game {
    /// The highest tick rate.
    pub const MAX_TICK_RATE: u32 = 1_000;

    /// The colour behind everything, unless a game sets another.
    pub const DEFAULT_BACKGROUND: Color = Color::hex(0x1d2330);

    /// An empty game whose view is `width` by `height` units. Replays and saves carry `name`, so keep it stable.
    pub fn new(name: &'static str, width: u32, height: u32) -> Self {
        Self {
            name,
            design: Design {
                view_size: vec2(width as f32, height as f32),
                tick_rate: 60,
                units_per_metre: 100.0,
                gravity: Gravity::default(),
                sleeping: true,
                #[cfg(feature = "threads")]
                physics_threads: 1,
            },
            background: Self::DEFAULT_BACKGROUND,
            filter: Filter::Nearest,
            display: DisplaySettings::default(),
            overlays: Default::default(),
            actions: Actions::default(),
            registrations: Vec::new(),
            startup: Vec::new(),
            systems: Vec::new(),
            groups: Vec::new(),
            draw_systems: Vec::new(),
            annotations: Vec::new(),
            source: None,
            versions: Default::default(),
            scene: None,
            hooks: Default::default(),
            storage: Default::default(),
            states: Default::default(),
            machines: Default::default(),
            animation: Default::default(),
            tweens: Default::default(),
            timers: Default::default(),
            cameras: Default::default(),
            particles: Default::default(),
            maps: Default::default(),
            sound: Default::default(),
            ui: Default::default(),
            editing: Default::default(),
            actors: Vec::new(),
            runtime_only: Default::default(),
            ignore_unknown_names: false,
            options: Vec::new(),
            goals: Vec::new(),
            invariants: Vec::new(),
            migrations: Migrations::default(),
            mistakes: Vec::new(),
        }
    }

    /// Lets a function add a part of the game, so that each module can register its own.
    pub fn with(self, part: impl FnOnce(Self) -> Self) -> Self {
        part(self)
    }

    /// Sets the size of the view, in place of the one given to [`Game::new`].
    pub fn view_size(mut self, size: Vec2) -> Self {
        self.design.view_size = size;
        self
    }

    /// Sets the ticks in a second; 60 by default.
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.design.tick_rate = ticks_per_second;
        self
    }

    /// Sets the colour behind everything.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Sets how sprites are sampled unless they say otherwise; [`Filter::Nearest`] by default.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets how the game starts out on the screen. A [`WindowRequest`](crate::WindowRequest) changes that as it runs.
    pub fn display(self, display: DisplaySettings) -> Self {
        Self { display, ..self }
    }

    /// Sets the [`Gravity`] of a game without levels. Loading a level replaces it with the level's.
    pub fn gravity(mut self, gravity: Vec2) -> Self {
        self.design.gravity = Gravity(gravity);
        self
    }

    /// Sets how many world units make a metre; 100 by default. Physics scales its tolerances by it, and is at its best
    /// with bodies from 0.1 to 10 metres across.
    pub fn units_per_metre(mut self, units: f32) -> Self {
        self.design.units_per_metre = units;
        self
    }

    /// Sets whether bodies that have come to rest sleep, and cost nothing, until disturbed. They do by default.
    pub fn sleeping(mut self, sleeping: bool) -> Self {
        self.design.sleeping = sleeping;
        self
    }

    /// Lets a physics step with over 400 awake bodies use this many threads; 1 by default. Results are the same for any
    /// number. The threads spin while they wait, so ask for no more than there are idle cores.
    #[cfg(feature = "threads")]
    pub fn physics_threads(mut self, threads: usize) -> Self {
        self.design.physics_threads = threads;
        self
    }

    /// Declares the argument `--name VALUE`, which systems read from `Res<Launch>` and replays record.
    pub fn option(mut self, name: &'static str, default: &'static str, help: &'static str) -> Self {
        self.options.push(GameOption { name, default, help });
        self
    }

    pub(crate) fn features(&self) -> [&dyn crate::feature::Feature; 12] {
        [
            &self.hooks,
            &self.storage,
            &self.states,
            &self.machines,
            &self.animation,
            &self.tweens,
            &self.timers,
            &self.cameras,
            &self.particles,
            &self.maps,
            &self.sound,
            &self.ui,
        ]
    }

    /// The name that the game was given.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The same game under another name, for `verbatick new` to record.
    #[doc(hidden)]
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The options that it declares.
    #[doc(hidden)]
    pub fn declared_options(&self) -> &[GameOption] {
        &self.options
    }
}

/// # State
///
/// Saves, scenes and diffs know a type by the name that it is registered under, so keep names stable.
impl Game {
    /// Registers a component.
    pub fn component<T: Component>(self, name: &'static str) -> Self {
        self.register(name, move |registry| _ = registry.component::<T>(name))
    }

    /// Registers a component of which scene files, and older saves, may leave fields out.
    pub fn component_with_defaults<T: Component + Default>(mut self, name: &'static str) -> Self {
        self.editing.defaults.push((name, || verbatick_ecs::to_value(&T::default()).ok()));
        self.register(name, move |registry| _ = registry.component_with_defaults::<T>(name))
    }

    /// Registers a resource, which starts at its default.
    pub fn resource<T: Component + Default>(self, name: &'static str) -> Self {
        self.resource_with(name, T::default())
    }

    /// Registers a resource, which starts at `initial`.
    pub fn resource_with<T: Component>(self, name: &'static str, initial: T) -> Self {
        // Each run gets its own copy by value, so that not even a type that wrongly shares state can join two runs.
        let value = verbatick_ecs::to_value(&initial);
        self.register(name, move |registry| {
            let copy = value.as_ref().ok().and_then(|value| verbatick_ecs::from_value(value).ok());
            registry.resource::<T>(name, copy.unwrap_or_else(|| initial.clone()));
        })
    }

    /// Registers an event.
    pub fn event<T: Component>(self, name: &'static str) -> Self {
        self.register(name, move |registry| _ = registry.event::<T>(name))
    }

    /// Adds a value that systems read with `Res` and that never changes, such as a table. It is not state.
    pub fn constant<T: Clone + Send + Sync + 'static>(self, value: T) -> Self {
        self.register("", move |registry| _ = registry.constant(value.clone()))
    }

    /// Lets saves that know a component, resource or event as `old` load it as `new`.
    pub fn renamed(mut self, old: &'static str, new: &'static str) -> Self {
        self.migrations.renames.push((old, new));
        self
    }

    /// Lets saves that hold a component, resource or event that the game no longer has load without it.
    pub fn removed(mut self, name: &'static str) -> Self {
        self.migrations.removals.push(name);
        self
    }

    /// Raises the version of a component or resource by one, from 1. `upgrade` turns a value saved at the version
    /// before into one of the new version. Keep every earlier call, in order.
    pub fn migration(mut self, name: &'static str, upgrade: fn(Value) -> Result<Value, verbatick_ecs::Error>) -> Self {
        self.migrations.upgrades.push((name, upgrade));
        self
    }

    pub(crate) fn register(mut self, name: &str, registration: impl Fn(&mut Registry) + Send + Sync + 'static) -> Self {
        if name.starts_with(RESERVED_PREFIX) {
            self.mistakes.push(format!("the name {name:?} starts with {RESERVED_PREFIX:?}, which is the engine's"));
        }
        self.registrations.push(Arc::new(registration));
        self
    }
}

/// # Behaviour
impl Game {
    /// Adds a system that runs once, after the first level is loaded.
    pub fn startup<M>(mut self, system: impl IntoSystem<M>) -> Self {
        self.startup.push(system.into_system());
        self
    }

    /// Adds a system that runs on every tick: before [`PHYSICS`](crate::PHYSICS), unless it is ordered otherwise.
    pub fn system<M>(mut self, system: impl IntoSystem<M>) -> Self {
        self.systems.push(system.into_system());
        self
    }

    /// Orders a group of systems, or gives it a condition.
    pub fn group(mut self, group: impl Into<GroupConfig>) -> Self {
        self.groups.push(group.into());
        self
    }

    /// Adds a function that draws: read-only parameters, then `&mut Canvas`.
    pub fn draw<M>(mut self, system: impl IntoReadSystem<Canvas, M>) -> Self {
        self.draw_systems.push(system.into_read_system());
        self
    }

    /// Declares something that a player can achieve. `explore` looks for it, and a replay that reached it must
    /// go on reaching it.
    pub fn goal(mut self, name: &'static str, reached: fn(&World) -> bool) -> Self {
        self.goals.push((name, reached));
        self
    }

    /// Declares something that must hold after every tick. `explore` tries to break it, and `verify` checks it.
    pub fn invariant(mut self, name: &'static str, holds: fn(&World) -> bool) -> Self {
        self.invariants.push((name, holds));
        self
    }
}

/// # Assets
impl Game {
    /// Says where assets come from.
    pub fn assets(self, source: impl AssetSource) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// Names the level that the game starts in.
    pub fn scene(self, name: &str) -> Self {
        Self { scene: Some(name.into()), ..self }
    }

    /// Registers an actor: `finish` is called on each object of a level whose prefab names it.
    pub fn actor(mut self, name: &'static str, finish: fn(&mut Actor)) -> Self {
        self.actors.push((name, finish));
        self
    }

    /// Lets levels name actors and components that are not registered, for tools that open any game's files.
    #[doc(hidden)]
    pub fn ignore_unknown_names(self) -> Self {
        Self { ignore_unknown_names: true, ..self }
    }

    /// Where its assets come from, if it has said.
    #[doc(hidden)]
    pub fn asset_source(&self) -> Option<&Arc<dyn AssetSource>> {
        self.source.as_ref()
    }

    /// The level that it starts in, if it has one.
    #[doc(hidden)]
    pub fn first_scene(&self) -> Option<&str> {
        self.scene.as_deref()
    }
}
