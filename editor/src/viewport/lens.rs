//! Between the world and the window.

use verbatick_core::Transform;
use verbatick_math::{Rect, Vec2, clamp};

/// The fewest and the most points to a world unit.
const ZOOMS: (f32, f32) = (1.0 / 128.0, 512.0);
/// The share of the viewport that something framed fills.
const FRAMED: f32 = 0.92;

/// How one frame shows the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lens {
    /// Its origin is the top-left corner of `area`, and its unit a point.
    pub(super) frame: Transform,
    /// What shows the world, in the window's points.
    pub(super) area: Rect,
}

impl Lens {
    pub(super) fn to_world(self, point: Vec2) -> Vec2 {
        self.frame.to_outer(point - self.area.min)
    }

    pub(super) fn to_window(self, place: Vec2) -> Vec2 {
        self.area.min + self.frame.to_inner(place)
    }

    /// The world units in a point.
    pub(super) fn point(&self) -> f32 {
        self.frame.scale.x
    }

    /// The part of the world around a part of the window.
    pub(super) fn behind(&self, part: Rect) -> Rect {
        around(corners(part).map(|corner| self.to_world(corner)))
    }
}

/// The editor's own camera.
#[derive(Default)]
pub(super) struct FreeCamera {
    center: Vec2,
    /// The points in a world unit; zero until it has been given something to show.
    zoom: f32,
    /// What it keeps in view as the viewport changes its size, until it is moved.
    framed: Option<Rect>,
}

impl FreeCamera {
    /// Showing in `area` what `lens` shows there.
    pub(super) fn like(lens: &Lens, area: Rect) -> Self {
        Self { center: lens.to_world(area.center()), zoom: clamp(1.0 / lens.point(), ZOOMS.0, ZOOMS.1), framed: None }
    }

    pub(super) fn is_new(&self) -> bool {
        self.zoom == 0.0
    }

    pub(super) fn lens(&self, area: Rect) -> Lens {
        let point = if self.is_new() { 1.0 } else { 1.0 / self.zoom };
        Lens { frame: Transform::at(self.center - 0.5 * point * area.size()).with_scale(Vec2::splat(point)), area }
    }

    pub(super) fn frame(&mut self, bounds: Rect, size: Vec2) {
        self.framed = Some(if bounds.size().is_finite() { bounds } else { Rect::centered(Vec2::ZERO, size) });
        self.fit(size);
    }

    pub(super) fn fit(&mut self, size: Vec2) {
        if let Some(bounds) = self.framed {
            (self.center, self.zoom) =
                (bounds.center(), clamp(FRAMED * (size / bounds.size()).min_element(), ZOOMS.0, ZOOMS.1));
        }
    }

    /// Moves the picture by so many points.
    pub(super) fn pan(&mut self, by: Vec2) {
        (self.center, self.framed) = (self.center - by / self.zoom, None);
    }

    /// Keeps in its place what is `offset` points from the middle.
    pub(super) fn zoom_by(&mut self, factor: f32, offset: Vec2) {
        let (held, zoom) = (self.center + offset / self.zoom, clamp(self.zoom * factor, ZOOMS.0, ZOOMS.1));
        *self = Self { center: held - offset / zoom, zoom, framed: None };
    }
}

/// Clockwise from the top left.
pub(super) fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

pub(super) fn around(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let rects = points.into_iter().map(|point| Rect { min: point, max: point });
    rects.reduce(|all, next| Rect { min: all.min.min(next.min), max: all.max.max(next.max) }).unwrap_or_default()
}

/// As [`Rect::overlaps`], for rectangles that may have no area.
pub(super) fn touch(one: Rect, other: Rect) -> bool {
    one.min.x <= other.max.x && other.min.x <= one.max.x && one.min.y <= other.max.y && other.min.y <= one.max.y
}
