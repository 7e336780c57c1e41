//! How the editor looks.

use std::sync::Arc;

use egui::{Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Theme};

/// What is selected, or switched on.
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0x4d, 0xa3, 0xff);
/// What is live, or went well.
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x6c, 0xd9, 0x8a);
pub(crate) const WARNING: Color32 = Color32::from_rgb(0xff, 0xc2, 0x4d);
/// An error, or a field in which two runs differ.
pub(crate) const BAD: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x22, 0x25, 0x2c);
/// Behind text that can be edited, tracks and the world.
pub(crate) const WELL: Color32 = Color32::from_rgb(0x15, 0x17, 0x1c);
/// The height of a row of any list.
pub(crate) const ROW: f32 = 20.0;

pub(crate) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        for (kind, size) in [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Heading, 16.0)] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        (style.animation_time, style.scroll_animation) = (0.0, egui::style::ScrollAnimation::none());
        style.interaction.selectable_labels = false;
        (style.spacing.item_spacing, style.spacing.button_padding) = ([6.0, 4.0].into(), [6.0, 2.0].into());
        (style.spacing.interact_size.y, style.spacing.scroll) = (ROW, egui::style::ScrollStyle::thin());

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (WARNING, BAD, ACCENT);
        visuals.selection.bg_fill = Color32::from_rgb(0x27, 0x55, 0x8a);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xcc);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x38, 0x3d, 0x48);
        widgets.inactive.fg_stroke.color = Color32::from_gray(0xe4);
        for (look, fill) in [
            (&mut widgets.inactive, Color32::from_rgb(0x34, 0x39, 0x44)),
            (&mut widgets.hovered, Color32::from_rgb(0x43, 0x4a, 0x58)),
            (&mut widgets.active, Color32::from_rgb(0x4e, 0x57, 0x68)),
            (&mut widgets.open, Color32::from_rgb(0x43, 0x4a, 0x58)),
        ] {
            (look.bg_fill, look.weak_bg_fill, look.corner_radius) = (fill, fill, CornerRadius::same(3));
        }
    });
}

/// The engine's own default fonts, so that the editor adds no others to a build but one of symbols.
fn fonts() -> FontDefinitions {
    use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

    let mut fonts = FontDefinitions::empty();
    let faces = [("text", UBUNTU_LIGHT), ("code", HACK_REGULAR), ("emoji", NOTO_EMOJI_REGULAR), ("icons", EMOJI_ICON)];
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    fonts.families.insert(FontFamily::Proportional, ["text", "icons", "emoji", "code"].map(Into::into).into());
    fonts.families.insert(FontFamily::Monospace, ["code", "text", "icons", "emoji"].map(Into::into).into());
    fonts
}
