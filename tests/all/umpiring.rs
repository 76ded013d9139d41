//! Overrulings, newcomers, withdrawals and forecasts.
