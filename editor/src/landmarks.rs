//! Names for places in the window, by which a [`Driver`](crate::Driver) finds what shows no text of its own.

use egui::{Context, Id, Rect, Response};

#[derive(Clone, Default)]
struct Landmarks(Vec<(String, Rect)>);

/// Forgets those of the last frame.
pub(crate) fn begin(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Landmarks::default()));
}

pub(crate) fn mark(context: &Context, name: impl std::fmt::Display, place: Rect) {
    let landmark = (name.to_string(), place);
    context.data_mut(|data| data.get_temp_mut_or_default::<Landmarks>(Id::NULL).0.push(landmark));
}

pub(crate) fn all(context: &Context) -> Vec<(String, Rect)> {
    context.data(|data| data.get_temp::<Landmarks>(Id::NULL)).unwrap_or_default().0
}

pub(crate) trait Landmark {
    /// Gives the part of a widget that can be seen a name.
    fn landmark(self, name: impl std::fmt::Display) -> Self;
}

impl Landmark for Response {
    fn landmark(self, name: impl std::fmt::Display) -> Self {
        if self.interact_rect.is_positive() {
            mark(&self.ctx, name, self.interact_rect);
        }
        self
    }
}
