//! Benchmarks of the pictures.
