//! The physics engine, through its public API.

mod character;
mod continuous;
mod dynamics;
mod events;
mod joints;
mod lab;
mod queries;
mod random;
mod seams;
mod shapes;
mod state;
