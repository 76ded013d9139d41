//! All integration tests, in one program so that it is linked once.

mod bots;
mod cases;
mod command_line;
mod corrections;
mod dashboard;
mod files;
mod keeping;
mod layers;
mod maps;
mod messages;
mod pictures;
mod properties;
mod pty;
mod reports;
mod saves;
mod sentences;
mod simulations;
mod support;
mod terminal;
mod umpiring;
