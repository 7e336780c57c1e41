//! The pixel conformance suite for Verbatick backends.
