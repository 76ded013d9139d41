//! All integration tests, in one program so that it is linked once.

mod bots;
mod cases;
mod club;
mod command_line;
mod corrections;
mod dashboard;
mod desk;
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
mod seats;
mod secrecy;
mod sentences;
mod simulations;
mod ssh;
mod support;
mod terminal;
mod umpiring;
mod week;
