//! Text to boards and moves, and back.
