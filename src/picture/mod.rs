//! The map and the scores as pictures.
//!
//! A `Scene` says what is to be shown and [`Regions`] where; `map` draws the one on the other as SVG, and [`png`]
//! turns that into pixels.

mod chart;
mod club_picture;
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

pub use chart::chart_svg;
pub use club_picture::ClubPicture;
pub use decode::{PictureFault, decode};
pub use map::Places;
pub use proof::proof;
pub use raster::{DrawError, png};

use crate::{
    engine::{BareMap, Viewer},
    form::Refusal,
    history::Campaign,
};
use club_picture::data_url;
use map::Underlay;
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

/// A map file with nobody on it, drawn on the picture that it was traced from if that is given.
pub fn bare_map_svg(bare: BareMap, picture: Option<&ClubPicture>) -> String {
    let painter = MapPainter { regions: Regions::of(&bare.map, bare.look.scenery), underlay: None }.on(picture);
    map::draw(&Scene::bare(bare), &painter.regions, painter.underlay.as_ref())
}

/// Draws many turns of one campaign, working out the shapes of its map once.
pub struct MapPainter<'a> {
    regions: Regions,
    underlay: Option<Underlay<'a>>,
}

impl<'a> MapPainter<'a> {
    pub fn of(campaign: &Campaign) -> Self {
        let view = campaign.game().view(Viewer::Public);
        Self { regions: Regions::of(&view.names.map, view.panes.look.scenery), underlay: None }
    }

    /// Draws on the club's picture, which each map then holds.
    pub fn on(self, picture: Option<&'a ClubPicture>) -> Self {
        Self {
            underlay: picture.and_then(|picture| Underlay::new(picture, data_url(picture.jpeg()), &self.regions)),
            ..self
        }
    }

    /// The same for the pages of a site, which has the picture once, under [`ClubPicture::name_of`].
    pub fn linked_to(self, picture: &'a ClubPicture) -> Self {
        Self { underlay: Underlay::new(picture, ClubPicture::name_of(picture.jpeg()), &self.regions), ..self }
    }

    /// Leaves out the trees, waves and the like, which are a third of a map's bytes.
    pub fn without_ornament(mut self) -> Self {
        self.regions.decorated = false;
        self
    }

    /// Where the sections lie on its maps.
    pub fn places(&self) -> Places {
        Places::of(&self.regions, self.underlay.as_ref())
    }

    /// The map as SVG that is safe to embed in HTML: at the end of `turn`, with its moves, or as it stands if that is
    /// in play. `campaign` is the one that this was made of, at any point of its history.
    pub fn map_svg(&self, campaign: &Campaign, turn: u32, viewer: Viewer) -> Result<String, Refusal> {
        Ok(map::draw(&Scene::of(campaign, turn, viewer)?, &self.regions, self.underlay.as_ref()))
    }
}
