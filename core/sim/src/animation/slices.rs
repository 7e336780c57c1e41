use verbatick_math::{Vec2, vec2};

use super::Animation;
use super::systems::{anchor_on, cell_shown};
use crate::{Assets, Error, SheetSlice, Sprite, suggest};

impl Animation {
    /// A slice of the frame that shows, placed as `sprite` places the picture: by its size, anchor and flips, and
    /// before the entity's transform. It is `None` on a frame that lacks the slice, and an error if the sheet does.
    pub fn slice(&self, name: &str, sprite: &Sprite, assets: &Assets) -> Result<Option<SheetSlice>, Error> {
        let sheet = assets.sheet(self.sheet())?;
        let cell = cell_shown(&sheet, self).map_err(Error::invalid)?;
        let Some(slice) = sheet.slice(name, cell) else {
            if sheet.slice_names().any(|known| known == name) {
                return Ok(None);
            }
            let hint = suggest(name, sheet.slice_names());
            return Err(Error::invalid(format!("sheet {:?} has no slice {name:?}{hint}", self.sheet())));
        };
        let (picture, anchor) = (sheet.frame_size(cell), anchor_on(&sheet, cell, sprite));
        let size = sprite.size.unwrap_or(picture);
        let scale = if sprite.tiled { (size / picture).min(Vec2::ONE) } else { size / picture };
        Ok(Some(slice.mapped(|point| {
            let (near, far) = (point * scale, size - point * scale);
            vec2(if sprite.flip_x { far.x } else { near.x }, if sprite.flip_y { far.y } else { near.y }) - anchor * size
        })))
    }
}
