use verbatick_ecs::Entity;
use verbatick_math::{Vec2, vec2};

use super::{Which, Widget, Widgets, focus, parts};
use crate::Error;

/// What a pointer must do to get at a widget. Test harnesses act on it, so that they use only what a player has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
#[non_exhaustive]
pub enum Aim {
    /// Go to this point of the view, which is on the widget.
    At(Vec2),
    /// First turn the wheel, and then ask again.
    Scroll {
        /// Where the pointer must be.
        at: Vec2,
        /// How far to turn it.
        notches: Vec2,
    },
}

impl Widgets<'_> {
    /// A widget, and how a player's pointer gets at it, or else why it cannot.
    #[doc(hidden)]
    pub fn aim<'a>(&self, player: usize, which: impl Into<Which<'a>>) -> Result<(Entity, Aim), Error> {
        let (which, tree) = (which.into(), &self.tree);
        let entity = self.require(Some(player), &which)?;
        let refuse = |cause: &str| Err(Error::invalid(format!("the widget {which} {cause}")));
        let live = self.seat(player).map_or(&[][..], |seat| &seat.live);
        match tree.root_of(entity) {
            _ if !tree.is_shown(entity) => return refuse("is hidden"),
            Some(root) if live.contains(&root) => {}
            Some(root) if tree.root(root).is_some_and(|root| !root.serves(player)) => {
                return refuse("is another player's");
            }
            _ if self.seat(player).is_some_and(|seat| seat.modal) => return refuse("is behind a modal root"),
            _ => return refuse("takes no input, since its state is paused or changing"),
        }

        let areas: Vec<_> = tree.scrollers(entity).filter(|area| *area != entity).collect();
        for (place, &area) in areas.iter().enumerate().rev() {
            let (placed, inner) = (tree.placed(area), place.checked_sub(1).map_or(entity, |place| areas[place]));
            let needed = focus::scroll_needed(tree.rect(area), tree.rect(inner));
            let needed = needed.min(placed.range - placed.scroll).max(-placed.scroll);
            if needed.abs().max_element() >= 1.0 {
                let at = tree.shown_rect(area).max - 0.5;
                return Ok((entity, Aim::Scroll { at, notches: needed / parts::notch(self.theme) }));
            }
        }

        let view = self.state.laid_for.map_or(Vec2::ZERO, |(view, _)| view);
        let rect = tree.shown_rect(entity).intersection(verbatick_math::Rect { min: Vec2::ZERO, max: view });
        if rect.is_empty() {
            return refuse("is out of sight");
        }
        let points =
            [0.5, 0.1, 0.9].into_iter().flat_map(|y| [0.5, 0.1, 0.9].map(|x| rect.min + vec2(x, y) * rect.size()));
        let cover = |at| tree.hit(live, at, Widget::is_solid).filter(|hit| tree.lineage(entity).all(|own| own != *hit));
        match (points.into_iter().find(|at| cover(*at).is_none()), cover(rect.center())) {
            (None, Some(cover)) => match tree.id(cover).or(tree.widget(cover).map(|widget| widget.label.as_str())) {
                Some(name) if !name.is_empty() => refuse(&format!("is covered by {name:?}")),
                _ => refuse(&format!("is covered by the entity {cover}")),
            },
            (at, _) => Ok((entity, Aim::At(at.unwrap_or(rect.center())))),
        }
    }

    /// Whether a widget and all those around it are visible and enabled.
    #[doc(hidden)]
    pub fn is_usable<'a>(&self, which: impl Into<Which<'a>>) -> bool {
        self.find(which).is_some_and(|entity| self.tree.is_usable(entity))
    }
}
