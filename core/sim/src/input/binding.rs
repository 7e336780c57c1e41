use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Control, Key, ModifierKey, MouseButton, MouseWheel, PadButton, PadTilt};
use crate::{Error, suggest};

/// What works an action: a control, or a chord such as `ModifierKey::Ctrl + Key::S`.
///
/// A chord is pressed when its last control is, while the others are held. It then masks every binding that is a part
/// of it, such as plain `S`. It displays and parses as `Ctrl+S`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    held: Vec<Control>,
    last: Control,
}

impl Binding {
    /// The control whose press works it.
    pub fn control(&self) -> Control {
        self.last
    }

    /// The controls that must be held first.
    pub fn held(&self) -> &[Control] {
        &self.held
    }

    pub(super) fn masks(&self, other: &Self) -> bool {
        self.held.len() > other.held.len() && other.held.iter().all(|control| self.held.contains(control))
    }

    /// Says so if nobody could press it.
    pub(super) fn check(&self) -> Result<(), Error> {
        let cause = if self.held.iter().any(|control| control.is_on_pad() != self.last.is_on_pad()) {
            "is partly on a pad"
        } else if self.held.iter().any(|control| matches!(control, Control::Wheel(_))) {
            "needs the wheel to be held"
        } else if self.held.contains(&self.last) {
            "has a control twice"
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("the chord {self} {cause}")))
    }
}

impl From<Control> for Binding {
    fn from(last: Control) -> Self {
        Self { held: Vec::new(), last }
    }
}

impl<C: Into<Control>> Add<C> for Binding {
    type Output = Self;

    fn add(mut self, next: C) -> Self {
        self.held.push(std::mem::replace(&mut self.last, next.into()));
        self.held.sort_unstable();
        self
    }
}

macro_rules! bindable {
    ($($variant:ident $type:ty),*) => {$(
        impl From<$type> for Control {
            fn from(control: $type) -> Self {
                Self::$variant(control)
            }
        }

        impl From<$type> for Binding {
            fn from(control: $type) -> Self {
                Control::from(control).into()
            }
        }

        impl<C: Into<Control>> Add<C> for $type {
            type Output = Binding;

            fn add(self, next: C) -> Binding {
                Binding::from(self) + next
            }
        }
    )*};
}

bindable!(Key Key, Modifier ModifierKey, Mouse MouseButton, Wheel MouseWheel, Pad PadButton, Tilt PadTilt);

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.held.iter().chain([&self.last]).map(Control::to_string).collect();
        f.pad(&names.join("+"))
    }
}

impl FromStr for Binding {
    type Err = Error;

    /// Letter case and spaces do not matter.
    fn from_str(text: &str) -> Result<Self, Error> {
        let names: Vec<_> = Control::all().map(|control| (control, control.to_string())).collect();
        let letters = |name: &str| name.replace(' ', "").to_lowercase();
        let find = |part: &str| {
            let wanted = letters(part);
            names.iter().find(|(_, name)| letters(name) == wanted).map(|(control, _)| *control).ok_or_else(|| {
                let hint = suggest(part, names.iter().map(|(_, name)| name.as_str()));
                Error::invalid(format!("no control {part:?}{hint}"))
            })
        };
        // What is left after the longest chord that a hand could hold is no control's name.
        let mut parts = text.splitn(8, '+');
        let first = Self::from(find(parts.next().unwrap_or_default())?);
        let binding = parts.try_fold(first, |chord, part| find(part).map(|next| chord + next))?;
        binding.check().map(|()| binding)
    }
}

impl Serialize for Binding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
