//! A section's shape on the club's own picture.

use crate::{document::Node, text::quoted};
use itertools::Itertools;
use kurbo::Point;
use std::fmt;

/// No picture is wider or higher.
pub const LONGEST_SIDE: u16 = 20_000;
pub const MOST_CORNERS: usize = 2000;

/// Corners in pixels, clockwise. Where two traced sections meet, both have the very same corners.
///
/// A file has it as one text, `"0,0 40,0 40,30"`, which is short and quick to read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outline(pub Vec<[u16; 2]>);

impl Outline {
    pub(super) fn read(node: Node) -> Option<Self> {
        let pixels = |text: &str| text.parse().ok().filter(|&pixels| pixels <= LONGEST_SIDE);
        let corner = |text: &str| {
            let corner = text.split_once(',').and_then(|(x, y)| Some([pixels(x)?, pixels(y)?]));
            corner.or_else(|| node.refuse(format!("{} is no corner; write whole pixels, as in 40,30", quoted(text))))
        };
        let corners: Vec<_> =
            node.text()?.split_whitespace().take(MOST_CORNERS + 1).map(corner).collect::<Option<_>>()?;
        if !(3..=MOST_CORNERS).contains(&corners.len()) {
            return node.refuse(format!("an outline has from 3 to {MOST_CORNERS} corners, as in \"0,0 40,0 40,30\""));
        }
        Some(Self(corners))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.0.iter().map(|&[x, y]| Point::new(x.into(), y.into()))
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.0.iter().format_with(" ", |[x, y], write| write(&format_args!("{x},{y}"))))
    }
}
