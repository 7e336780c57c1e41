//! What a window shows while a game waits for its assets. Like an overlay, it is UI in a world that no replay knows of.

use std::time::Duration;

use verbatick_core::FrameBuilder;
use verbatick_core::ui::{self, Size, Theme};
use verbatick_draw::{Align, Color, DrawList};
use verbatick_math::{UVec2, vec2};

use crate::Failure;
use crate::overlay::Layer;

pub(super) const BACKGROUND: Color = Color::hex(0x14171f);
const TRACK: Color = Color::hex(0x343a48);
const BAR: &str = "bar";
/// The piece of the bar that goes to and fro.
const SHUTTLE: &str = "shuttle";
const COUNT: &str = "count";
const THICKNESS: f32 = 10.0;

pub(super) struct ProgressScreen {
    layer: Layer,
    /// For its images, since the game's own builder is away.
    pub(super) frames: FrameBuilder,
}

impl ProgressScreen {
    pub(super) fn new() -> Result<Self, Failure> {
        let theme = Theme::sized(16.0);
        let shuttle = ui::rect(theme.accent).id(SHUTTLE).size(Size::Share(0.25), THICKNESS).radius(0.5 * THICKNESS);
        // As high as each other, so that the bar is in the middle whether or not there is a count.
        let line = |text| ui::label(text).text_align(Align::Center).height(36.0);
        let root = ui::column([
            line("Loading").text_scale(1.5),
            ui::stack([ui::progress(BAR, 0.0).color(TRACK).fill(), shuttle]).height(THICKNESS),
            line("").id(COUNT).text_color(theme.muted),
        ]);
        let layer = Layer::new(theme, root.width(360.0))?;
        Ok(Self { frames: FrameBuilder::new(&layer.sim), layer })
    }

    /// `progress` is how many files are loaded, and of how many.
    pub(super) fn draw_over(
        &mut self,
        list: &mut DrawList,
        pixels: UVec2,
        progress: Option<(usize, usize)>,
        waited: Duration,
    ) -> Result<(), Failure> {
        // One file has no steps to count.
        let steps = progress.filter(|(_, total)| *total > 1);
        let way = 1.0 - (waited.as_secs_f32() % 2.0 - 1.0).abs();
        let count = steps.map(|(done, total)| format!("{done} of {total}"));
        self.layer.edit(BAR, |bar| bar.set_value(steps.map_or(0.0, |(done, total)| done as f32 / total as f32)));
        self.layer.edit(COUNT, |label| label.set_text(count.unwrap_or_default()));
        self.layer
            .edit(SHUTTLE, |piece| (piece.visible, piece.layout.anchor) = (steps.is_none(), Some(vec2(way, 0.5))));
        self.layer.settle(pixels)?;
        self.layer.draw_over(list, pixels)
    }
}
