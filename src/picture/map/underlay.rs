//! The club's own picture, and the owners' colours on it.

use super::{Drawing, land};
use crate::picture::{
    ClubPicture,
    palette::{INK, WHITE, mix},
    regions::Regions,
    svg::{Path, Pen, Svg},
};
use kurbo::{Rect, TranslateScale};

/// How much of the picture an owner's tint hides, and the ash on razed land.
const TINT: f64 = 0.25;
const ASH: f64 = 0.3;
/// The owner's colour inside the edge of its land.
const BAND: f64 = 6.5;

/// The picture in its place under the regions.
pub struct Underlay<'a> {
    picture: &'a ClubPicture,
    /// The picture itself as a URL, or the name of its file on the site.
    href: String,
    from_picture: TranslateScale,
}

impl<'a> Underlay<'a> {
    /// `None` if the regions were not traced.
    pub fn new(picture: &'a ClubPicture, href: String, regions: &Regions) -> Option<Self> {
        Some(Self { picture, href, from_picture: regions.from_picture? })
    }

    pub fn area(&self) -> Rect {
        self.from_picture * self.picture.size.to_rect()
    }

    /// How much lettering and the like a thing would hide there.
    pub fn hidden_by(&self, area: Rect) -> f64 {
        self.picture.detail.within(self.from_picture.inverse() * area) * self.from_picture.scale.powi(2)
    }

    pub(super) fn draw(&self, svg: &mut Svg, Drawing { scene, regions, .. }: &Drawing) {
        svg.image(&self.href, self.area());
        let is_razed = |at| scene.contents[at].marks.razed;
        let razed = Path::closed(regions.around(is_razed));
        svg.translucent(&razed, land::ASH, ASH);
        svg.hatch(&razed, Pen::new(INK, 1.5).dashed(1.0, 5.0), 135);
        for faction in scene.names.faction_ids() {
            let style = &scene.styles[faction];
            let is_own = |at| scene.contents[at].owner == Some(faction);
            // Paler than the faction's colour, which on dark artwork would only be mud.
            let tinted = Path::closed(regions.around(|at| is_own(at) && !is_razed(at)));
            svg.translucent(&tinted, mix(style.colour, WHITE, 0.3), TINT);
            if let Some(degrees) = style.hatching {
                svg.hatch(&tinted, Pen::new(style.colour, 0.9), degrees);
            }
            let edge = [(WHITE, BAND + 1.5), (style.colour, BAND), (INK, 1.0)];
            svg.rim(&Path::closed(regions.around(is_own)), &edge);
        }
        // The picture has no line around these.
        let untraced = regions.each.iter().filter(|(at, _)| scene.names.map[*at].outline.is_none());
        svg.stroke(&Path::closed(untraced.map(|(_, region)| region.outline())), Pen::new(INK, 1.5));
    }
}
