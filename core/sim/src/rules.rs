//! A game, checked and joined with the engine's own types and systems.

use std::sync::Arc;

use verbatick_draw::{Color, Filter, MAX_IMAGE_SIDE};
use verbatick_ecs::{IntoSystem, ReadSystem, Registry, Schedule, ScheduleBuilder, SystemGroup, World};
use verbatick_math::{Rng, Vec2};

use crate::assets::{NoAssets, Reloading, begin_reload, finish_reload};
use crate::bodies::{PhysicsCache, step_physics};
use crate::display::{AskedPresentation, keep_presentation};
use crate::editing::ModeSchedules;
use crate::feature::declared_twice;
use crate::input::InputState;
use crate::saved::Migrations;
use crate::scene::{Actors, change_level, fire_triggers, follow_paths};
use crate::time::Clock;
use crate::transform::derive_world_transforms;
use crate::*;

/// Advances tweens and lifetimes. Its index is 50.
pub const TWEENS: SystemGroup = SystemGroup::new("tweens");
/// Moves path followers and bodies, and sends collisions and triggers. Its index is 100, and a game's systems have 0.
pub const PHYSICS: SystemGroup = SystemGroup::new("physics");
/// Runs state machines. Its index is 200.
pub const MACHINES: SystemGroup = SystemGroup::new("machines");
/// Changes game states and the level, if that was asked for. Its index is 300.
pub const LEVELS: SystemGroup = SystemGroup::new("levels");
/// Advances animations. Its index is 400.
pub const ANIMATION: SystemGroup = SystemGroup::new("animation");
/// Moves cameras. Its index is 500.
pub const CAMERAS: SystemGroup = SystemGroup::new("cameras");
/// Derives world transforms. Its index is 600; what moves after it is drawn a tick late.
pub const TRANSFORMS: SystemGroup = SystemGroup::new("transforms");
/// Notes where emitters are. Its index is 700.
pub const PARTICLES: SystemGroup = SystemGroup::new("particles");
/// Settles what should be heard. Its index is 800.
pub const SOUND: SystemGroup = SystemGroup::new("sound");

pub(crate) const PHYSICS_CACHE: &str = "verbatick.physics";

pub(crate) type Check = fn(&World) -> bool;

/// The numbers that a game is designed around.
#[derive(Clone, Copy)]
pub struct Design {
    pub(crate) view_size: Vec2,
    pub(crate) tick_rate: u32,
    pub(crate) units_per_metre: f32,
    pub(crate) gravity: Gravity,
    pub(crate) sleeping: bool,
    #[cfg(feature = "threads")]
    pub(crate) physics_threads: usize,
}

