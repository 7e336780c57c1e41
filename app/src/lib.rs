//! A 2D game engine in which every play-through is a test.
//!
//! Describe a [`Game`], and hand it to [`run`]. That gives it a window, and commands that record, verify, draw and
//! diagnose its runs. A [`Harness`] plays it from a test.
//!
//! ```no_run
//! use verbatick::prelude::*;
//!
//! fn greet(time: Time, canvas: &mut Canvas) {
//!     canvas.ui().text(vec2(8.0, 8.0), format!("Tick {}", time.tick()));
//! }
//!
//! fn main() -> ExitCode {
//!     verbatick::run(Game::new("hello", 320, 180).draw(greet))
//! }
//! ```
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `window` | yes | the commands `play` and `watch` |
//! | `gpu` | yes | the wgpu backend, and `materials` |
//! | `materials` | yes | WGSL materials, which are otherwise magenta |
//! | `audio` | yes | sound in the window, and `mixer` |
//! | `mixer` | yes | the command `mix` |
//! | `gamepad` | yes | gamepads |
//! | `editor` | no | the command `edit`, and `window` |
//! | `threads` | no | `Game::physics_threads` |
//! | `corpus` | no | `test_replays` |
//! | `proptest` | no | `replay::strategy` |

mod backends;
mod commands;
mod console;
mod debug;
pub mod draw;
mod embed;
#[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only a window makes most of them"))]
mod event;
mod failure;
mod harness;
mod locations;
mod overlay;
pub mod prelude;
mod reloader;
mod storage;
mod tool;
#[cfg(feature = "window")]
mod window;

pub use backends::{BackendChoice, Renderer};
#[doc(hidden)]
pub use commands::launcher;
pub use commands::{run, run_one_of};
#[doc(hidden)]
pub use embed::__HAS_EDITOR;
pub use failure::Failure;
#[cfg(feature = "corpus")]
pub use harness::test_replays;
pub use harness::{Harness, Seed, TestResult};
pub use storage::Storage;
#[doc(hidden)]
pub use tool::run_tool;
pub use verbatick_core::{
    ANIMATION, Action, ActionKind, ActionSets, Actions, Actor, Animation, AnimationClip, AnimationEvent,
    AnimationFinished, AssetError, AssetProgress, AssetSource, AssetWatcher, Assets, Binding, Body, BodyKind, Burst,
    Bus, Buses, CAMERAS, Camera, CameraOutput, CameraShake, Canvas, Character, Collider, Collision, CollisionPhase,
    Composition, Contact, Control, Cooldown, CopyText, Curtain, DebugView, DisplaySettings, Ease, EditKey, EditedAsset,
    EditorPanel, Emitter, Error, Field, FileVersions, Footing, FrameBuilder, FromScene, Game, GameState, GameStates,
    Gizmos, Gravity, Handle, Heard, HeardMusic, HeardSound, Hint, Hit, Input, InputLatch, InputSource, Joint,
    JointBroken, JointKind, JointState, Key, LEVELS, Launch, Level, Lifetime, Limits, MACHINES, Machine,
    MachineChanged, MachineState, MapPart, MapRole, Mode, ModifierKey, Monkey, Motor, MouseButton, MouseWheel, Music,
    ObjectId, PARTICLES, PHYSICS, Pacer, PadButton, PadStick, PadTilt, Parallax, ParticleEffect, PathFollower, Pen,
    Physics, PhysicsError, PlayerInput, Plugin, Problem, Properties, Push, Quit, RealTime, Rebind, Reload,
    SIMULATION_VERSION, SOUND, SaveOutcome, SaveRequest, SaveSlots, Scene, Scoped, Shape, Sheet, SheetFrame,
    SheetSlice, Sim, Sound, SoundLoop, Soundscape, SpawnShape, Spread, Spring, Sprite, SpriteMaterial, SpritePacking,
    StoredRecord, Symbol, TRANSFORMS, TWEENS, TextEdit, TextEntry, TickInput, TileCatalog, TileCells, TileCollider,
    TileImage, TileKind, TileLayer, TileLayers, TileLayersMut, TileMap, Time, TimeScale, Timer, Touch, Transform,
    Transition, Trigger, Triggered, Tween, TweenFinished, Tweenable, View, Vocabulary, WindowRequest, WorldEdit,
    WorldTransform, clear_particles, draw_physics, entered, exited, in_state, load_scene, show_layer, spawn_prefab, ui,
    unload_scene,
};
#[doc(hidden)]
pub use verbatick_embed::files_under as __files_under;
pub use verbatick_import::{Files, WrittenScene, write_scene};
pub use {verbatick_backend as backend, verbatick_ecs as ecs, verbatick_math as math, verbatick_replay as replay};
