//! The search engine, as a user of the library meets it.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../../examples/hanoi.rs"]
mod hanoi;
#[allow(dead_code)]
#[path = "../../examples/topspin.rs"]
mod topspin;

mod cases;
mod combining;
mod costs;
mod custom_example;
mod databases;
mod extending;
mod limits;
mod maps;
mod network;
mod numberings;
mod properties;
mod pruning;
mod resuming;
mod sampling;
mod searches;
mod tables;
mod textbook;
