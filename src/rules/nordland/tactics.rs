//! How a bot plays.

impl crate::engine::tactics::Tactics for super::Nordland {}
