//! The one error type of the crate.

use std::fmt::{self, Display};

use crate::{Entity, Wanted};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
pub(crate) type BoxedError = Box<dyn std::error::Error + Send + Sync>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name or type was registered twice, or a name is empty.
    Registration,
    /// A type or name was used without being registered.
    Unregistered,
    /// Something read-only was asked for writing, or two borrows overlap.
    Borrow,
    /// The systems cannot be put in order.
    Schedule,
    /// A system returned an error.
    System,
    /// A system panicked.
    Panic,
    /// The entity does not exist.
    NoEntity,
    /// Parents and children would form a cycle, nest too deeply or disagree.
    Hierarchy,
    /// The state holds a NaN.
    NotANumber,
    /// A value or some bytes do not fit the type, or the type cannot be serialised.
    Data,
}

/// A failure, with as much of its place as is known: the system, the entity and the field.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    system: Option<String>,
    entity: Option<(Entity, Option<String>)>,
    path: String,
    returned: Option<BoxedError>,
    wanted: Option<(Wanted, &'static str)>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        let path = String::new();
        Self(Box::new(Details { kind, message, system: None, entity: None, path, returned: None, wanted: None }))
    }

    #[cold]
    pub(crate) fn data(message: impl Display) -> Self {
        Self::new(ErrorKind::Data, message)
    }

    #[cold]
    pub(crate) fn unregistered(role: &str, name: &str) -> Self {
        let hint = if name.starts_with('(') { "; to insert several components, use `insert_bundle`" } else { "" };
        Self::new(ErrorKind::Unregistered, format_args!("the {role} `{name}` is not registered{hint}"))
    }

    #[cold]
    pub(crate) fn no_entity(entity: Entity) -> Self {
        Self::new(ErrorKind::NoEntity, format_args!("entity {entity} does not exist"))
    }

    #[cold]
    pub(crate) fn probed(wanted: Wanted, newtype: &'static str) -> Self {
        let mut error = Self::data("a probe is no value");
        error.0.wanted = Some((wanted, newtype));
        error
    }

    pub(crate) fn returned_by_system(cause: BoxedError) -> Self {
        let mut error = Self::new(ErrorKind::System, &cause);
        error.0.returned = Some(cause);
        error
    }

    pub(crate) fn in_system(mut self, name: &str) -> Self {
        self.0.system = Some(name.to_owned());
        self
    }

    pub(crate) fn on_entity(mut self, entity: Entity, name: Option<&str>) -> Self {
        self.0.entity = Some((entity, name.map(str::to_owned)));
        self
    }

    /// Puts a field's name, or an index in brackets, in front of the path.
    #[cold]
    pub(crate) fn within(mut self, step: impl Display) -> Self {
        let path = &self.0.path;
        let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
        self.0.path = format!("{step}{dot}{path}");
        self
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The system at fault, if there is one.
    pub fn system(&self) -> Option<&str> {
        self.0.system.as_deref()
    }

    /// The entity whose component is at fault, if there is one.
    pub fn entity(&self) -> Option<Entity> {
        self.0.entity.as_ref().map(|(entity, _)| *entity)
    }

    /// The field at fault, such as `route.points[2].x`. It is empty if there is none.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What the type asked for where it met a probe, and the name of the newtype directly around that, or "".
    #[doc(hidden)]
    pub fn wanted(&self) -> Option<(Wanted, &'static str)> {
        self.0.wanted
    }

    /// The error that a system returned, for downcasting. Its text is already part of this error's.
    pub fn returned(&self) -> Option<&(dyn std::error::Error + Send + Sync + 'static)> {
        self.0.returned.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(system) = &self.0.system {
            write!(f, "in system `{system}`: ")?;
        }
        match &self.0.entity {
            Some((entity, Some(name))) => write!(f, "entity {entity} {name:?}: ")?,
            Some((entity, None)) => write!(f, "entity {entity}: ")?,
            None => {}
        }
        if !self.0.path.is_empty() {
            write!(f, "{}: ", self.0.path)?;
        }
        f.write_str(&self.0.message)
    }
}

// `unwrap` and a failing test print the debug form, so it is the readable one.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::data(message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::data(message)
    }
}

/// Turns a programming mistake in a direct call into a panic at the caller's line.
#[inline]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
