//! Loading what a level will draw and play, ahead of its first frame.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::media::{Kind, listed_in, present_scene};
use super::{Assets, Handle, lock};
use crate::{Sim, Sound, Sprite};

/// Lets another thread see whether a run is waiting for its assets.
#[derive(Clone, Debug, Default)]
pub struct AssetProgress(Arc<Mutex<Tally>>);

#[derive(Debug, Default)]
struct Tally {
    done: usize,
    total: usize,
    batches: usize,
}

impl AssetProgress {
    /// While anything is being loaded: how many assets are done, and of how many.
    pub fn get(&self) -> Option<(usize, usize)> {
        let tally = lock(&self.0);
        (tally.batches > 0).then_some((tally.done, tally.total))
    }

    /// Runs `load`, which is given a function to call as each of its `count` assets is done.
    pub(super) fn during<T>(&self, count: usize, load: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
        struct Batch<'a>(&'a Mutex<Tally>);

        impl Drop for Batch<'_> {
            fn drop(&mut self) {
                let mut tally = lock(self.0);
                tally.batches -= 1;
                if tally.batches == 0 {
                    *tally = Tally::default();
                }
            }
        }

        let mut tally = lock(&self.0);
        (tally.total, tally.batches) = (tally.total + count, tally.batches + 1);
        drop(tally);
        let _batch = Batch(&self.0);
        load(&|| lock(&self.0).done += 1)
    }
}

impl Assets {
    /// How far loading has got, for this run and its clones.
    pub fn progress(&self) -> AssetProgress {
        self.run.progress.clone()
    }
}

impl Sim {
    /// Decodes the images and fonts of the present level, its sprites and the game's sheets, on this many threads, and
    /// calls `load_sound` on those for each sound that the level names. It changes no state: without it, each asset is
    /// loaded when it is first drawn or heard, and that is also when a bad one is reported.
    pub fn preload(&self, threads: usize, load_sound: &(dyn Fn(Handle<Sound>) + Sync)) {
        let (world, assets) = (self.world(), self.assets());
        assets.media().follow_level(world);
        let scene = present_scene(world).unwrap_or_default();
        let sheets: Vec<_> = assets.run.sheets.values().cloned().chain(assets.sheet_files()).collect();
        let sprites = world.query::<&Sprite>().into_iter().filter_map(|sprite| sprite.image);
        let images = sprites.chain(sheets.iter().flat_map(|sheet| sheet.images()));
        let mut wanted = listed_in(&scene);
        wanted.extend(images.map(|image| (Kind::Image, image.name())));

        let held = assets.media().held();
        let keys: Vec<_> = wanted.into_iter().filter(|key| !key.1.is_empty() && !held.contains_key(key)).collect();
        let sounds: Vec<_> = scene.sounds.values().collect();
        let (next, count) = (AtomicUsize::new(0), keys.len() + sounds.len());
        assets.run.progress.during(count, |done| {
            let work = || {
                loop {
                    match next.fetch_add(1, Ordering::Relaxed) {
                        index if index < keys.len() => _ = assets.media().get(keys[index]),
                        index if index < count => load_sound(Handle::new(sounds[index - keys.len()])),
                        _ => return,
                    }
                    done();
                }
            };
            std::thread::scope(|scope| {
                for _ in 1..threads.min(count) {
                    // Where there are no threads to be had, this one does it all.
                    _ = std::thread::Builder::new().name("assets".into()).spawn_scoped(scope, work);
                }
                work();
            });
        });
    }
}
