//! Benchmarks of the messages.