/// What every clone of a `Sim` shares.
pub(crate) struct Rules {
    pub(crate) name: &'static str,
    pub(crate) schedule: Schedule,
    pub(crate) modes: ModeSchedules,
    pub(crate) draw_systems: Vec<ReadSystem<Canvas>>,
    pub(crate) annotations: Vec<(&'static str, ReadSystem<Canvas>)>,
    pub(crate) gizmos: Vec<ReadSystem<Gizmos>>,
    pub(crate) background: Color,
    pub(crate) filter: Filter,
    pub(crate) display: DisplaySettings,
    pub(crate) overlays: crate::Overlays,
    pub(crate) actions: Actions,
    pub(crate) goals: Vec<(&'static str, Check)>,
    pub(crate) invariants: Vec<(&'static str, Check)>,
    pub(crate) migrations: Migrations,
}

/// Checks a game, and makes its world as it is at tick 0.
pub(crate) fn start(game: &Game, launch: Launch) -> Result<(Rules, World), Error> {
    let rng = Rng::new(launch.seed());
    let mut mistakes = find_mistakes(game);
    let world = empty_world(game, launch);
    if let Ok(world) = &world {
        mistakes.extend(game.features().into_iter().flat_map(|feature| feature.mistakes(world)));
        mistakes.extend(game.migrations.mistakes(world));
        mistakes.extend(game.runtime_only.mistakes(world));
        mistakes.extend(game.editing.mistakes(world));
    }
    refuse_if_any(&mistakes)?;
    let mut world = world?;
    *world.resource_mut() = rng;

    let mut schedule = ScheduleBuilder::new();
    add_groups(&mut schedule);
    add_simulation(game, &mut schedule);
    add_presentation(game, &mut schedule);
    game.groups.iter().for_each(|group| _ = schedule.group(group.clone()));
    game.systems.iter().for_each(|system| _ = schedule.system(system.clone()));
    game.states.add_updates(&mut schedule);
    let schedule = schedule.build(&world)?;
    schedule.claim_resources(&mut world)?;
    game.draw_systems.iter().try_for_each(|system| system.check(&world))?;
    game.annotations.iter().try_for_each(|(_, system)| system.check(&world))?;
    game.editing.gizmos.iter().try_for_each(|system| system.check(&world))?;

    // The first frame needs its sprites, camera and world transforms as much as any other.
    let mut startup = ScheduleBuilder::new();
    add_groups(&mut startup);
    add_presentation(game, &mut startup);
    game.startup.iter().for_each(|system| _ = startup.system(system.clone()));
    let startup = startup.build(&world)?;
    game.features().iter().try_for_each(|feature| feature.start(&mut world))?;
    if let Some(scene) = &game.scene {
        load_scene(&mut world, scene.as_str())?;
    }
    startup.run_once(&mut world)?;

    let rules = Rules {
        name: game.name,
        schedule,
        modes: ModeSchedules::new(game, &world)?,
        draw_systems: game.draw_systems.clone(),
        annotations: game.annotations.clone(),
        gizmos: game.editing.gizmos.clone(),
        background: game.background,
        filter: game.filter,
        display: game.display,
        overlays: game.overlays,
        actions: game.actions.clone(),
        goals: game.goals.clone(),
        invariants: game.invariants.clone(),
        migrations: game.migrations.clone(),
    };
    Ok((rules, world))
}

pub(crate) fn add_groups(schedule: &mut ScheduleBuilder) {
    schedule
        .group(TWEENS.index(50).even_if_paused())
        .group(PHYSICS.index(100))
        .group(MACHINES.index(200))
        .group(LEVELS.index(300).even_if_paused())
        .group(ANIMATION.index(400).even_if_paused())
        .group(CAMERAS.index(500).even_if_paused())
        .group(TRANSFORMS.index(600).even_if_paused())
        .group(PARTICLES.index(700).even_if_paused())
        .group(SOUND.index(800).even_if_paused());
}

fn add_simulation(game: &Game, schedule: &mut ScheduleBuilder) {
    schedule
        .system(follow_paths.in_group(PHYSICS))
        .system(step_physics.in_group(PHYSICS))
        .system(fire_triggers.in_group(PHYSICS))
        // Around all that changes states and levels.
        .system(begin_reload.in_group(LEVELS).index(-100))
        .system(finish_reload.in_group(LEVELS).index(100));
    game.features().iter().for_each(|feature| feature.add_simulation(schedule));
}

fn add_presentation(game: &Game, schedule: &mut ScheduleBuilder) {
    schedule
        .system(change_level.in_group(LEVELS))
        .system(keep_presentation.in_group(CAMERAS))
        .system(derive_world_transforms.in_group(TRANSFORMS));
    game.features().iter().for_each(|feature| feature.add_presentation(schedule));
}

fn empty_world(game: &Game, launch: Launch) -> Result<World, Error> {
    let registry = || {
        let mut registry = Registry::new();
        registry
            .component_with_defaults::<Transform>("transform")
            .component::<WorldTransform>("world_transform")
            .component_with_defaults::<Sprite>("sprite")
            .component_with_defaults::<SpriteMaterial>("sprite_material")
            .component_with_defaults::<Body>("body")
            .component_with_defaults::<Collider>("collider")
            .component_with_defaults::<Joint>("joint")
            .component_with_defaults::<PathFollower>("path_follower")
            .component_with_defaults::<Trigger>("trigger")
            .component_with_defaults::<FromScene>("from_scene")
            .component_with_defaults::<RealTime>("real_time")
            .component::<Provenance>("verbatick.provenance")
            .resource("verbatick.clock", Clock::default())
            .resource("time_scale", TimeScale::default())
            .resource("rng", Rng::default())
            .resource("verbatick.input", InputState::default())
            .resource("verbatick.gravity", game.design.gravity)
            .resource("verbatick.level", Level::default())
            .resource("verbatick.presentation", AskedPresentation::default())
            .cache(PHYSICS_CACHE, PhysicsCache::default())
            .event::<Collision>("collision")
            .event::<Push>("push")
            .event::<JointBroken>("joint_broken")
            .event::<Triggered>("triggered")
            .event::<WindowRequest>("window_request")
            .event::<Quit>("quit");
        crate::slots::register(&mut registry);
        game.features().iter().for_each(|feature| feature.register(&mut registry));
        game.registrations.iter().for_each(|register| register(&mut registry));
        registry
    };
    let vocabulary = Vocabulary {
        actors: game.actors.iter().map(|(name, _)| *name).collect(),
        world: World::new(registry())?,
        runtime_only: game.runtime_only.clone(),
        ignore_unknown: game.ignore_unknown_names,
    };
    let source = game.states.join_sources(game.source.clone().unwrap_or_else(|| Arc::new(NoAssets)));
    let launch = game.options.iter().fold(launch, |launch, option| match launch.option(option.name) {
        Some(_) => launch,
        None => launch.with_option(option.name, option.default),
    });
    let mut registry = registry();
    registry
        .constant(game.design)
        .constant(launch)
        .constant(game.actions.clone())
        .constant(Assets::new(
            source,
            game.versions.clone(),
            vocabulary,
            game.animation.sheets.iter().cloned().collect(),
        ))
        .constant(Reloading::No)
        .constant(Actors(game.actors.iter().copied().collect()));
    Ok(World::new(registry)?)
}

fn refuse_if_any(mistakes: &[String]) -> Result<(), Error> {
    if mistakes.is_empty() { Ok(()) } else { Err(Error::invalid(mistakes.join("\n"))) }
}

fn find_mistakes(game: &Game) -> Vec<String> {
    let mut mistakes = game.mistakes.clone();
    let Design { view_size, tick_rate, units_per_metre, .. } = game.design;
    if view_size.min_element() < 1.0 || view_size.max_element() > MAX_IMAGE_SIDE as f32 {
        mistakes
            .push(format!("the view is {}×{}; each side must be from 1 to {MAX_IMAGE_SIDE}", view_size.x, view_size.y));
    }
    if !(1..=Game::MAX_TICK_RATE).contains(&tick_rate) {
        mistakes.push(format!("the tick rate is {tick_rate}; it must be from 1 to {}", Game::MAX_TICK_RATE));
    }
    if !(units_per_metre > 0.0 && units_per_metre.is_finite()) {
        mistakes.push(format!("there are {units_per_metre} units to the metre; it must be a number above 0"));
    }
    mistakes.extend(declared_twice("actor", game.actors.iter().map(|(name, _)| *name)));
    mistakes.extend(declared_twice("goal", game.goals.iter().map(|(name, _)| *name)));
    mistakes.extend(declared_twice("invariant", game.invariants.iter().map(|(name, _)| *name)));
    mistakes.extend(declared_twice("option", game.options.iter().map(|option| option.name)));
    mistakes
}
