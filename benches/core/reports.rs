//! Benchmarks of the reports.
