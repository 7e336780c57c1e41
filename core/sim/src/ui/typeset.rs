//! A widget's text, as the simulation measures it and as it is drawn.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use verbatick_draw::{FontId, Fonts, Text, TextLayout};
use verbatick_ecs::World;
use verbatick_math::Vec2;

use super::{Look, Theme};
use crate::{Assets, Error};

/// From one baseline to the next, in ems.
pub(super) const LINE: f32 = 1.25;
/// Past this many texts, all that were measured are forgotten.
const MOST_MEASURES: usize = 1 << 14;

/// The sizes of the texts met so far, by font, size and width. It only saves time, so it is no part of the state.
#[derive(Default)]
pub(super) struct Measures(Mutex<(usize, BTreeMap<(Option<u64>, u32, Option<u32>), BTreeMap<String, Vec2>>)>);

/// A font at a size.
pub(super) struct Typeset<'w> {
    pub(super) em: f32,
    pub(super) font: Option<(&'static str, verbatick_draw::Font)>,
    measures: &'w Measures,
}

impl<'w> Typeset<'w> {
    pub(super) fn new(world: &'w World, theme: &Theme, look: &Look) -> Result<Self, Error> {
        let load = |font| world.resource::<Assets>().font(font).map(|loaded| (crate::Handle::name(font), loaded));
        Ok(Self {
            em: look.em(theme),
            font: look.font.or(theme.font).map(load).transpose()?,
            measures: world.resource(),
        })
    }

    /// So many ems, in whole view units.
    pub(super) fn ems(&self, ems: f32) -> f32 {
        (self.em * ems).round()
    }

    pub(super) fn text(&self, text: &str, position: Vec2) -> Text {
        let text = Text::new(text, position, self.em).line_height(LINE);
        self.font.iter().fold(text, |text, (name, _)| text.font(FontId::of(name)))
    }

    /// Its lengths are in ems.
    pub(super) fn shape(&self, text: &str, wrap: Option<f32>) -> TextLayout {
        let mut fonts = Fonts::new();
        self.font.iter().for_each(|(name, font)| _ = fonts.insert(*name, font.clone()));
        TextLayout::new(&self.text(text, Vec2::ZERO).wrap(wrap), &fonts)
    }

    /// In whole view units.
    pub(super) fn measure(&self, text: &str, wrap: Option<f32>) -> Vec2 {
        let key = (self.font.as_ref().map(|(_, font)| font.revision()), self.em.to_bits(), wrap.map(f32::to_bits));
        let (count, known) = &mut *self.measures.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(size) = known.get(&key).and_then(|texts| texts.get(text)) {
            return *size;
        }
        *count = (*count + 1) % MOST_MEASURES;
        if *count == 0 {
            known.clear();
        }
        *known.entry(key).or_default().entry(text.into()).or_insert((self.shape(text, wrap).size() * self.em).ceil())
    }
}
