use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name {
            pub(crate) index: u32,
            pub(crate) generation: u32,
        }
    };
}

id! {
    /// Names a body. It stays invalid once the body is removed, even when another takes its place.
    BodyId
}

id! {
    /// Names a collider. It stays invalid once the collider is removed, even when another takes its place.
    ColliderId
}

id! {
    /// Names a joint. It stays invalid once the joint is removed, even when another takes its place.
    JointId
}
