//! The map and the scores as pictures.
//!
//! A `Scene` says what is to be shown and [`Regions`] where; `map` draws the one on the other as SVG, and [`png`]
//! turns that into pixels.

mod chart;
mod decode;
mod font;
mod heading;
mod icons;
mod map;
mod palette;
mod proof;
mod raster;
pub mod regions;
mod scene;
mod svg;
mod token;

pub use chart::{chart_svg, chart_svg_to};
pub use decode::{PictureFault, decode};
pub use proof::proof;
pub use raster::{DrawError, png};

use crate::{
    engine::{BareMap, Viewer},
    form::Refusal,
    history::Campaign,
};
use regions::Regions;
use scene::Scene;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    /// Why a file's name has no format.
    pub const ENDINGS: &str = "a picture's name ends in .svg or .png";

    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// The map as SVG that is safe to embed in HTML: at the end of `turn`, with its moves, or as it stands if that is in
/// play.
pub fn map_svg(campaign: &Campaign, turn: u32, viewer: Viewer) -> Result<String, Refusal> {
    MapPainter::of(campaign).map_svg(campaign, turn, viewer)
}

/// A map file with nobody on it.
pub fn bare_map_svg(bare: BareMap) -> String {
    let regions = Regions::of(&bare.map, bare.look.scenery);
    map::draw(&Scene::bare(bare), &regions)
}

/// Draws many turns of one campaign, working out the shapes of its map once.
pub struct MapPainter(Regions);

impl MapPainter {
    pub fn of(campaign: &Campaign) -> Self {
        let view = campaign.game().view(Viewer::Public);
        Self(Regions::of(&view.names.map, view.panes.look.scenery))
    }

    /// As [`map_svg`]. `campaign` is the one that this was made of, at any point of its history.
    pub fn map_svg(&self, campaign: &Campaign, turn: u32, viewer: Viewer) -> Result<String, Refusal> {
        Ok(map::draw(&Scene::of(campaign, turn, viewer)?, &self.0))
    }
}
