//! Drawn maps and charts.
