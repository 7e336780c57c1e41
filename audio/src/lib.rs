//! Mixes sound.
