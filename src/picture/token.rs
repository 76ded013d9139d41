//! The small things that stand in a row, on the map and in its legend.

use super::{
    font::Face,
    icons::Icon,
    palette::{INK, Livery, PAPER, mix},
    regions::Area,
    svg::{Anchor, Path, Pen, Svg, Type},
};
use crate::{engine::Scenery, map::layout::Xy, names::Colour};

const BETWEEN: f64 = 3.0;
const ON_PIECE: Type = Type::new(Face::Bold, 15.0).anchored(Anchor::Middle);
const TO_PLAY: Colour = Colour::hex(0xffcf33);
const FOUGHT: Colour = Colour::hex(0xcfc8b8);

#[derive(Clone)]
pub enum Token {
    Text(String, Type),
    Icon(Icon),
    /// The owner's tag on a shield.
    Arms(Livery),
    Seat(Livery, Scenery),
    Piece(Livery, String),
    Pin {
        livery: Livery,
        new: bool,
    },
    Troops(Livery, String),
    Worth(String),
    Dots(u8),
    Battle {
        to_play: bool,
    },
}

impl Token {
    pub fn size(&self) -> Xy {
        match self {
            Self::Text(text, style) => Xy::new(style.width(text), style.size * 1.12),
            Self::Icon(Icon::Flame | Icon::Stakes) => Xy::new(23.0, 27.0),
            Self::Icon(_) | Self::Worth(_) => Xy::new(30.0, 30.0),
            Self::Arms(_) => Xy::new(21.0, 22.0),
            Self::Seat(..) | Self::Battle { .. } => Xy::new(36.0, 36.0),
            Self::Piece(_, name) => Xy::new(ON_PIECE.width(name).max(16.0) + 18.0, 34.0),
            Self::Pin { new, .. } => Xy::new(if *new { 38.0 } else { 27.0 }, 36.0),
            Self::Troops(_, amount) => Xy::new(ON_PIECE.width(amount).max(16.0) + 14.0, 27.0),
            Self::Dots(dots) => Xy::new(11.0 * f64::from(*dots), 12.0),
        }
    }

    pub fn draw(&self, svg: &mut Svg, at: Xy) {
        let size = self.size();
        match self {
            Self::Text(text, style) => svg.text(at, text, style.anchored(Anchor::Middle)),
            Self::Icon(icon) => svg.icon(*icon, at, 1.0, PAPER),
            Self::Arms(livery) => {
                svg.icon(Icon::Shield, at, 1.0, livery.colour);
                tag(svg, at - Xy::new(0.0, 0.5), livery, 16.0);
            }
            Self::Seat(livery, Scenery::Space) => svg.icon(Icon::Base, at, 1.05, livery.colour),
            Self::Seat(livery, _) => svg.icon(Icon::Castle, at, 1.1, livery.colour),
            Self::Piece(livery, name) => banner(svg, Area { centre: at, size }, livery, name),
            Self::Pin { livery, new } => {
                if *new {
                    svg.icon(Icon::Halo, at, 1.0, PAPER);
                }
                svg.icon(Icon::Pin, at, 1.0, livery.colour);
                tag(svg, at - Xy::new(0.0, 4.0), livery, 20.0);
            }
            Self::Troops(livery, amount) => {
                let plate = Area { centre: at, size: size - Xy::new(2.0, 5.0) };
                svg.shape(&Path::boxes([plate]), livery.colour, Pen::new(INK, 1.5));
                svg.text(at, amount, ON_PIECE.coloured(livery.lettering()));
            }
            Self::Worth(points) => {
                svg.icon(Icon::Star, at, 1.0, PAPER);
                let size = f64::min(13.0, 17.0 / Face::Bold.width(points));
                svg.text(at + Xy::new(0.0, 0.5), points, Type { size, ..ON_PIECE });
            }
            Self::Dots(dots) => {
                let place = |dot: u8| at + Xy::new(11.0 * (f64::from(dot) + 0.5) - size.x / 2.0, 0.0);
                (0..*dots).for_each(|dot| svg.icon(Icon::Dot, place(dot), 1.0, INK));
            }
            // The two differ in outline as well as in colour.
            Self::Battle { to_play: true } => {
                svg.icon(Icon::Burst, at, 1.15, TO_PLAY);
                svg.icon(Icon::Swords, at, 0.8, PAPER);
            }
            Self::Battle { to_play: false } => {
                svg.strokes(&Path::dots([at]), &[Pen::new(mix(FOUGHT, INK, 0.5), 31.0), Pen::new(FOUGHT, 29.0)]);
                svg.icon(Icon::Swords, at, 0.8, PAPER);
            }
        }
    }
}

fn tag(svg: &mut Svg, at: Xy, livery: &Livery, room: f64) {
    if !livery.tag.is_empty() {
        let size = f64::min(room * 0.78, room / Face::Bold.width(&livery.tag));
        svg.text(at, &livery.tag, Type { size, ..ON_PIECE.coloured(livery.lettering()) });
    }
}

/// A swallow-tailed flag on a pole.
fn banner(svg: &mut Svg, area: Area, livery: &Livery, name: &str) {
    let (top, width) = (area.corner() + Xy::new(2.0, 2.0), area.size.x - 3.0);
    let flag = [(0.0, 1.0), (width, 1.0), (width - 6.0, 12.0), (width, 23.0), (0.0, 23.0)];
    svg.shape(&Path::closed([flag.map(|(x, y)| top + Xy::new(x, y))]), livery.colour, Pen::new(INK, 1.5));
    svg.stroke(&Path::open([[top - Xy::new(0.0, 1.0), top + Xy::new(0.0, 31.0)]]), Pen::new(INK, 2.6));
    svg.text(top + Xy::new(width / 2.0 - 2.0, 12.0), name, ON_PIECE.coloured(livery.lettering()));
}

/// Tokens side by side.
#[derive(Clone)]
pub struct Row {
    tokens: Vec<Token>,
    pub size: Xy,
}

impl Row {
    pub fn new(tokens: impl IntoIterator<Item = Token>) -> Self {
        let tokens: Vec<Token> = tokens.into_iter().collect();
        let add = |sum: Xy, size: Xy| Xy::new(sum.x + BETWEEN + size.x, sum.y.max(size.y));
        Self { size: tokens.iter().map(Token::size).reduce(add).unwrap_or_default(), tokens }
    }

    pub fn draw(&self, svg: &mut Svg, centre: Xy, halo: Option<Colour>) {
        let mut left = centre.x - self.size.x / 2.0;
        for token in &self.tokens {
            let width = token.size().x;
            let at = Xy::new(left + width / 2.0, centre.y);
            match token {
                Token::Text(text, style) => Token::Text(text.clone(), Type { halo, ..*style }).draw(svg, at),
                _ => token.draw(svg, at),
            }
            left += width + BETWEEN;
        }
    }
}
