//! A game's own panels in the editor.

use std::any::type_name;
use std::ops::RangeInclusive;

use verbatick_ecs::{Component, Entity, Value, World, to_value};

use crate::sim::guarded;
use crate::{Error, Game, WorldEdit};

/// What draws a panel's controls. Each says whether the user has just worked it.
pub trait PanelControls {
    /// A line of text.
    fn label(&mut self, text: &str);
    /// A button.
    fn button(&mut self, text: &str) -> bool;
    /// A box to tick.
    fn toggle(&mut self, text: &str, value: &mut bool) -> bool;
    /// A slider.
    fn slider(&mut self, text: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool;
}

/// A game's own tab in the editor, which is described afresh in each frame. See [`Game::panel`].
///
/// All the changes that one frame asks for are made together, as one step that can be undone.
pub struct EditorPanel<'a> {
    world: &'a World,
    selected: &'a [Entity],
    controls: &'a mut dyn PanelControls,
    edits: Vec<Result<WorldEdit, Error>>,
}

impl<'a> EditorPanel<'a> {
    /// The world that the editor shows.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The entities that are selected, in order.
    pub fn selected(&self) -> &'a [Entity] {
        self.selected
    }

    /// Shows a line of text.
    pub fn label(&mut self, text: impl AsRef<str>) {
        self.controls.label(text.as_ref());
    }

    /// Shows a button, and says whether it was clicked.
    pub fn button(&mut self, text: &str) -> bool {
        self.controls.button(text)
    }

    /// Shows a box to tick, and says whether `value` was changed.
    pub fn toggle(&mut self, text: &str, value: &mut bool) -> bool {
        self.controls.toggle(text, value)
    }

    /// Shows a slider, and says whether `value` was changed.
    pub fn slider(&mut self, text: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        self.controls.slider(text, value, range)
    }

    /// Adds or replaces an entity's component.
    pub fn set<T: Component>(&mut self, entity: Entity, component: T) {
        let world = self.world;
        let name = world.component_names().find(|name| world.component_type(name) == Some(type_name::<T>()));
        let found = named(name, "component", type_name::<T>(), to_value(&component));
        self.edits.push(found.map(|(component, value)| WorldEdit::Set { entity, component, value }));
    }

    /// Replaces a resource.
    pub fn set_resource<T: Component>(&mut self, resource: T) {
        let world = self.world;
        let name = world.resource_names().find(|name| world.resource_type(name) == Some(type_name::<T>()));
        let found = named(name, "resource", type_name::<T>(), to_value(&resource));
        self.edits.push(found.map(|(name, value)| WorldEdit::SetResource { name, value }));
    }

    /// Makes any other change, such as placing a prefab or despawning an entity.
    pub fn edit(&mut self, edit: WorldEdit) {
        self.edits.push(Ok(edit));
    }
}

fn named(
    name: Option<&str>,
    role: &str,
    type_name: &str,
    value: Result<Value, verbatick_ecs::Error>,
) -> Result<(String, Value), Error> {
    let name = name.ok_or_else(|| Error::invalid(format!("the {role} `{type_name}` is not registered")))?;
    Ok((name.into(), value?))
}

/// # Editor panels
impl Game {
    /// Adds a tab to the editor's inspector. A game outside the editor never calls `show`.
    ///
    /// ```
    /// # use verbatick_core::{EditorPanel, Game, Transform};
    /// fn tidy(panel: &mut EditorPanel) {
    ///     if panel.button("Stand upright") {
    ///         for &entity in panel.selected() {
    ///             if let Some(transform) = panel.world().get::<Transform>(entity) {
    ///                 panel.set(entity, transform.with_angle(0.0));
    ///             }
    ///         }
    ///     }
    /// }
    ///
    /// let game = Game::new("town", 320, 180).panel("Tidy", tidy);
    /// ```
    pub fn panel(mut self, title: &'static str, show: fn(&mut EditorPanel)) -> Self {
        if title.is_empty() || self.panel_titles().any(|other| other == title) {
            self.mistakes.push(format!("each panel needs a title of its own, and {title:?} is not one"));
        }
        self.editing.panels.push((title, show));
        self
    }

    /// The titles of its panels.
    #[doc(hidden)]
    pub fn panel_titles(&self) -> impl Iterator<Item = &'static str> {
        self.editing.panels.iter().map(|(title, _)| *title)
    }

    /// Shows one frame of a panel, and gives the changes that it asks for.
    #[doc(hidden)]
    pub fn show_panel(
        &self,
        title: &str,
        world: &World,
        selected: &[Entity],
        controls: &mut dyn PanelControls,
    ) -> Result<Vec<WorldEdit>, Error> {
        let mut panel = EditorPanel { world, selected, controls, edits: Vec::new() };
        for (_, show) in self.editing.panels.iter().filter(|(known, _)| *known == title) {
            guarded(|| format!("showing the panel {title:?}"), || show(&mut panel))?;
        }
        panel.edits.into_iter().collect()
    }
}
