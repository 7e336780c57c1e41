//! Tests of the entity-component system, through its public API.

mod allocation;
mod codec;
mod diff;
mod events;
mod fixture;
mod model;
mod order;
mod queries;
mod state;
mod systems;
mod values;
mod world;
