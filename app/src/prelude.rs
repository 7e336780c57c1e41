//! What nearly every game uses: `use verbatick::prelude::*;`.

pub use std::process::ExitCode;

pub use serde::{Deserialize, Serialize};
pub use verbatick_core::{
    ANIMATION, Actor, Animation, Assets, Body, BodyKind, CAMERAS, Camera, Canvas, Clip, Collider, Collision, FromScene,
    Game, Gravity, Handle, Input, Joint, JointBroken, Key, LEVELS, Launch, Level, MACHINES, Machine, MouseButton,
    PHYSICS, PathFollower, Physics, Push, Quit, Shape, Sheet, Sim, Sprite, State, Symbol, TRANSFORMS, Time, Transform,
    Trigger, Triggered, View, WorldTransform, draw_physics,
};
pub use verbatick_draw::{Align, Blend, Color, Filter};
pub use verbatick_ecs::{
    Children, Commands, Entity, EventReader, EventWriter, Group, IntoSystem, Name, Parent, Query, Res, ResMut, With,
    Without, World,
};
pub use verbatick_math::{self as math, IVec2, Rect, Rng, Vec2, approach, clamp, cos, ivec2, lerp, sin, vec2};

pub use crate::{Files, Harness, Seed, TestResult, embed};
