//! Orders as people write them.

use crate::engine::{FactionId, Game};

/// Lines for `faction` to fill in, which read back as its orders.
pub fn order_form(_: &dyn Game, _faction: FactionId) -> Vec<String> {
    Vec::new()
}
