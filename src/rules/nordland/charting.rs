//! What this rule set asks of a map.

impl crate::engine::charting::Charting for super::Nordland {}
