//! Tweens.

mod ease;

pub use ease::Ease;

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {}

impl crate::feature::Feature for Setup {}
