//! Pages that both front ends show, and their layout as plain text.

pub mod pages;
mod text;

pub use pages::{awaited, position, standing};
pub use text::{Role, Row, clip, lay_out, pad, plain, wrap};
