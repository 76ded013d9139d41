//! The tables below the map: standings, battles and the legend.

use super::{
    Drawing, MARGIN, WIDTH,
    legend::{self, SIGN},
};
use crate::{
    engine::Rival,
    names::Named,
    picture::{
        font::Face,
        palette::{FAINT_INK, RULING},
        scene::{Clash, Scene, Standing},
        svg::{Anchor, Path, Pen, Svg, TextStyle},
        token::Token,
    },
};
use itertools::Itertools;
use kurbo::{Point, Rect, Size};

const INNER: f64 = WIDTH - 2.0 * MARGIN;
const GUTTER: f64 = 30.0;
const PLAIN: TextStyle = TextStyle::new(Face::Regular, 18.0);
const STRONG: TextStyle = TextStyle::new(Face::Bold, 20.0);
const ASIDE: TextStyle = TextStyle::new(Face::Italic, 17.0).coloured(FAINT_INK);

/// Returns the height that they take.
pub fn draw(svg: &mut Svg, drawing: &Drawing) -> f64 {
    let scene = drawing.scene;
    let best = scene.standings.iter().map(|standing| standing.score).max().unwrap_or(0).max(1);
    let mut top = 10.0;
    // Four columns where three would leave one entry alone, or take a third row.
    let columns = if scene.standings.len() == 4 || scene.standings.len() > 6 { 4 } else { 3 };
    let title = format!("Standings · {}", scene.look.score);
    table(svg, &mut top, &title, &scene.standings, Grid { columns, height: 46.0 }, |svg, cell, it| {
        standing(svg, cell, scene, it, best)
    });
    let columns = if scene.clashes.len() == 4 { 4 } else { 3 };
    table(svg, &mut top, "Battles", &scene.clashes, Grid { columns, height: 50.0 }, |svg, cell, it| {
        clash(svg, cell, scene, it)
    });
    draw_legend(svg, &mut top, drawing);
    top + 18.0
}

fn rule(svg: &mut Svg, top: &mut f64, title: &str) {
    let (style, y) = (TextStyle::new(Face::Bold, 16.0).coloured(FAINT_INK), *top + 22.0);
    svg.text(Point::new(MARGIN, y), title, style);
    let line = [Point::new(MARGIN + style.width(title) + 14.0, y), Point::new(WIDTH - MARGIN, y)];
    svg.stroke(&Path::open([line]), Pen::new(RULING, 1.5));
    *top += 36.0;
}

/// Cells of one height, across and then down.
struct Grid {
    columns: usize,
    height: f64,
}

fn table<T>(
    svg: &mut Svg,
    top: &mut f64,
    title: &str,
    items: &[T],
    Grid { columns, height }: Grid,
    draw: impl Fn(&mut Svg, Rect, &T),
) {
    if !items.is_empty() {
        rule(svg, top, title);
    }
    let size = Size::new((INNER + GUTTER) / columns as f64 - GUTTER, height);
    for row in items.chunks(columns) {
        for (column, item) in row.iter().enumerate() {
            let corner = Point::new(MARGIN + column as f64 * (size.width + GUTTER), *top);
            draw(svg, Rect::from_origin_size(corner, size), item);
        }
        *top += size.height;
    }
}

fn standing(svg: &mut Svg, cell: Rect, scene: &Scene, standing: &Standing, best: i64) {
    let (style, at) = (&scene.styles[standing.faction], |x, y| cell.origin() + (x, y));
    svg.placed(at(16.0, 22.0), 1.5, |svg| Token::Shield(style.clone()).draw(svg, Point::ZERO));
    let score = if standing.out { "out".into() } else { standing.score.to_string() };
    let change =
        if standing.change == 0 { String::new() } else { format!("{:+}", standing.change).replace('-', "−") };
    let right = cell.width() - ASIDE.width(&change).max(22.0) - 6.0;
    svg.text(at(right, 15.0), &score, TextStyle { size: 22.0, ..STRONG }.anchored(Anchor::End));
    svg.text(at(cell.width(), 16.0), &change, ASIDE.anchored(Anchor::End));

    let room = right - 40.0 - STRONG.width(&score) - 16.0;
    let name = STRONG.fitted(&standing.faction.name(&scene.names), room);
    svg.text(at(40.0, 15.0), &name, STRONG);
    let used = STRONG.width(&name) + 10.0;
    if room - used > 50.0 {
        svg.text(at(40.0 + used, 16.0), &ASIDE.fitted(&standing.army, room - used), ASIDE);
    }
    let bar = |share: f64| Path::boxes([Rect::from_origin_size(at(40.0, 30.0), ((cell.width() - 40.0) * share, 7.0))]);
    svg.fill(&bar(1.0), RULING);
    svg.shape(&bar(standing.score.max(0) as f64 / best as f64), style.colour, Pen::new(FAINT_INK, 0.8));
}

fn clash(svg: &mut Svg, cell: Rect, scene: &Scene, Clash { battle, to_play }: &Clash) {
    let (at, room) = (|x, y| cell.origin() + (x, y), cell.width() - 44.0);
    Token::Battle { to_play: *to_play }.draw(svg, at(18.0, 24.0));
    let strong = TextStyle { size: 18.0, ..STRONG };
    let place =
        battle.at.map_or_else(|| format!("Battle {}", battle.id.name(&scene.names)), |at| scene.names.map.title(at));
    let status = ASIDE.fitted(&battle.status, room * 0.55);
    let place = strong.fitted(&place, room - ASIDE.width(&status) - 12.0);
    svg.text(at(44.0, 13.0), &place, strong);
    svg.text(at(56.0 + strong.width(&place), 13.5), &status, ASIDE);
    let side = |rival: &Rival| {
        if rival.factions.is_empty() { "the garrison".into() } else { rival.factions.name(&scene.names) }
    };
    let by_name = battle.rivals.iter().map(side).join(" v ");
    let sides = if PLAIN.width(&by_name) <= room { by_name } else { PLAIN.fitted(&battle.sides, room) };
    svg.text(at(44.0, 35.0), &sides, PLAIN);
}

fn draw_legend(svg: &mut Svg, top: &mut f64, drawing: &Drawing) {
    let (entries, style, line) = (legend::entries(drawing), TextStyle { size: 17.0, ..PLAIN }, SIGN.height + 8.0);
    if entries.is_empty() {
        return;
    }
    rule(svg, top, "Legend");
    let mut left = MARGIN;
    for (sign, name) in entries {
        let width = SIGN.width + 6.0 + style.width(&name);
        if left + width > WIDTH - MARGIN {
            (left, *top) = (MARGIN, *top + line);
        }
        sign.draw(svg, Point::new(left + SIGN.width / 2.0, *top + line / 2.0));
        svg.text(Point::new(left + SIGN.width + 6.0, *top + line / 2.0), &name, style);
        left += width + 22.0;
    }
    *top += line;
}
