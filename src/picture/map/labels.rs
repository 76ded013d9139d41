//! Each section's id, name and contents. A label stays inside its own region, so no two can collide.

use super::Underlay;
use crate::{
    map::SectionId,
    names::{Colour, Named},
    picture::{
        font::Face,
        icons::Icon,
        palette::WHITE,
        regions::{Interior, Regions},
        scene::Scene,
        svg::{Svg, TextStyle},
        token::{Row, Token},
    },
};
use itertools::{Itertools, iproduct};
use kurbo::{Point, Rect};

const ID: TextStyle = TextStyle::new(Face::Bold, 18.0);
const NAME: TextStyle = TextStyle::new(Face::Regular, 17.0);
/// From a label to its region's edge. It also allows for a viewer's own, wider font.
const CLEARANCE: f64 = 5.0;
const SCALES: [f64; 7] = [1.3, 1.15, 1.0, 0.92, 0.84, 0.76, 0.68];
/// Labels grow with the regions once these are farther apart than this.
const ROOMY_STEP: f64 = 170.0;
/// The widths that a name is cut to, and the scales of a label that has no room for one.
const CUT_WIDTHS: [f64; 5] = [170.0, 140.0, 110.0, 80.0, 55.0];
const LAST_RESORTS: [f64; 4] = [0.6, 0.5, 0.4, 0.3];
const MOST_LINES: usize = 3;

/// On the club's picture, whose own lettering comes first.
const SMALL_ID: TextStyle = TextStyle { halo: Some(WHITE), ..TextStyle::new(Face::Bold, 14.0) };
const SCALES_ON_PICTURE: [f64; 5] = [1.0, 0.88, 0.76, 0.64, 0.5];
/// What a label gives up, in pixels of hidden ink: for each pixel from its region's centre, and by the square of
/// the share of its size that it loses.
const COST_OF_DISTANCE: f64 = 0.25;
const COST_OF_SHRINKING: f64 = 4000.0;
/// The places that it tries, across and down.
const TRIES: u32 = 24;

pub struct Label {
    scale: f64,
    rows: Vec<(Row, Rect)>,
}

impl Label {
    /// The largest that fits. A name is wrapped before it is shrunk, and cut short only when that is not enough.
    pub fn of(scene: &Scene, regions: &Regions, at: SectionId) -> Self {
        let room = &regions.each[at].interior;
        let scales = SCALES.into_iter().filter(|&scale| scale <= (regions.step / ROOMY_STEP).max(1.0));
        let (head, forces) = (head(scene, at, Some(ID)), forces(scene, at));
        let dots = dots(scene, at);
        let rows = |lines: Vec<String>| {
            let name = lines.into_iter().map(|line| Row::new([Token::Text(line, NAME)])).collect();
            [in_rows(&head, 4), name, in_rows(&forces, 3), in_rows(dots.as_slice(), 1)].concat()
        };
        let name = scene.names.map[at].name.as_deref().unwrap_or_default();
        let whole = (1..=MOST_LINES + 1).map(|lines| wrapped(name, lines)).dedup().map(rows).collect_vec();
        let cut = |width| Self::within(room, &rows(cut_short(name, width)), SCALES[SCALES.len() - 1]);
        let nameless = |scale| Self::within(room, &rows(Vec::new()), scale);
        iproduct!(scales.clone(), &whole)
            .find_map(|(scale, rows)| Self::within(room, rows, scale))
            .or_else(|| CUT_WIDTHS.into_iter().find_map(cut))
            .or_else(|| scales.chain(LAST_RESORTS).find_map(nameless))
            .unwrap_or_else(|| Self::at(room.centre, &rows(Vec::new()), LAST_RESORTS[LAST_RESORTS.len() - 1]))
    }

    /// Without a name, and where it hides least of the picture's lettering.
    pub fn on_picture(scene: &Scene, regions: &Regions, at: SectionId, underlay: &Underlay) -> Self {
        let room = &regions.each[at].interior;
        let has_id = scene.names.map.picture_has_ids && scene.names.map[at].outline.is_some();
        let (head, forces) = (head(scene, at, (!has_id).then_some(SMALL_ID)), forces(scene, at));
        let dots = in_rows(dots(scene, at).as_slice(), 1);
        let stacked = [in_rows(&head, 4), in_rows(&forces, 3), dots.clone()].concat();
        let level = [in_rows(&[head, forces].concat(), 5), dots].concat();
        let mut best = (f64::MAX, Self::at(room.centre, &stacked, SCALES_ON_PICTURE[SCALES_ON_PICTURE.len() - 1]));
        for (scale, rows) in iproduct!(SCALES_ON_PICTURE, [&stacked, &level]) {
            let shrinking = (1.0 - scale).powi(2) * COST_OF_SHRINKING;
            if shrinking >= best.0 || rows.is_empty() {
                break;
            }
            let areas = areas(rows, scale).collect_vec();
            for (x, y) in iproduct!(1..TRIES, 1..TRIES) {
                let [x, y] = [x, y].map(|part| f64::from(part) / f64::from(TRIES));
                let centre = room.bounds.origin() + (x * room.bounds.width(), y * room.bounds.height());
                let placed = || areas.iter().map(|area| area.inflate(CLEARANCE, CLEARANCE) + centre.to_vec2());
                let hidden: f64 = placed().map(|area| underlay.hidden_by(area)).sum();
                let cost = shrinking + centre.distance(room.centre) * COST_OF_DISTANCE + hidden;
                if cost < best.0 && placed().all(|area| room.holds(area)) {
                    best = (cost, Self::at(centre, rows, scale));
                }
            }
        }
        best.1
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.rows.iter().map(|(_, area)| *area)
    }

