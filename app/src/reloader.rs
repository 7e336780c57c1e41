//! Hot reload, for the window and the harness.

use verbatick_backend::Preparer;
use verbatick_core::{AssetWatcher, EditedAsset, Handle, Reload, Sim, Sound};
use verbatick_draw::{DrawList, Images, Material, PassKind};
use verbatick_math::{Affine2, Rect, UVec2, Vec2};

/// Plays a sound's new bytes from now on, or says why they cannot be played.
pub(crate) type TakeSound<'a> = &'a mut dyn FnMut(Handle<Sound>, Vec<u8>) -> Result<(), String>;

/// Takes in what has been edited: with `everything`, even what has kept its stamp.
pub(crate) fn look(watcher: &mut AssetWatcher, sim: &Sim, everything: bool, take_sound: TakeSound) -> Option<Reload> {
    let judge = &mut |edited: EditedAsset| match edited {
        EditedAsset::Material(material) => check_material(material),
        EditedAsset::Sound(file, bytes) => take_sound(file, bytes),
        _ => Ok(()),
    };
    if everything { watcher.read_again(sim, judge) } else { watcher.look(sim, judge) }
}

fn check_material(material: &Material) -> Result<(), String> {
    let (mut list, mut preparer) = (DrawList::new(Vec2::ONE, Default::default()), Preparer::default());
    list.add_pass(PassKind::World, Affine2::IDENTITY).push(material.clone().over(Rect::new(0.0, 0.0, 1.0, 1.0)));
    let frame = preparer.prepare(&list, &Images::new(), UVec2::ONE).map_err(|error| error.to_string())?;
    frame.material_errors().first().cloned().map_or(Ok(()), Err)
}
