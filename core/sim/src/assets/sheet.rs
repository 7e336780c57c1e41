use std::collections::BTreeMap;

use verbatick_draw::Image;
use verbatick_math::{Rect, Vec2, vec2};

use super::Handle;
use crate::{Symbol, suggest};

/// An image cut into frames, with named animation clips.
///
/// ```
/// use verbatick_core::{AnimationClip, Sheet};
///
/// let hero = Sheet::grid("hero.png", 16, 16)
///     .clip("run", AnimationClip::new([[0, 0], [1, 0], [2, 0]]).fps(12.0))
///     .clip("fall", AnimationClip::new([[3, 0], [4, 0]]).once());
/// assert_eq!(hero.frame([1, 0]).min.x, 16.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    image: Handle<Image>,
    frame_size: Vec2,
    clips: BTreeMap<Symbol, AnimationClip>,
}

impl Sheet {
    /// A sheet of equal frames in rows and columns.
    pub fn grid(image: impl Into<Handle<Image>>, frame_width: u32, frame_height: u32) -> Self {
        Self { image: image.into(), frame_size: vec2(frame_width as f32, frame_height as f32), clips: BTreeMap::new() }
    }

    /// With a clip added.
    #[must_use]
    pub fn clip(mut self, name: &str, clip: AnimationClip) -> Self {
        self.clips.insert(name.into(), clip);
        self
    }

    /// The image that holds the frames.
    pub fn image(&self) -> Handle<Image> {
        self.image
    }

    /// The pixels of the frame at `[column, row]`.
    pub fn frame(&self, [column, row]: [u32; 2]) -> Rect {
        let min = vec2(column as f32, row as f32) * self.frame_size;
        Rect { min, max: min + self.frame_size }
    }

    /// Whether it has a clip called `name`.
    pub fn has_clip(&self, name: &str) -> bool {
        self.clips.keys().any(|known| *known == name)
    }

    pub(crate) fn find_clip(&self, name: Symbol) -> Result<&AnimationClip, String> {
        let names = self.clips.keys().map(|name| name.as_str());
        self.clips.get(&name).ok_or_else(|| format!("no clip {name:?}{}", suggest(&name, names)))
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if self.frame_size.min_element() == 0.0 {
            return Err("its frames have no size".into());
        }
        match self.clips.iter().find(|(_, clip)| clip.cells.is_empty() || !(clip.fps > 0.0 && clip.fps.is_finite())) {
            Some((name, _)) => Err(format!("clip {name:?} needs at least one frame, and a rate above zero")),
            None => Ok(()),
        }
    }
}

/// A run of frames in a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationClip {
    pub(crate) cells: Vec<[u32; 2]>,
    pub(crate) fps: f32,
    pub(crate) looping: bool,
}

impl AnimationClip {
    /// Loops through the frames at these `[column, row]` places, ten a second.
    pub fn new(cells: impl IntoIterator<Item = [u32; 2]>) -> Self {
        Self { cells: cells.into_iter().collect(), fps: 10.0, looping: true }
    }

    /// At this many frames a second.
    #[must_use]
    pub fn fps(self, fps: f32) -> Self {
        Self { fps, ..self }
    }

    /// Stops on its last frame instead of looping.
    #[must_use]
    pub fn once(self) -> Self {
        Self { looping: false, ..self }
    }
}
