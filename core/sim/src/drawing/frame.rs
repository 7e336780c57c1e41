use verbatick_draw::{DrawList, Images, Pass, PassKind};
use verbatick_math::{Affine2, Rect, Vec2};

use super::canvas::{Canvas, MOST_COMMANDS, Place, bounds_under};
use super::image_cache::ImageCache;
use crate::camera::view_frame;
use crate::{Camera, Error, Sim, Sprite, Transform, WorldTransform};

/// Makes a game's draw lists, and keeps the images that they refer to.
pub struct FrameBuilder {
    canvas: Canvas,
}

impl FrameBuilder {
    /// A builder that takes its images from `sim`'s assets.
    pub fn new(sim: &Sim) -> Self {
        let canvas = Canvas {
            commands: Vec::new(),
            overfull: false,
            cache: ImageCache::new(sim.assets().source.clone()),
            filter: sim.rules().filter,
            view_size: sim.view_size(),
            view_frame: Transform::IDENTITY,
            visible: Rect::default(),
            fraction: 1.0,
            player: 0,
        };
        Self { canvas }
    }

    /// What `player` sees, `fraction` of the way from the tick before last (0) to the last (1).
    pub fn build(&mut self, sim: &Sim, player: usize, fraction: f32) -> Result<DrawList, Error> {
        self.build_observed(sim, player, fraction, &mut |_| {})
    }

    /// As [`FrameBuilder::build`], telling `observer` the name of each draw system when it has run.
    pub fn build_observed(
        &mut self,
        sim: &Sim,
        player: usize,
        fraction: f32,
        observer: &mut dyn FnMut(&str),
    ) -> Result<DrawList, Error> {
        let cameras = sim.world().query::<(&Camera, &WorldTransform)>();
        (self.canvas.view_size, self.canvas.player, self.canvas.fraction) = (sim.view_size(), player, fraction);
        self.canvas.view_frame = view_frame(cameras, player, sim.view_size(), fraction);
        self.paint(sim, observer)
    }

    /// A region of the world at a view unit to the world unit, whatever the cameras say.
    pub fn build_region(&mut self, sim: &Sim, region: Rect) -> Result<DrawList, Error> {
        (self.canvas.view_size, self.canvas.player, self.canvas.fraction) = (region.size(), 0, 1.0);
        self.canvas.view_frame = Transform::at(region.min);
        self.paint(sim, &mut |_| {})
    }

    /// The images of every list built so far.
    pub fn images(&self) -> &Images {
        &self.canvas.cache.images
    }

    fn paint(&mut self, sim: &Sim, observer: &mut dyn FnMut(&str)) -> Result<DrawList, Error> {
        let canvas = &mut self.canvas;
        let to_world = canvas.view_frame.to_affine();
        canvas.visible = bounds_under(to_world, Rect { min: Vec2::ZERO, max: canvas.view_size });
        canvas.commands.clear();
        canvas.overfull = false;
        for (sprite, transform) in sim.world().query::<(&Sprite, &WorldTransform)>() {
            let place = Place { pass: PassKind::World, layer: sprite.layer, clip: None };
            canvas.push_sprite(place, sprite, canvas.pose(transform).to_affine());
        }
        for system in &sim.rules().draw_systems {
            system.run(sim.world(), canvas)?;
            observer(system.name());
        }

        if canvas.overfull {
            return Err(Error::invalid(format!(
                "a frame has at most {MOST_COMMANDS} draw commands, and each tile is one"
            )));
        }
        let mut list = DrawList::new(canvas.view_size, sim.rules().background);
        canvas.commands.sort_by_key(|(place, _)| (place.pass, place.layer));
        let mut commands = canvas.commands.drain(..).peekable();
        while let Some(kind) = commands.peek().map(|(place, _)| place.pass) {
            let pass = list.add_pass(kind, if kind == PassKind::Ui { Affine2::IDENTITY } else { to_world.inverse() });
            let mut clip = None;
            while let Some((place, command)) = commands.next_if(|(place, _)| place.pass == kind) {
                change_clip(pass, &mut clip, place.clip);
                pass.push(command);
            }
            change_clip(pass, &mut clip, None);
        }
        Ok(list)
    }
}

fn change_clip(pass: &mut Pass, current: &mut Option<Rect>, wanted: Option<Rect>) {
    if *current == wanted {
        return;
    }
    if std::mem::replace(current, wanted).is_some() {
        pass.pop_clip();
    }
    if let Some(rect) = wanted {
        pass.push_clip(rect);
    }
}
