//! What nearly every game uses: `use verbatick::prelude::*;`.

pub use std::process::ExitCode;

pub use serde::{Deserialize, Serialize};
pub use verbatick_core::{
    ANIMATION, Actor, Animation, AnimationClip, Assets, Body, BodyKind, CAMERAS, Camera, Canvas, Collider, Collision,
    DisplaySettings, FromScene, Game, Gravity, Handle, Input, Joint, JointBroken, Key, LEVELS, Launch, Level, MACHINES,
    Machine, MouseButton, PHYSICS, PathFollower, Pen, Physics, Push, Quit, Shape, Sheet, Sim, Sprite, SpriteMaterial,
    State, Symbol, TRANSFORMS, Time, Transform, Trigger, Triggered, View, WindowRequest, WorldTransform, draw_physics,
};
pub use verbatick_draw::{Align, Blend, Color, Filter};
pub use verbatick_ecs::{
    Children, Commands, Entity, EventReader, EventWriter, IntoSystem, Name, Parent, Query, Res, ResMut, SystemGroup,
    With, Without, World,
};
pub use verbatick_math::{
    self as math, IVec2, Rect, Rng, UVec2, Vec2, approach, clamp, cos, ivec2, lerp, sin, uvec2, vec2,
};

pub use crate::{Files, Harness, Seed, TestResult, embed};
