//! All integration tests, in one program so that it is linked once.

mod cases;
mod command_line;
mod dashboard;
mod files;
mod layers;
mod properties;
mod pty;
mod saves;
mod sentences;
mod simulations;
mod support;
mod terminal;
