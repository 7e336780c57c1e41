//! How the inspector and the timeline name a field to each other.

use verbatick_ecs::Entity;

/// A part of a component or a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Field {
    /// Absent for a resource.
    pub(crate) entity: Option<Entity>,
    /// From the registered name on, as a `Difference` gives it: `transform.position.x`.
    pub(crate) path: String,
}

/// What the inspector and the timeline tell each other.
#[derive(Default)]
pub(crate) struct Watch {
    /// The numeric fields that the timeline plots.
    pub(crate) plotted: Vec<Field>,
    /// A field whose last change is asked for. The timeline takes it.
    pub(crate) asked: Option<Field>,
    /// The fields that differ in another run at the tick that is shown, each with what that run has.
    pub(crate) differing: Vec<(Field, String)>,
}
