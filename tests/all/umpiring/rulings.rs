//! Rulings on the command line.
