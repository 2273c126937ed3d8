//! Heuristics for the multi-tile metric.
