//! The search engine, as a user of the library meets it.

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod combining;
mod costs;
mod examples;
mod extending;
mod limits;
mod maps;
mod network;
mod properties;
mod resuming;
mod sampling;
mod searches;
