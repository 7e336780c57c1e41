//! Deterministic 2D rigid-body physics.
