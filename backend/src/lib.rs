//! What Verbatick's drawing backends share.
