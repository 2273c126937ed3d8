//! Jobs that are built on solving.

mod verify;

pub use verify::{Excess, Verification, verify};
