use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, Vec2};

use crate::{Clip, Color, Command};

/// Everything that one frame shows, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DrawList {
    /// The size of the view in view units. It is scaled to fit the output, between black bars if need be.
    pub view_size: Vec2,
    /// What the view shows where nothing is drawn.
    pub background: Color,
    /// The passes, in painting order.
    pub passes: Vec<Pass>,
}

impl DrawList {
    /// A list that shows only its background.
    pub fn new(view_size: Vec2, background: Color) -> Self {
        Self { view_size, background, passes: Vec::new() }
    }

    /// Starts a pass above the others. `transform` takes its coordinates to view units: it is the camera.
    pub fn add_pass(&mut self, kind: PassKind, transform: Affine2) -> &mut Pass {
        let index = self.passes.len();
        self.passes.push(Pass::new(kind, transform));
        &mut self.passes[index]
    }

    /// The number of commands in all passes.
    pub fn command_count(&self) -> usize {
        self.passes.iter().map(|pass| pass.commands.len()).sum()
    }
}

/// What a pass is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PassKind {
    /// The game's world.
    World,
    /// Labels and annotations that follow things in the world.
    WorldOverlay,
    /// Menus and the HUD.
    Ui,
}

/// Commands that share a camera. Every clip that a pass pushes, it must pop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pass {
    /// What it is for.
    pub kind: PassKind,
    /// From the pass's coordinates to view units.
    pub transform: Affine2,
    /// The commands, in painting order.
    pub commands: Vec<Command>,
}

impl Pass {
    /// An empty pass.
    pub fn new(kind: PassKind, transform: Affine2) -> Self {
        Self { kind, transform, commands: Vec::new() }
    }

    /// Adds a command above the others.
    #[inline]
    pub fn push(&mut self, command: impl Into<Command>) -> &mut Self {
        self.commands.push(command.into());
        self
    }

    /// Confines what follows to `rect`, within any clip already in force, until [`Pass::pop_clip`].
    pub fn push_clip(&mut self, rect: Rect) -> &mut Self {
        self.push(Clip::rect(rect))
    }

    /// Ends the latest clip.
    pub fn pop_clip(&mut self) -> &mut Self {
        self.push(Command::PopClip)
    }
}
