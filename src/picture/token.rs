//! The small things that stand in a row, on the map and in its legend.

use super::{
    font::Face,
    icons::Icon,
    palette::{FactionStyle, INK, PAPER, mix},
    svg::{Anchor, Path, Pen, Svg, TextStyle},
};
use crate::{engine::Scenery, names::Colour};
use kurbo::{Point, Rect, Size};

const BETWEEN: f64 = 3.0;
const ON_PIECE: TextStyle = TextStyle::new(Face::Bold, 15.0).anchored(Anchor::Middle);
const TO_PLAY: Colour = Colour::hex(0xffcf33);
const FOUGHT: Colour = Colour::hex(0xcfc8b8);

#[derive(Clone)]
pub enum Token {
    Text(String, TextStyle),
    Icon(Icon),
    /// The owner's tag on a shield.
    Shield(FactionStyle),
    /// The same in a ring, for an owner who is new there.
    NewShield(FactionStyle),
    Seat(FactionStyle, Scenery),
    Piece(FactionStyle, String),
    Pin {
        style: FactionStyle,
        new: bool,
    },
    Troops(FactionStyle, String),
    Worth(String),
    Dots(u8),
    Battle {
        to_play: bool,
    },
}

impl Token {
    pub fn size(&self) -> Size {
        match self {
            Self::Text(text, style) => Size::new(style.width(text), style.size * 1.12),
            Self::Icon(Icon::Flame | Icon::Stakes) => Size::new(23.0, 27.0),
            Self::Icon(_) | Self::Worth(_) => Size::new(30.0, 30.0),
            Self::Shield(_) => Size::new(21.0, 22.0),
            Self::NewShield(_) => Size::new(33.0, 33.0),
            Self::Seat(..) | Self::Battle { .. } => Size::new(36.0, 36.0),
            Self::Piece(_, name) => Size::new(ON_PIECE.width(name).max(16.0) + 18.0, 34.0),
            Self::Pin { new, .. } => Size::new(if *new { 38.0 } else { 27.0 }, 36.0),
            Self::Troops(_, amount) => Size::new(ON_PIECE.width(amount).max(16.0) + 14.0, 27.0),
            Self::Dots(dots) => Size::new(11.0 * f64::from(*dots), 12.0),
        }
    }

    pub fn draw(&self, svg: &mut Svg, at: Point) {
        let size = self.size();
        match self {
            Self::Text(text, style) => svg.text(at, text, style.anchored(Anchor::Middle)),
            Self::Icon(icon) => svg.icon(*icon, at, 1.0, PAPER),
            Self::NewShield(style) => {
                svg.icon(Icon::Halo, at + (0.0, 1.7), 0.87, PAPER);
                Self::Shield(style.clone()).draw(svg, at);
            }
            Self::Shield(style) => {
                svg.icon(Icon::Shield, at, 1.0, style.colour);
                tag(svg, at - (0.0, 0.5), style, 16.0);
            }
            Self::Seat(style, Scenery::Space) => svg.icon(Icon::Base, at, 1.05, style.colour),
            Self::Seat(style, _) => svg.icon(Icon::Castle, at, 1.1, style.colour),
            Self::Piece(style, name) => banner(svg, Rect::from_center_size(at, size), style, name),
            Self::Pin { style, new } => {
                if *new {
                    svg.icon(Icon::Halo, at, 1.0, PAPER);
                }
                svg.icon(Icon::Pin, at, 1.0, style.colour);
                tag(svg, at - (0.0, 4.0), style, 20.0);
            }
            Self::Troops(style, amount) => {
                let plate = Rect::from_center_size(at, size - Size::new(2.0, 5.0));
                svg.shape(&Path::boxes([plate]), style.colour, Pen::new(INK, 1.5));
                svg.text(at, amount, ON_PIECE.coloured(style.text_colour()));
            }
            Self::Worth(points) => {
                svg.icon(Icon::Star, at, 1.0, PAPER);
                let size = f64::min(13.0, 17.0 / Face::Bold.width(points));
                svg.text(at + (0.0, 0.5), points, TextStyle { size, ..ON_PIECE });
            }
            Self::Dots(dots) => {
                let place = |dot: u8| at + (11.0 * (f64::from(dot) + 0.5) - size.width / 2.0, 0.0);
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

fn tag(svg: &mut Svg, at: Point, style: &FactionStyle, room: f64) {
    if !style.tag.is_empty() {
        let size = f64::min(room * 0.78, room / Face::Bold.width(&style.tag));
        svg.text(at, &style.tag, TextStyle { size, ..ON_PIECE.coloured(style.text_colour()) });
    }
}

/// A swallow-tailed flag on a pole.
fn banner(svg: &mut Svg, area: Rect, style: &FactionStyle, name: &str) {
    let (top, width) = (area.origin() + (2.0, 2.0), area.width() - 3.0);
    let flag = [(0.0, 1.0), (width, 1.0), (width - 6.0, 12.0), (width, 23.0), (0.0, 23.0)];
    svg.shape(&Path::closed([flag.map(|step| top + step)]), style.colour, Pen::new(INK, 1.5));
    svg.stroke(&Path::open([[top - (0.0, 1.0), top + (0.0, 31.0)]]), Pen::new(INK, 2.6));
    svg.text(top + (width / 2.0 - 2.0, 12.0), name, ON_PIECE.coloured(style.text_colour()));
}

/// Tokens side by side.
#[derive(Clone)]
pub struct Row {
    tokens: Vec<Token>,
    pub size: Size,
}

impl Row {
    pub fn new(tokens: impl IntoIterator<Item = Token>) -> Self {
        let tokens: Vec<Token> = tokens.into_iter().collect();
        let add = |sum: Size, size: Size| Size::new(sum.width + BETWEEN + size.width, sum.height.max(size.height));
        Self { size: tokens.iter().map(Token::size).reduce(add).unwrap_or_default(), tokens }
    }

    pub fn draw(&self, svg: &mut Svg, centre: Point, halo: Option<Colour>) {
        let mut left = centre.x - self.size.width / 2.0;
        for token in &self.tokens {
            let width = token.size().width;
            let at = Point::new(left + width / 2.0, centre.y);
            match token {
                Token::Text(text, style) => {
                    Token::Text(text.clone(), TextStyle { halo: style.halo.or(halo), ..*style }).draw(svg, at)
                }
                _ => token.draw(svg, at),
            }
            left += width + BETWEEN;
        }
    }
}
