//! The search engine, as a user of the library meets it.

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod combining;
mod examples;
mod extending;
mod limits;
mod network;
mod properties;
mod sampling;
mod searches;
