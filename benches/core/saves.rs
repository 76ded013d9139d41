//! Benchmarks of the saves.
