//! Verbatick's CPU drawing backend.
