//! Tests of the entity-component system, through its public API.

mod allocation;
mod changes;
mod codec;
mod diff;
mod events;
mod fixture;
mod hooks;
mod model;
mod names;
mod order;
mod pauses;
mod queries;
mod state;
mod switches;
mod systems;
mod values;
mod world;
