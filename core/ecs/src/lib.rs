//! A deterministic entity-component system with snapshots, hashes and diffs.
