//! The map, drawn in the terminal.
