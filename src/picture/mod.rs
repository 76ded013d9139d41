//! The map and the scores as pictures.

use crate::engine::{Campaign, Refusal, Viewer};

/// The map as SVG that is safe to embed in HTML: at the end of `turn`, with its moves, or as it stands if that is in play.
pub fn map_svg(_: &Campaign, _turn: u32, _: Viewer) -> Result<String, Refusal> {
    Ok(String::new())
}

/// Each faction's score over the turns, as SVG that is safe to embed in HTML.
pub fn chart_svg(_: &Campaign) -> Result<String, Refusal> {
    Ok(String::new())
}
