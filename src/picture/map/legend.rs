//! What the signs mean. Only those that are on the map are listed.

use super::{
    Drawing, arrows, land,
    scatter::{self, Cover},
    ways,
};
use crate::{
    engine::Site,
    map::Terrain,
    names::Colour,
    picture::{
        icons::Icon,
        palette::{FAINT_INK, FactionStyle},
        scene::{Contents, Stage},
        svg::{Path, Pen, Svg},
        token::Token,
    },
    text::capitalised,
};
use itertools::Itertools;
use kurbo::{Point, Rect, Size};

pub const SIGN: Size = Size::new(42.0, 28.0);

pub enum Sign {
    Token(Token),
    Ground(Colour, Cover),
    Line(&'static [Pen]),
    Link,
    Arrow { stage: Stage, failed: bool },
}

impl Sign {
    pub fn draw(&self, svg: &mut Svg, at: Point) {
        let [left, right] = [-1.0, 1.0].map(|side| at + (side * (SIGN.width / 2.0 - 4.0), 0.0));
        match self {
            Self::Token(token) => svg.placed(at, 0.85, |svg| token.draw(svg, Point::ZERO)),
            Self::Ground(colour, cover) => {
                svg.shape(
                    &Path::boxes([Rect::from_center_size(at, SIGN).inflate(-1.0, -1.0)]),
                    *colour,
                    Pen::new(FAINT_INK, 0.8),
                );
                svg.icon(cover.icons[0], at, 1.0, cover.colour);
            }
            Self::Line(pens) => svg.strokes(&Path::open([[left, right]]), pens),
            Self::Link => {
                svg.strokes(&Path::open([[left, right]]), &ways::LINK);
                ways::link_ends(svg, [left, right]);
            }
            Self::Arrow { stage, failed } => {
                arrows::arrow(svg, &[left, right + (3.0, 0.0)], FactionStyle::sample().colour, *stage, *failed);
            }
        }
    }
}

pub fn entries(drawing: &Drawing) -> Vec<(Sign, String)> {
    [forces(drawing), places(drawing), ground(drawing)].into_iter().flatten().collect()
}

/// Each entry comes with whether the map has it.
fn shown<'a>(entries: impl IntoIterator<Item = (bool, Sign, &'a str)>) -> Vec<(Sign, String)> {
    entries.into_iter().filter(|(shown, ..)| *shown).map(|(_, sign, name)| (sign, name.into())).collect()
}

fn anywhere(drawing: &Drawing, test: fn(&Contents) -> bool) -> bool {
    drawing.scene.contents.iter().any(|(_, content)| test(content))
}

fn forces(drawing: &Drawing) -> Vec<(Sign, String)> {
    let (scene, any, sample) = (drawing.scene, |test| anywhere(drawing, test), FactionStyle::sample);
    let arrow = |stage, name| {
        let shown = scene.marches.iter().any(|march| march.stage == stage && !march.route.failed);
        (shown, Sign::Arrow { stage, failed: false }, name)
    };
    let battle = |to_play, name| {
        let shown = scene.clashes.iter().any(|clash| clash.to_play == to_play && clash.battle.at.is_some());
        (shown, Sign::Token(Token::Battle { to_play }), name)
    };
    let failed = scene.marches.iter().find(|march| march.route.failed).map(|march| march.stage);
    shown([
        (
            any(|content| !content.pieces.is_empty()),
            Sign::Token(Token::Piece(sample(), String::new())),
            scene.look.piece,
        ),
        (any(|content| !content.marks.pins.is_empty()), Sign::Token(Token::Pin { style: sample(), new: false }), "Pin"),
        (
            any(|content| !content.new_pins.is_empty()),
            Sign::Token(Token::Pin { style: sample(), new: true }),
            "Placed this turn",
        ),
        (
            !scene.gains.sections.is_empty(),
            Sign::Token(Token::NewShield(sample())),
            if scene.gains.are_last_turns { "Gained last turn" } else { "Gained this turn" },
        ),
        (
            any(|content| content.marks.troops > Some(0)),
            Sign::Token(Token::Troops(sample(), "500".into())),
            "Troops, in points",
        ),
        (any(|content| content.marks.fortified), Sign::Token(Token::Icon(Icon::Stakes)), "Fortified"),
        arrow(Stage::Made, "Move"),
        arrow(Stage::LastTurn, "Last turn's move"),
        arrow(Stage::Ordered, "Pending move"),
        (failed.is_some(), Sign::Arrow { stage: failed.unwrap_or(Stage::Made), failed: true }, "Failed move"),
        battle(true, "Battle to play"),
        battle(false, "Battle with a result"),
    ])
}

fn places(drawing: &Drawing) -> Vec<(Sign, String)> {
    let (scene, any) = (drawing.scene, |test| anywhere(drawing, test));
    let sites = scene.contents.iter().flat_map(|(_, content)| &content.marks.sites).sorted().dedup();
    let sites = sites.map(|Site { symbol, name }| (true, Token::Icon(Icon::Site(*symbol)), &**name));
    let marks = [
        (
            any(|content| content.marks.seat.is_some()),
            Token::Seat(FactionStyle::sample(), scene.look.scenery),
            scene.look.seat,
        ),
        (any(|content| content.marks.worth > 0), Token::Worth("2".into()), scene.look.score),
        (any(|content| content.marks.dots > 0), Token::Dots(2), "Fortification dots"),
        (any(|content| content.marks.razed), Token::Icon(Icon::Flame), "Razed"),
    ];
    shown(marks.into_iter().chain(sites).map(|(shown, token, name)| (shown, Sign::Token(token), name)))
}

fn ground(Drawing { scene, regions, underlay, .. }: &Drawing) -> Vec<(Sign, String)> {
    let map = &scene.names.map;
    // The club's picture has its own signs for the ground.
    let is_ours = underlay.is_none();
    let covered = [Terrain::Forest, Terrain::Mountain, Terrain::Marsh, Terrain::Coast].into_iter().filter(|&terrain| {
        is_ours && !scatter::is_built_up(scene.look.scenery, terrain) && map.ids().any(|at| map[at].terrain == terrain)
    });
    let swatch = |terrain| (Sign::Ground(land::tint(terrain), Cover::of(terrain, false)), capitalised(terrain.id()));
    let way = |terrain| is_ours && map.ids().any(|at| map[at].terrain == terrain && ways::has_way(scene, at));
    let rivers =
        map.ids().flat_map(|at| map[at].borders.iter().filter(|it| it.river).map(move |it| [at, it.to])).collect_vec();
    let bridge = |icon, name| {
        (rivers.iter().any(|&ends| ways::bridge(scene, ends) == Some(icon)), Sign::Token(Token::Icon(icon)), name)
    };
    let lines = shown([
        (way(Terrain::Road), Sign::Line(&ways::ROAD), "Road"),
        (way(Terrain::River), Sign::Line(&ways::STREAM), "River terrain"),
        (is_ours && !rivers.is_empty(), Sign::Line(&ways::RIVER), "River border"),
        bridge(Icon::Bridge, "Bridge"),
        bridge(Icon::FallenBridge, "Fallen bridge"),
        (!regions.links.is_empty(), Sign::Link, "These also border"),
        (!regions.barriers.is_empty(), Sign::Line(&ways::BARRIER), "No border here"),
    ]);
    covered.map(swatch).chain(lines).collect()
}
