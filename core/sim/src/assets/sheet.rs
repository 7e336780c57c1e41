use std::collections::BTreeMap;

use verbatick_draw::Image;
use verbatick_math::{Rect, Vec2, vec2};

use super::{AnimationClip, Handle, SheetFrame, SheetSlice, Timeline};
use crate::{Sprite, SpritePacking, Symbol, suggest};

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
    margin: u32,
    spacing: u32,
    clips: BTreeMap<Symbol, Timeline>,
    /// Each slice's shapes, by the frame from which they hold.
    slices: BTreeMap<Symbol, BTreeMap<u32, SheetSlice>>,
    /// A hash of what its file says but for the pixels, which replays store; 0 if it has no file.
    #[doc(hidden)]
    pub digest: u64,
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

    /// A sheet of any rectangles, numbered from 0. If one has a pivot, animations set sprites' anchors.
    pub fn atlas(image: impl Into<Handle<Image>>, frames: impl IntoIterator<Item = SheetFrame>) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let sets_anchor = frames.iter().any(|frame| frame.pivot.is_some());
        Self::new(image.into(), Layout::Atlas { frames, sets_anchor })
    }

    fn new(image: Handle<Image>, layout: Layout) -> Self {
        let (clips, slices) = Default::default();
        Self { image, layout, columns: None, margin: 0, spacing: 0, clips, slices, digest: 0 }
    }

    /// With this many frames in a row, so that frame numbers run on into the next row.
    #[must_use]
    pub fn columns(self, columns: u32) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// With this many pixels to the left of a grid's first column, and above its first row.
    #[must_use]
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// With this many pixels between a grid's frames.
    #[must_use]
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// With a slice added. Each of its shapes holds from a frame's number until the next shape; an empty one hides it.
    #[must_use]
    pub fn with_slice(mut self, name: &str, shapes: impl IntoIterator<Item = (u32, SheetSlice)>) -> Self {
        self.slices.entry(name.into()).or_default().extend(shapes);
        self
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
        let min = vec2(column as f32, row as f32) * (frame_size + self.spacing as f32) + self.margin as f32;
        Rect { min, max: min + frame_size }
    }

    /// Whether it has a clip called `name`.
    pub fn has_clip(&self, name: &str) -> bool {
        self.clips.contains_key(&Symbol::new(name))
    }

    /// The names of its clips, in order.
    pub fn clip_names(&self) -> impl Iterator<Item = &'static str> {
        self.clips.keys().map(|name| name.as_str())
    }

    /// The first frame that a clip lists. In a sheet from a file, each named frame is a clip too.
    pub fn cell_of(&self, clip: &str) -> Option<[u32; 2]> {
        self.clips.get(&Symbol::new(clip))?.cells().first().copied()
    }

    /// How many frames an atlas has. A grid does not know.
    pub fn frame_count(&self) -> Option<u32> {
        let Layout::Atlas { frames, .. } = &self.layout else { return None };
        Some(frames.len() as u32)
    }

    /// The size of a frame's picture, upright and untrimmed.
    pub fn frame_size(&self, cell: [u32; 2]) -> Vec2 {
        self.packing(cell).map_or_else(|| self.frame(cell).size(), |packing| packing.whole_size)
    }

    /// Whether any frame has a pivot. Animations then set their sprites' anchors.
    #[doc(hidden)]
    pub fn has_pivots(&self) -> bool {
        matches!(self.layout, Layout::Atlas { sets_anchor: true, .. })
    }

    /// A sprite that shows one frame, anchored at its pivot.
    pub fn sprite(&self, cell: [u32; 2]) -> Sprite {
        let sprite = Sprite::new(self.image_of(cell)).with_source(self.frame(cell));
        Sprite { packing: self.packing(cell), anchor: self.anchor(cell).unwrap_or(sprite.anchor), ..sprite }
    }

    /// A slice as it is on one frame, if it is there.
    pub fn slice(&self, name: &str, cell: [u32; 2]) -> Option<SheetSlice> {
        let (_, shape) = self.slices.get(&Symbol::new(name))?.range(..=self.number_of(cell)?).next_back()?;
        (!shape.bounds.is_empty()).then_some(*shape)
    }

    /// The names of its slices, in order.
    pub fn slice_names(&self) -> impl Iterator<Item = &'static str> {
        self.slices.keys().map(|name| name.as_str())
    }

    /// Its frames, its clips' steps and its slices' shapes together, for readers to limit.
    #[doc(hidden)]
    pub fn part_count(&self) -> usize {
        let steps = self.clips.values().map(|clip| clip.cells().len());
        steps.chain(self.slices.values().map(|shapes| 1 + shapes.len())).sum::<usize>()
            + self.frame_count().unwrap_or(0) as usize
    }

    /// The images of all its frames, some more than once.
    pub(crate) fn images(&self) -> impl Iterator<Item = Handle<Image>> {
        let frames = if let Layout::Atlas { frames, .. } = &self.layout { frames.as_slice() } else { &[] };
        frames.iter().filter_map(|frame| frame.image).chain([self.image])
    }

    pub(crate) fn image_of(&self, cell: [u32; 2]) -> Handle<Image> {
        self.listed(cell).and_then(|frame| frame.image).unwrap_or(self.image)
    }

    pub(crate) fn packing(&self, cell: [u32; 2]) -> Option<SpritePacking> {
        self.listed(cell)?.packing()
    }

    /// The anchor of an unflipped sprite that shows `cell`, if the sheet decides that.
    pub(crate) fn anchor(&self, cell: [u32; 2]) -> Option<Vec2> {
        self.listed(cell).filter(|_| self.has_pivots()).map(|frame| frame.pivot.unwrap_or(Vec2::splat(0.5)))
    }

    fn number_of(&self, [column, row]: [u32; 2]) -> Option<u32> {
        let row_start = if row == 0 { 0 } else { row.checked_mul(self.columns?)? };
        row_start.checked_add(column)
    }

    fn listed(&self, cell: [u32; 2]) -> Option<&SheetFrame> {
        let Layout::Atlas { frames, .. } = &self.layout else { return None };
        frames.get(self.number_of(cell)? as usize)
    }

    pub(crate) fn find_clip(&self, name: Symbol) -> Result<&Timeline, String> {
        self.clips.get(&name).ok_or_else(|| format!("no clip {name:?}{}", suggest(&name, self.clip_names())))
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
