use std::any::type_name;
use std::marker::PhantomData;
use std::sync::Arc;

use verbatick_draw::Color;
use verbatick_ecs::{Component, Entity, World};
use verbatick_math::{Vec2, max};

use super::amount::{Amount, Tweenable};
use crate::{Camera, Sprite, Transform, suggest};

/// Names something of type `T` that a [`Tween`](crate::Tween) can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<T> {
    pub(super) name: &'static str,
    kind: PhantomData<fn() -> T>,
}

impl<T: Tweenable> Field<T> {
    /// A game's own field, for [`Game::tween_field`](crate::Game::tween_field). Scenes and saves know it by `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, kind: PhantomData }
    }
}

impl Field<Vec2> {
    /// The transform's position.
    pub const POSITION: Self = Self::new("position");
    /// The transform's scale.
    pub const SCALE: Self = Self::new("scale");
}

impl Field<f32> {
    /// The X of the transform's position.
    pub const X: Self = Self::new("x");
    /// The Y of the transform's position.
    pub const Y: Self = Self::new("y");
    /// The transform's angle. It passes through every number between its ends, so it can make whole turns.
    pub const ANGLE: Self = Self::new("angle");
    /// The alpha of the sprite's tint, from 0 to 1.
    pub const OPACITY: Self = Self::new("opacity");
    /// The camera's zoom.
    pub const ZOOM: Self = Self::new("zoom");
}

impl Field<Color> {
    /// The sprite's tint.
    pub const TINT: Self = Self::new("tint");
}

/// Writes the amount, if there is one, and gives what the field holds; or `None` if the entity lacks the component.
type Access = dyn Fn(&mut World, Entity, Option<Amount>) -> Option<Amount> + Send + Sync;

#[derive(Clone)]
pub(super) struct Accessor {
    name: &'static str,
    pub(super) kind: &'static str,
    component: &'static str,
    access: Arc<Access>,
}

impl Accessor {
    fn new<C: Component, T: Tweenable>(
        field: Field<T>,
        get: impl Fn(&mut C) -> T + Send + Sync + 'static,
        set: impl Fn(&mut C, T) + Send + Sync + 'static,
    ) -> Self {
        let access = move |world: &mut World, entity, amount: Option<Amount>| {
            let component = world.get_mut::<C>(entity)?;
            if let Some(value) = amount.and_then(T::unwrap) {
                set(component, value);
            }
            Some(get(component).wrap())
        };
        let kind = T::default().wrap().kind();
        Self { name: field.name, kind, component: type_name::<C>(), access: Arc::new(access) }
    }

    pub(super) fn to_part<C: Component, T: Tweenable>(field: Field<T>, part: fn(&mut C) -> &mut T) -> Self {
        Self::new(field, move |whole| *part(whole), move |whole, value| *part(whole) = value)
    }

    pub(super) fn access(&self, world: &mut World, entity: Entity, write: Option<Amount>) -> Result<Amount, String> {
        (self.access)(world, entity, write).ok_or_else(|| {
            let component = self.component.rsplit("::").next().unwrap_or_default();
            format!("tween: the field {:?} needs a `{component}`, and the entity has none", self.name)
        })
    }

    pub(super) fn is_position(&self) -> bool {
        [Field::POSITION.name, Field::X.name, Field::Y.name].contains(&self.name)
    }
}

/// Every field that a game's tweens may name.
#[derive(Clone)]
pub(super) struct Fields(Arc<[Accessor]>);

impl Fields {
    pub(super) fn with_built_in(declared: &[Accessor]) -> Self {
        /// An easing that overshoots must not take the zoom through zero.
        const LEAST_ZOOM: f32 = 1e-3;

        let built_in = [
            Accessor::to_part(Field::POSITION, |pose: &mut Transform| &mut pose.position),
            Accessor::to_part(Field::X, |pose: &mut Transform| &mut pose.position.x),
            Accessor::to_part(Field::Y, |pose: &mut Transform| &mut pose.position.y),
            Accessor::to_part(Field::ANGLE, |pose: &mut Transform| &mut pose.angle),
            Accessor::to_part(Field::SCALE, |pose: &mut Transform| &mut pose.scale),
            Accessor::to_part(Field::TINT, |sprite: &mut Sprite| &mut sprite.tint),
            Accessor::new(
                Field::OPACITY,
                |sprite: &mut Sprite| f32::from(sprite.tint.a) / 255.0,
                |sprite, opacity| sprite.tint = sprite.tint.with_alpha(opacity),
            ),
            Accessor::new(
                Field::ZOOM,
                |camera: &mut Camera| camera.zoom,
                |camera, to| camera.zoom = max(to, LEAST_ZOOM),
            ),
        ];
        Self(built_in.into_iter().chain(declared.iter().cloned()).collect())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|field| field.name)
    }

    pub(super) fn find(&self, name: &str) -> Result<&Accessor, String> {
        let found = self.0.iter().find(|field| field.name == name);
        found.ok_or_else(|| format!("no field {name:?} is registered{}", suggest(name, self.names())))
    }
}
