use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, UVec2, Vec2};

use crate::{Clip, Color, Command, Fonts, Group, ImageId, Presentation, Viewport};

/// Everything that one frame shows, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DrawList {
    /// The size of the view in view units. It is scaled to fit the output, between black bars if need be.
    pub view_size: Vec2,
    /// How the view is fitted to the output, and how finely the world is drawn.
    pub presentation: Presentation,
    /// What the view shows where nothing is drawn.
    pub background: Color,
    /// The fonts that its text may name.
    pub fonts: Fonts,
    /// The passes, in painting order.
    pub passes: Vec<Pass>,
}

impl DrawList {
    /// A list that shows only its background.
    pub fn new(view_size: Vec2, background: Color) -> Self {
        Self { view_size, presentation: Presentation::default(), background, fonts: Fonts::new(), passes: Vec::new() }
    }

    /// Starts a pass above the others. `transform` takes its coordinates to view units: it is the camera.
    pub fn add_pass(&mut self, kind: PassKind, transform: Affine2) -> &mut Pass {
        let index = self.passes.len();
        self.passes.push(Pass::new(kind, transform));
        &mut self.passes[index]
    }

    /// Starts a pass that draws into an image, for later passes to show. `transform` takes its coordinates to the
    /// image's pixels.
    pub fn add_target(&mut self, target: RenderTarget, transform: Affine2) -> &mut Pass {
        let pass = self.add_pass(PassKind::World, transform);
        pass.target = Some(target);
        pass
    }

    /// Where the view lies in an output of `size` pixels.
    pub fn viewport(&self, size: UVec2) -> Viewport {
        Viewport::new(self.view_size, size, self.presentation)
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
    /// The game's world, drawn as finely as [`Presentation::world_scale`] says.
    World,
    /// Labels and annotations that follow things in the world, drawn as finely as the output allows.
    WorldOverlay,
    /// Menus and the HUD, drawn as finely as the output allows.
    Ui,
    /// Overlays, which are no part of the view. It covers the whole output, black bars too, and its transform leads to
    /// pixels.
    Screen,
}

/// An image that passes draw into. It lasts for one frame: from the end of the first such pass, its id stands for it in
/// sprites, meshes and materials. A unit of its passes is a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RenderTarget {
    /// The id under which later passes find it.
    pub image: ImageId,
    /// Its size in pixels, which is the same in all its passes.
    pub size: UVec2,
    /// What its first pass starts from.
    pub background: Color,
}

impl RenderTarget {
    /// A transparent image.
    pub fn new(image: ImageId, size: UVec2) -> Self {
        Self { image, size, background: Color::TRANSPARENT }
    }

    setters!(background: Color);
}

/// Commands that share a camera. Whatever a pass pushes, it must pop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pass {
    /// What it is for.
    pub kind: PassKind,
    /// From the pass's coordinates to view units, counted from the corner of its viewport.
    pub transform: Affine2,
    /// The part of the view, or of the target, that it draws in, or all of it.
    pub viewport: Option<Rect>,
    /// The image that it draws into in place of the view.
    pub target: Option<RenderTarget>,
    /// The commands, in painting order.
    pub commands: Vec<Command>,
}

impl Pass {
    /// An empty pass.
    pub fn new(kind: PassKind, transform: Affine2) -> Self {
        Self { kind, transform, viewport: None, target: None, commands: Vec::new() }
    }

    /// Confines the pass to a part of the view, as for a split screen or a minimap.
    pub fn set_viewport(&mut self, viewport: Rect) -> &mut Self {
        self.viewport = Some(viewport);
        self
    }

    /// Adds a command above the others.
    #[inline]
    pub fn push(&mut self, command: impl Into<Command>) -> &mut Self {
        self.commands.push(command.into());
        self
    }

    /// Confines what follows to a rectangle or any other [`Clip`], within any clip already in force, until [`Pass::pop_clip`].
    pub fn push_clip(&mut self, clip: impl Into<Clip>) -> &mut Self {
        self.push(clip.into())
    }

    /// Ends the latest clip.
    pub fn pop_clip(&mut self) -> &mut Self {
        self.push(Command::PopClip)
    }

    /// Gathers what follows into one picture, until [`Pass::pop_group`].
    pub fn push_group(&mut self, group: Group) -> &mut Self {
        self.push(group)
    }

    /// Ends the latest group.
    pub fn pop_group(&mut self) -> &mut Self {
        self.push(Command::PopGroup)
    }

    /// Places what follows by `transform`, within any transform already in force, until [`Pass::pop_transform`].
    pub fn push_transform(&mut self, transform: Affine2) -> &mut Self {
        self.push(Command::PushTransform(transform))
    }

    /// Ends the latest transform.
    pub fn pop_transform(&mut self) -> &mut Self {
        self.push(Command::PopTransform)
    }
}
