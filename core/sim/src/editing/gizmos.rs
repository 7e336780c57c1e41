//! What a game draws in its editor's viewport, and the handles that it offers there.

use std::any::type_name;
use std::sync::Arc;

use verbatick_ecs::{Component, Entity, IntoReadSystem, World, to_value};
use verbatick_math::Vec2;

use crate::sim::guarded;
use crate::{Canvas, Error, Game, Pen, WorldEdit};

/// What a [gizmo](Game::gizmo) draws on.
pub struct Gizmos {
    pub(crate) canvas: Canvas,
    /// In order.
    pub(crate) selected: Vec<Entity>,
    pub(crate) point: f32,
    pub(crate) handles: Vec<GizmoHandle>,
}

impl Gizmos {
    /// Draws in world units, over the world. It starts as an outline that is equally thin at any zoom.
    pub fn pen(&mut self) -> Pen<'_> {
        let mut pen = self.canvas.overlay();
        pen.outline(1.5 * self.point);
        pen
    }

    /// The world units in a point of the screen, for what is to keep its size at any zoom.
    pub fn units_per_point(&self) -> f32 {
        self.point
    }

    /// Whether the entity is selected.
    pub fn is_selected(&self, entity: Entity) -> bool {
        self.selected.binary_search(&entity).is_ok()
    }

    /// Offers a handle at a place in the world. While it is dragged, `drag` is given the entity's component and the
    /// handle's new place. What it changes is an edit like any other, to be undone or saved.
    pub fn handle<C: Component>(
        &mut self,
        entity: Entity,
        place: Vec2,
        drag: impl Fn(&mut C, Vec2) + Send + Sync + 'static,
    ) {
        let edit = move |world: &World, to: Vec2| {
            let name = world.components_of(entity).find(|name| world.component_type(name) == Some(type_name::<C>()));
            let Some((name, mut component)) = name.and_then(|name| Some((name, world.get::<C>(entity)?.clone())))
            else {
                return Err(Error::invalid(format!(
                    "the handle needs entity {entity} to have a `{}`",
                    type_name::<C>()
                )));
            };
            guarded(|| "dragging a gizmo's handle".into(), || drag(&mut component, to))?;
            Ok(WorldEdit::Set { entity, component: name.into(), value: to_value(&component)? })
        };
        self.handles.push(GizmoHandle { place, edit: Arc::new(edit) });
    }
}

/// A handle that a gizmo has offered.
#[doc(hidden)]
#[derive(Clone)]
pub struct GizmoHandle {
    /// Where it is in the world.
    pub place: Vec2,
    edit: Arc<dyn Fn(&World, Vec2) -> Result<WorldEdit, Error> + Send + Sync>,
}

impl GizmoHandle {
    /// What dragging it to a place changes.
    pub fn dragged_to(&self, world: &World, place: Vec2) -> Result<WorldEdit, Error> {
        (self.edit)(world, place)
    }
}

/// # Gizmos
impl Game {
    /// Adds a function that draws in the editor's viewport, and nowhere else: read-only parameters, then `&mut Gizmos`.
    ///
    /// ```
    /// # use serde::{Deserialize, Serialize};
    /// # use verbatick_core::{Game, Gizmos, WorldTransform};
    /// # use verbatick_ecs::{Entity, Query};
    /// # use verbatick_math::vec2;
    /// #[derive(Clone, Serialize, Deserialize)]
    /// struct Guard {
    ///     earshot: f32,
    /// }
    ///
    /// fn earshot(guards: Query<(Entity, &Guard, &WorldTransform)>, gizmos: &mut Gizmos) {
    ///     for (entity, guard, transform) in guards {
    ///         let at = transform.position();
    ///         gizmos.pen().circle(at, guard.earshot);
    ///         if gizmos.is_selected(entity) {
    ///             let rim = at + vec2(guard.earshot, 0.0);
    ///             gizmos.handle(entity, rim, move |guard: &mut Guard, to| guard.earshot = to.distance(at));
    ///         }
    ///     }
    /// }
    ///
    /// let game = Game::new("guards", 320, 180).component::<Guard>("guard").gizmo(earshot);
    /// ```
    pub fn gizmo<M>(mut self, system: impl IntoReadSystem<Gizmos, M>) -> Self {
        self.editing.gizmos.push(system.into_read_system());
        self
    }
}
