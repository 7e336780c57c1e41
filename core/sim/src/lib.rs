//! The simulation: a [`Game`] describes one, and a [`Sim`] runs it a tick at a time, with no window, clock or file.
//!
//! ```
//! use verbatick_core::{Body, Collider, Game, Sim, TickInput, Transform};
//! use verbatick_ecs::Commands;
//!
//! fn drop_a_ball(mut commands: Commands) {
//!     commands.spawn((Transform::IDENTITY, Body::dynamic(), Collider::circle(4.0)));
//! }
//!
//! let game = Game::new("fall", 320, 180).startup(drop_a_ball);
//! let (mut first, mut second) = (Sim::new(&game, 7)?, Sim::new(&game, 7)?);
//! for _ in 0..60 {
//!     first.step(&TickInput::idle())?;
//!     second.step(&TickInput::idle())?;
//! }
//! assert_eq!(first.hash()?, second.hash()?);
//! # Ok::<(), verbatick_core::Error>(())
//! ```

mod animation;
mod assets;
mod bodies;
mod camera;
mod debug;
mod display;
mod drawing;
mod editing;
mod error;
mod feature;
mod game;
mod hooks;
mod input;
mod launch;
mod machine;
mod maps;
mod pacer;
mod particles;
mod rules;
mod saved;
mod scene;
mod sim;
mod slots;
mod sound;
mod sprite;
mod states;
mod storage;
mod symbol;
mod time;
mod timers;
mod transform;
mod tween;
pub mod ui;

pub use animation::{Animation, AnimationEvent, AnimationFinished};
pub use assets::{
    AnimationClip, AssetError, AssetProgress, AssetSource, AssetWatcher, Assets, EditedAsset, FileVersions, Handle,
    Problem, Reload, Sheet, SheetFrame, SheetSlice, Vocabulary,
};
pub use bodies::{
    Body, Collider, Collision, CollisionPhase, Contact, Footing, Gravity, Hit, Joint, JointBroken, Physics, Push,
    draw_physics,
};
pub use camera::{Camera, CameraOutput, CameraShake, View};
pub use display::{DisplaySettings, WindowRequest};
pub use drawing::{Canvas, DebugView, FrameBuilder, Pen};
pub use editing::{EditorPanel, Gizmos, Hint, Mode, WorldEdit};
pub use error::Error;
pub use game::Game;
pub use hooks::Plugin;
pub use input::{
    Action, ActionKind, ActionSets, Actions, Binding, Composition, Control, CopyText, EditKey, Input, InputLatch,
    InputSource, Key, ModifierKey, Monkey, MouseButton, MouseWheel, PadButton, PadStick, PadTilt, PlayerInput, Rebind,
    TextEdit, TextEntry, TickInput, Touch,
};
pub use launch::Launch;
pub use machine::{Machine, MachineChanged, MachineState, Transition};
pub use maps::{
    MapPart, MapRole, Parallax, Properties, TileCatalog, TileCells, TileCollider, TileImage, TileKind, TileLayer,
    TileLayers, TileLayersMut, TileMap, show_layer,
};
pub use pacer::Pacer;
pub use particles::{Burst, Emitter, ParticleEffect, SpawnShape, Spread, clear_particles};
pub use rules::{ANIMATION, CAMERAS, LEVELS, MACHINES, PARTICLES, PHYSICS, SOUND, TRANSFORMS, TWEENS};
pub use scene::{
    Actor, FromScene, Level, ObjectId, PathFollower, Scene, Trigger, Triggered, load_scene, spawn_prefab, unload_scene,
};
pub use sim::{Quit, SIMULATION_VERSION, Sim};
pub use slots::{SaveOutcome, SaveRequest, SaveSlots};
pub use sound::{Bus, Buses, Heard, HeardMusic, HeardSound, Music, Sound, SoundLoop, Soundscape};
pub use sprite::{Sprite, SpriteMaterial, SpritePacking};
pub use states::{Curtain, GameState, GameStates, Scoped, entered, exited, in_state};
pub use storage::StoredRecord;
pub use symbol::Symbol;
pub use time::{RealTime, Time, TimeScale};
pub use timers::{Cooldown, Lifetime, Timer};
pub use transform::{Transform, WorldTransform};
pub use tween::{Ease, Field, Tween, TweenFinished, Tweenable};
pub use verbatick_physics::{
    BodyKind, Character, Error as PhysicsError, JointKind, JointState, Limits, Motor, Shape, Spring,
};

// For the engine's other crates, and no part of the promise to games.
#[doc(hidden)]
pub use {
    display::Overlays,
    editing::{Form, Forms, GizmoHandle, PanelControls, Provenance, Turn},
    input::Rebindings,
    launch::GameOption,
    maps::{MapContent, MapLayer, TileFrame, TileFrames},
    saved::SavedState,
    scene::{Background, ColliderForm, Prefab, SceneJoint, SceneLayer, SceneObject},
    slots::SaveReply,
    storage::{RecordWatcher, is_plain_name},
    verbatick_ecs::{nearest, suggest},
};
