use crate::AssetError;

/// Why a game could not start, step or draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A registration, the schedule, a system or the state is at fault.
    #[error(transparent)]
    Ecs(#[from] verbatick_ecs::Error),
    /// An asset is missing or malformed.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// The game asked for something that cannot be.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }
}

/// An entity as messages give it: `entity 17v3 "bee"`.
pub(crate) fn describe(entity: verbatick_ecs::Entity, name: Option<&str>) -> String {
    name.map_or_else(|| format!("entity {entity}"), |name| format!("entity {entity} {name:?}"))
}
