//! What the command, the Python package and the page do alike: the values and defaults of options,
//! each command's steps, and its records. Nothing here touches a terminal or names a file. It is no
//! part of the stable API.

pub mod check;
pub mod compare;
pub mod explain;
mod failure;
pub mod forecast;
pub mod progress;
pub mod record;
pub mod refusal;
pub mod scramble;
pub mod solve;
pub mod tree;
pub mod values;
pub mod verify;

pub use failure::{Exit, Failure};
pub use progress::Listener;
