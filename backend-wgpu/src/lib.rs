//! Verbatick's GPU drawing backend.
