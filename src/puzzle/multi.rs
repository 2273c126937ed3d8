//! The puzzle as a domain in which several tiles slide as one move.
