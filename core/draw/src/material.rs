//! Shaders that a game writes.
