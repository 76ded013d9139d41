//! Overrulings, newcomers, withdrawals and the forecast.

impl crate::engine::umpire::Umpire for super::Vogen {}
