//! What it takes to make a tier ready, given the tables that are loaded or cached.

use std::time::Duration;

use super::rules::{Footprint, Rules};
use crate::tables::Store;

/// Loading a pool counts this many times. It saves less than other tiers do over the one before,
/// and a virtual machine may be slow to hand out gigabytes.
const POOL_MARKUP: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// The tier's number.
    pub tier: usize,
    /// Those that could be searched meanwhile.
    pub nodes: u64,
    pub time: Duration,
    pub bytes_to_build: u64,
    pub peak_bytes: u64,
    /// Of all its tables, wherever they are.
    pub table_bytes: u64,
}

impl Cost {
    pub fn of(tier: usize, rules: &dyn Rules, store: &Store) -> Cost {
        let (Footprint { tables, unstored_bytes, pruning }, rates) =
            (rules.footprint(tier), rules.rates());
        let (mut to_load, mut to_build) = (0, 0);
        let (mut nodes, mut peak_bytes) = (unstored_bytes, unstored_bytes);
        for table in tables.iter().filter(|table| !store.is_loaded(&table.name)) {
            let held = unstored_bytes + to_load + to_build;
            let (total, copies) = match store.is_cached(&table.name) {
                true => (&mut to_load, 1),
                false => (&mut to_build, rates.copies_while_building),
            };
            *total += table.bytes;
            peak_bytes = peak_bytes.max(held + copies * table.bytes);
            nodes += table.index_nodes;
        }
        let markup = if rules.tiers()[tier].pool_level().is_some() { POOL_MARKUP } else { 1 };
        nodes += markup * to_load * rates.nodes_per_second / rates.loaded_bytes_per_second
            + to_build * rates.nodes_per_second / rates.built_bytes_per_second;
        let time = rates.time_for(nodes) + pruning.time_to_learn(rules.goal().shape(), store);
        let table_bytes = tables.iter().map(|table| table.bytes).sum();
        Cost { tier, nodes, time, bytes_to_build: to_build, peak_bytes, table_bytes }
    }
}
