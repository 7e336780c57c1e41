//! What the debug overlay draws over the world.

use verbatick_draw::{Align, Color, Text};
use verbatick_ecs::{IntoReadSystem, World};
use verbatick_math::vec2;
use verbatick_physics::DebugKind;

use super::Canvas;
use crate::bodies::draw_physics_lines;
use crate::{Error, Game, MachineState, Physics, Sim, WorldTransform};

/// The lines of debugging text that would fill the view's height.
pub(super) const TEXT_LINES: f32 = 45.0;

/// What [`FrameBuilder::set_debug_view`](crate::FrameBuilder::set_debug_view) has drawn over the world, as sharply as the
/// display allows. By default it is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugView {
    /// The outlines of colliders.
    pub shapes: bool,
    /// Where bodies touch.
    pub contacts: bool,
    /// Joints, through their anchors.
    pub joints: bool,
    /// Where each body would be in a tenth of a second.
    pub velocities: bool,
    /// The states that each entity's machine is in.
    pub states: bool,
    /// The names of those of the game's [annotations](Game::annotate) that are drawn.
    pub annotations: Vec<&'static str>,
}

impl DebugView {
    /// All that there is to see of a game.
    pub fn everything(sim: &Sim) -> Self {
        let mut annotations = Vec::new();
        for (name, _) in &sim.rules().annotations {
            if !annotations.contains(name) {
                annotations.push(*name);
            }
        }
        Self { shapes: true, contacts: true, joints: true, velocities: true, states: true, annotations }
    }

    pub(super) fn draw(&self, sim: &Sim, canvas: &mut Canvas, observer: &mut dyn FnMut(&str)) -> Result<(), Error> {
        if self.shapes || self.contacts || self.joints || self.velocities {
            draw_physics_lines(Physics::of(sim.world()), canvas, |kind| match kind {
                DebugKind::Contact => self.contacts,
                DebugKind::Joint => self.joints,
                DebugKind::Velocity => self.velocities,
                _ => self.shapes,
            });
        }
        if self.states {
            label_states(sim.world(), canvas);
        }
        for (_, system) in sim.rules().annotations.iter().filter(|(name, _)| self.annotations.contains(name)) {
            system.run(sim.world(), canvas)?;
            observer(system.name());
        }
        Ok(())
    }
}

/// # Debugging
impl Game {
    /// Adds a [draw system](Game::draw) that runs only while the [debug overlay](Game::debug_overlay) shows, and the
    /// switch called `name` is on. Several can share a name. Like any draw system, it cannot change the state.
    ///
    /// ```
    /// # use verbatick_core::{Canvas, Game, WorldTransform};
    /// # use verbatick_ecs::Query;
    /// fn earshot(things: Query<&WorldTransform>, canvas: &mut Canvas) {
    ///     for thing in things {
    ///         let at = canvas.pose(thing).position;
    ///         canvas.overlay().outline(0.5).circle(at, 40.0);
    ///     }
    /// }
    ///
    /// let game = Game::new("guards", 320, 180).debug_overlay().annotate("Earshot", earshot);
    /// ```
    pub fn annotate<M>(mut self, name: &'static str, system: impl IntoReadSystem<Canvas, M>) -> Self {
        if name.trim().is_empty() {
            self.mistakes.push("an annotation needs a name, for its switch".into());
        }
        self.annotations.push((name, system.into_read_system()));
        self
    }
}

fn label_states(world: &World, canvas: &mut Canvas) {
    let (size, top) = (canvas.text_size, canvas.top_layer());
    // Wide, since a label can show while its entity does not.
    let near = canvas.visible().grown(0.25 * canvas.visible().height());
    for (state, transform) in world.query::<(&MachineState, &WorldTransform)>() {
        let at = canvas.pose(transform).position;
        if !near.contains(at) || state.current().is_empty() {
            continue;
        }
        let above = canvas.shot.frame.to_affine().transform_vector2(vec2(0.0, -1.75 * size));
        let text = Text::new(state.path().collect::<Vec<_>>().join(" / "), at + above, size).align(Align::Center);
        let text = text.color(Color::hex(0xffe066)).outline(0.125 * size, Color::BLACK);
        let dot = above.length() / 12.0;
        canvas.overlay().layer(top).color(Color::hex(0xffe066)).circle(at, dot).draw(text);
    }
}
