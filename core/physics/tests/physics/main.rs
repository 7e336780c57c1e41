//! The physics engine, through its public API.

mod dynamics;
mod events;
mod lab;
mod state;
