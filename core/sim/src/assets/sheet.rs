use std::collections::BTreeMap;

use verbatick_draw::Image;
use verbatick_math::{Rect, Vec2, vec2};

use super::{AnimationClip, Handle, SheetFrame, Timeline};
use crate::{Symbol, suggest};

/// An image cut into frames, with named animation clips.
///
/// A frame is known by its cell, `[column, row]`. Frame number `n` is the cell `[n, 0]`.
///
/// ```
/// use verbatick_core::{AnimationClip, Sheet};
///
/// let hero = Sheet::grid("hero.png", 16, 16)
///     .clip("run", AnimationClip::new([[0, 0], [1, 0], [2, 0]]).fps(12.0))
///     .clip("fall", AnimationClip::numbered(3..5).once());
/// assert_eq!(hero.frame([1, 0]).min.x, 16.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    image: Handle<Image>,
    layout: Layout,
    columns: Option<u32>,
    clips: BTreeMap<Symbol, Timeline>,
}

#[derive(Clone, Debug, PartialEq)]
enum Layout {
    Grid { frame_size: Vec2 },
    Atlas { frames: Vec<SheetFrame>, sets_anchor: bool },
}

impl Sheet {
    /// A sheet of equal frames in rows and columns.
    pub fn grid(image: impl Into<Handle<Image>>, frame_width: u32, frame_height: u32) -> Self {
        Self::new(image.into(), Layout::Grid { frame_size: vec2(frame_width as f32, frame_height as f32) })
    }

    /// A sheet of any rectangles, numbered from 0. If one is trimmed or has a pivot, animations set sprites' anchors.
    pub fn atlas(image: impl Into<Handle<Image>>, frames: impl IntoIterator<Item = SheetFrame>) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let sets_anchor = frames.iter().any(SheetFrame::has_own_anchor);
        Self::new(image.into(), Layout::Atlas { frames, sets_anchor })
    }

    fn new(image: Handle<Image>, layout: Layout) -> Self {
        Self { image, layout, columns: None, clips: BTreeMap::new() }
    }

    /// With this many frames in a row, so that frame numbers run on into the next row.
    #[must_use]
    pub fn columns(self, columns: u32) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// With a clip added.
    #[must_use]
    pub fn clip(mut self, name: &str, clip: AnimationClip) -> Self {
        self.clips.insert(name.into(), Timeline::new(clip));
        self
    }

    /// The image that holds the frames.
    pub fn image(&self) -> Handle<Image> {
        self.image
    }

    /// The pixels of the frame at `[column, row]`; an empty rectangle if an atlas has no such frame.
    pub fn frame(&self, cell: [u32; 2]) -> Rect {
        let Layout::Grid { frame_size } = self.layout else {
            return self.listed(cell).map_or(Rect::new(0.0, 0.0, 0.0, 0.0), |frame| frame.source);
        };
        let [column, row] = match self.columns {
            Some(columns @ 1..) => [cell[0] % columns, cell[1].saturating_add(cell[0] / columns)],
            _ => cell,
        };
        let min = vec2(column as f32, row as f32) * frame_size;
        Rect { min, max: min + frame_size }
    }

    /// Whether it has a clip called `name`.
    pub fn has_clip(&self, name: &str) -> bool {
        self.clips.contains_key(&Symbol::new(name))
    }

    /// The anchor of an unflipped sprite that shows `cell`, if the sheet decides that.
    pub(crate) fn anchor(&self, cell: [u32; 2]) -> Option<Vec2> {
        let decides = matches!(self.layout, Layout::Atlas { sets_anchor: true, .. });
        self.listed(cell).filter(|_| decides).map(SheetFrame::anchor)
    }

    fn listed(&self, [column, row]: [u32; 2]) -> Option<&SheetFrame> {
        let Layout::Atlas { frames, .. } = &self.layout else { return None };
        let row_start = if row == 0 { 0 } else { row.checked_mul(self.columns?)? };
        frames.get(row_start.checked_add(column)? as usize)
    }

    pub(crate) fn find_clip(&self, name: Symbol) -> Result<&Timeline, String> {
        let names = self.clips.keys().map(|name| name.as_str());
        self.clips.get(&name).ok_or_else(|| format!("no clip {name:?}{}", suggest(&name, names)))
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        match &self.layout {
            _ if self.columns == Some(0) => return Err("it has no columns".into()),
            Layout::Grid { frame_size } if frame_size.min_element() == 0.0 => {
                return Err("its frames have no size".into());
            }
            Layout::Grid { .. } => {}
            Layout::Atlas { frames, .. } => {
                if let Some(number) = frames.iter().position(|frame| !frame.is_sound()) {
                    return Err(format!("frame {number} is empty, or not finite"));
                }
            }
        }
        self.clips.iter().try_for_each(|(name, timeline)| {
            self.check_clip(timeline).map_err(|cause| format!("clip {name:?} {cause}"))
        })
    }

    fn check_clip(&self, timeline: &Timeline) -> Result<(), String> {
        timeline.check()?;
        let Layout::Atlas { frames, .. } = &self.layout else { return Ok(()) };
        match timeline.cells().iter().find(|cell| self.listed(**cell).is_none()) {
            Some(cell) => Err(format!("shows frame {cell:?}, and the sheet has {} frames", frames.len())),
            None => Ok(()),
        }
    }
}
