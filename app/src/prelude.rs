//! What nearly every game uses: `use verbatick::prelude::*;`.

pub use std::process::ExitCode;

pub use serde::{Deserialize, Serialize};
pub use verbatick_core::ui::{self, Anchor, Ui, Widgets};
pub use verbatick_core::{
    ANIMATION, ActionSets, Actor, Animation, AnimationClip, AnimationEvent, AnimationFinished, Assets, Body, BodyKind,
    Burst, Buses, CAMERAS, Camera, CameraShake, Canvas, Collider, Collision, Cooldown, Curtain, DisplaySettings, Ease,
    EditKey, EditorPanel, Emitter, Field, FromScene, Game, GameState, GameStates, Gizmos, Gravity, Handle, Hint, Input,
    Joint, JointBroken, Key, LEVELS, Launch, Level, Lifetime, MACHINES, Machine, MachineChanged, MachineState, MapPart,
    Mode, ModifierKey, MouseButton, MouseWheel, Music, PARTICLES, PHYSICS, PadButton, PadStick, Parallax,
    ParticleEffect, PathFollower, Pen, Physics, Plugin, Push, Quit, RealTime, Rebind, SOUND, SaveOutcome, SaveRequest,
    SaveSlots, Scoped, Shape, Sheet, SheetFrame, Sim, Sound, SoundLoop, SpawnShape, Sprite, SpriteMaterial, Symbol,
    TRANSFORMS, TWEENS, TextEntry, TileCatalog, TileCells, TileCollider, TileImage, TileKind, TileLayers,
    TileLayersMut, TileMap, Time, TimeScale, Timer, Transform, Transition, Trigger, Triggered, Tween, TweenFinished,
    View, WindowRequest, WorldTransform, draw_physics, entered, exited, in_state, show_layer, spawn_prefab,
    unload_scene,
};
pub use verbatick_draw::{Align, Blend, Color, Filter, Tile};
pub use verbatick_ecs::{
    Added, Changed, Children, Commands, Entity, EventReader, EventWriter, Has, IntoSystem, Name, Names, Parent, Query,
    Removed, Res, ResMut, StartedMatching, StoppedMatching, SystemGroup, With, Without, World,
};
pub use verbatick_math::{
    self as math, IVec2, Rect, Rng, UVec2, Vec2, approach, clamp, cos, ivec2, lerp, sin, uvec2, vec2,
};

pub use crate::{Files, Harness, Seed, TestResult, embed};