    /// A halo is slow to draw, so text gets one only where a point of `lines` is behind it.
    pub fn draw<'a>(&self, svg: &mut Svg, ground: Colour, lines: impl Iterator<Item = &'a Point> + Clone) {
        let Some((_, first)) = self.rows.first() else { return };
        svg.placed(first.center(), self.scale, |svg| {
            for (row, area) in &self.rows {
                let halo = lines.clone().any(|&at| area.inflate(CLEARANCE, CLEARANCE).contains(at)).then_some(ground);
                row.draw(svg, ((area.center() - first.center()) / self.scale).to_point(), halo);
            }
        });
    }

    fn at(centre: Point, rows: &[Row], scale: f64) -> Self {
        let areas = areas(rows, scale).map(|area| area + centre.to_vec2());
        Self { scale, rows: rows.iter().cloned().zip(areas).collect() }
    }

    /// As near the middle of the room as the rows fit.
    fn within(room: &Interior, rows: &[Row], scale: f64) -> Option<Self> {
        let areas = areas(rows, scale).map(|area| area.inflate(CLEARANCE, CLEARANCE)).collect_vec();
        let place = |shift: i32| {
            let y = room.centre.y + f64::from(shift) * 4.0;
            let (mut least, mut most) = (f64::MIN, f64::MAX);
            for area in &areas {
                let stretch = room.across(y + area.y0 + 2.0, y + area.y1 - 2.0);
                least = least.max(stretch.start - area.x0);
                most = most.min(stretch.end - area.x1);
            }
            (least <= most).then(|| Point::new(room.centre.x.clamp(least, most), y))
        };
        let centre = (0..10).flat_map(|shift| [shift, -shift]).find_map(place)?;
        Some(Self::at(centre, rows, scale))
    }
}

fn in_rows(tokens: &[Token], most: usize) -> Vec<Row> {
    tokens.chunks(most).map(|row| Row::new(row.to_vec())).collect()
}

fn dots(scene: &Scene, at: SectionId) -> Option<Token> {
    Some(scene.contents[at].marks.dots).filter(|dots| *dots > 0).map(Token::Dots)
}

/// The rows one below the other, around 0, 0.
fn areas(rows: &[Row], scale: f64) -> impl Iterator<Item = Rect> {
    let height: f64 = rows.iter().map(|row| row.size.height).sum();
    rows.iter().scan(-height / 2.0, move |top, row| {
        *top += row.size.height;
        Some(Rect::from_center_size((0.0, *top - row.size.height / 2.0), row.size).scale_from_origin(scale))
    })
}

/// In at most this many lines, as even as its words allow.
fn wrapped(name: &str, lines: usize) -> Vec<String> {
    let columns = textwrap::core::display_width(name);
    let wrap = |width| textwrap::wrap(name, textwrap::Options::new(width).break_words(false));
    let fitting = (columns.div_ceil(lines)..=columns).map(wrap).find(|wrapped| wrapped.len() <= lines);
    fitting.into_iter().flatten().filter(|line| !line.is_empty()).map(String::from).collect()
}

/// As much as fits into a few lines of this width.
fn cut_short(name: &str, width: f64) -> Vec<String> {
    let columns = textwrap::core::display_width(name) as f64 * width / NAME.width(name).max(1.0);
    let mut lines = textwrap::wrap(name, (columns as usize).max(2)).into_iter().map(String::from).collect_vec();
    let most = if width > 100.0 { MOST_LINES } else { 1 };
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines
}

/// Who holds the section, its id, and what is built there.
fn head(scene: &Scene, at: SectionId, id: Option<TextStyle>) -> Vec<Token> {
    let (content, style) = (&scene.contents[at], |faction| scene.styles[faction].clone());
    let marks = &content.marks;
    let shield = if scene.gains.sections.contains(&at) { Token::NewShield } else { Token::Shield };
    // A pin says whose it is already.
    let arms = content.owner.filter(|_| marks.pins.is_empty()).map(style).map(shield);
    let tokens = [
        arms,
        id.map(|style| Token::Text(scene.names.map[at].id.clone(), style)),
        marks.seat.map(|faction| Token::Seat(style(faction), scene.look.scenery)),
        marks.razed.then_some(Token::Icon(Icon::Flame)),
        (marks.worth > 0).then(|| Token::Worth(marks.worth.to_string())),
    ];
    tokens.into_iter().flatten().chain(marks.sites.iter().map(|site| Token::Icon(Icon::Site(site.symbol)))).collect()
}

/// Who stands there, with any battle between the first and the rest.
fn forces(scene: &Scene, at: SectionId) -> Vec<Token> {
    let (content, style) = (&scene.contents[at], |faction| scene.styles[faction].clone());
    let pieces = content.pieces.iter().map(|piece| Token::Piece(style(piece.faction), piece.name(&scene.names)));
    let pins =
        content.marks.pins.iter().map(|pin| Token::Pin { style: style(*pin), new: content.new_pins.contains(pin) });
    let troops = content.owner.zip(content.marks.troops).filter(|(_, troops)| *troops > 0);
    let troops = troops.map(|(owner, troops)| Token::Troops(style(owner), troops.to_string()));
    let mut tokens = pieces.chain(pins).chain(troops).collect_vec();
    let here = scene.clashes.iter().filter(|clash| clash.battle.at == Some(at)).map(|clash| clash.to_play);
    // A battle can be for several sections, and each of them has both sides' pins.
    if let Some(to_play) = here.chain((content.marks.pins.len() > 1).then_some(true)).max() {
        tokens.insert(tokens.len().min(1), Token::Battle { to_play });
    }
    tokens.extend(content.marks.fortified.then_some(Token::Icon(Icon::Stakes)));
    tokens
}
