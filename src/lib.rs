//! Runs tabletop wargame map campaigns from a terminal.
//!
//! The product is the `wartable` program: its commands, exit codes, JSON and files are stable.
//! **This library is internal.** Its modules are public only so that the program, its tests and its
//! benchmarks can use them, and they change without notice.

#![doc(hidden)]

pub mod bots;
pub mod cli;
pub mod club;
pub mod dice;
pub mod document;
pub mod engine;
pub mod forecast;
pub mod form;
pub mod game;
pub mod history;
pub mod house;
pub mod map;
pub mod map_rules;
pub mod message;
pub mod names;
pub mod overrule;
pub mod picture;
pub mod post;
pub mod report;
pub mod rules;
pub mod save;
pub mod sim;
pub mod sorting;
pub mod text;
pub mod trace;
pub mod tui;
