//! Runs tabletop wargame map campaigns from a terminal.
//!
//! The product is the `wartable` program: its commands, exit codes, JSON and files are stable.
//! **This library is internal.** Its modules are public only so that the program, its tests and its
//! benchmarks can use them, and they change without notice.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod map;
#[doc(hidden)]
pub mod message;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod sim;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod tui;
