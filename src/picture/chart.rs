//! The scores over the turns.

use super::{
    font::Face,
    heading,
    palette::{FAINT_INK, FactionStyle, FactionStyles, INK, RULING},
    svg::{Anchor, Path, Pen, Svg, TextStyle},
    token::Token,
};
use crate::{
    engine::Viewer,
    form::Refusal,
    history::Campaign,
    names::{FactionId, Named},
    sorting::Ordered,
};
use itertools::Itertools;
use kurbo::{Point, Size};

const WIDTH: f64 = 1100.0;
const LEFT: f64 = 76.0;
/// Where the lines end, and where their names begin.
const RIGHT: f64 = 780.0;
const NAMES: f64 = 830.0;
const TOP: f64 = heading::HEIGHT + 20.0;
const LEAST_HEIGHT: f64 = 440.0;
const NAME_HEIGHT: f64 = 28.0;
/// Of a longer campaign, only every so many turns are looked up.
const MOST_SAMPLES: u32 = 60;
/// A line of more samples has a dot only at its end.
const MOST_DOTS: usize = 20;
const AXIS: TextStyle = TextStyle::new(Face::Regular, 18.0).coloured(FAINT_INK);
const DASHES: [[f64; 2]; 3] = [[11.0, 8.0], [1.0, 8.0], [22.0, 9.0]];

/// The scores in faction order, when so many turns had ended.
struct Sample {
    turns: u32,
    scores: Vec<i64>,
}

/// Oldest first: the start, then the end of each turn, or the present for the turn in play.
fn samples(campaign: &Campaign, last: u32) -> Result<Vec<Sample>, Refusal> {
    let sample = |turns, campaign: &Campaign| {
        let factions = campaign.game().view(Viewer::Public).game.panes.factions;
        Sample { turns, scores: factions.iter().map(|faction| faction.score).collect() }
    };

    let first = campaign.first_turn().max(1).min(last + 1);
    let (mut samples, mut earlier) = (vec![sample(last, campaign)], None);
    let stride = (last + 1 - first).div_ceil(MOST_SAMPLES).max(1) as usize;
    for turn in (first..last + 1).step_by(stride).rev() {
        // Each is found from the one after it, so that no patch is taken back twice.
        let start = earlier.as_ref().unwrap_or(campaign).at_start_of(turn)?;
        samples.push(sample(turn - 1, &start));
        earlier = Some(start);
    }
    samples.reverse();
    Ok(samples)
}

/// 1, 2 or 5 times a power of ten, so that `span` has at most `most` steps.
fn round_step(span: i64, most: i64) -> i64 {
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    steps.into_iter().find(|step| span.div_euclid(*step) < most).unwrap_or(span)
}

/// Turns and scores as points of the picture.
struct Axes {
    turns: [u32; 2],
    top_score: i64,
    score_step: i64,
    height: f64,
}

impl Axes {
    fn around(samples: &[Sample], factions: usize) -> Self {
        let best = samples.iter().flat_map(|sample| &sample.scores).copied().max().unwrap_or(0).max(1);
        let score_step = round_step(best, 8);
        Self {
            turns: [samples[0].turns, samples[samples.len() - 1].turns],
            top_score: (best / score_step + 1) * score_step,
            score_step,
            height: LEAST_HEIGHT.max(factions as f64 * NAME_HEIGHT),
        }
    }

    fn at(&self, turns: u32, score: i64) -> Point {
        let [first, last] = self.turns;
        let along = if first == last { 1.0 } else { f64::from(turns - first) / f64::from(last - first) };
        Point::new(
            LEFT + (RIGHT - LEFT) * along,
            TOP + self.height * (1.0 - score.max(0) as f64 / self.top_score as f64),
        )
    }

    /// Level scores would hide each other, so they stand one a little above the next.
    fn point(&self, Sample { turns, scores }: &Sample, faction: FactionId) -> Option<Point> {
        let score = *scores.get(faction.index())?;
        let level = |scores: &[i64]| scores.iter().filter(|other| **other == score).count() as f64;
        let place = level(&scores[..faction.index()]) - (level(scores) - 1.0) / 2.0;
        Some(self.at(*turns, score) + (0.0, place * f64::min(4.5, 14.0 / level(scores))))
    }

    fn draw(&self, svg: &mut Svg, in_play: bool) {
        let ([first, last], bottom) = (self.turns, TOP + self.height);
        for score in (0..=self.top_score).step_by(self.score_step as usize) {
            let y = self.at(first, score).y;
            let pen = if score == 0 { Pen::new(INK, 1.5) } else { Pen::new(RULING, 1.0) };
            svg.stroke(&Path::open([[Point::new(LEFT, y), Point::new(RIGHT, y)]]), pen);
            svg.text(Point::new(LEFT - 14.0, y), &score.to_string(), AXIS.anchored(Anchor::End));
        }
        let step = round_step((last - first).into(), 13) as u32;
        let clear_of_ends = |turn: u32| step == 1 || (turn - first).min(last - turn) * 4 >= step * 3;
        for turn in
            (first..=last).filter(|&turn| [first, last].contains(&turn) || turn % step == 0 && clear_of_ends(turn))
        {
            let label = match turn {
                _ if turn == last && in_play => "now".into(),
                _ if turn == first => "start".into(),
                _ => turn.to_string(),
            };
            let x = self.at(turn, 0).x;
            svg.stroke(&Path::open([[Point::new(x, bottom), Point::new(x, bottom + 6.0)]]), Pen::new(INK, 1.5));
            svg.text(Point::new(x, bottom + 22.0), &label, AXIS.anchored(Anchor::Middle));
        }
        let caption = TextStyle { face: Face::Italic, ..AXIS }.anchored(Anchor::Middle);
        svg.text(Point::new((LEFT + RIGHT) / 2.0, bottom + 50.0), "at the end of each turn", caption);
    }
}

/// Each faction's score up to the end of `turn`, as SVG that is safe to embed in HTML.
pub fn chart_svg(campaign: &Campaign, turn: u32) -> Result<String, Refusal> {
    let campaign = &campaign.at_end_of(turn)?;
    let (samples, view) = (samples(campaign, turn)?, campaign.game().view(Viewer::Public));
    let in_play = view.turn == turn && view.winners.is_none();
    let (names, styles) = (&view.names, FactionStyles::of(&view.names));
    let axes = Axes::around(&samples, names.factions.len());
    let subtitle =
        format!("{} · {}", view.panes.look.score, view.verdict().unwrap_or_else(|| format!("up to turn {turn}")));
    let mut svg = Svg::new("chart".into());
    heading::draw(&mut svg, 24.0..WIDTH - 24.0, &campaign.name, &subtitle);
    axes.draw(&mut svg, in_play);

    let score = |faction: FactionId| view.panes.factions[faction.index()].score;
    let ranked = names.faction_ids().ordered_by_key(|&faction| -score(faction)).collect_vec();
    let wanted = ranked.iter().map(|&faction| axes.at(turn, score(faction)).y);
    let heights = spread(wanted.collect(), TOP + axes.height);
    for (&faction, y) in ranked.iter().zip(heights).rev() {
        let style = &styles[faction];
        plot(&mut svg, samples.iter().filter_map(|sample| axes.point(sample, faction)).collect(), style, y);
        Token::Shield(style.clone()).draw(&mut svg, Point::new(NAMES + 12.0, y));
        let figure = if view.panes.factions[faction.index()].out { "out".into() } else { score(faction).to_string() };
        let (plain, strong) =
            (TextStyle::new(Face::Regular, 19.0), TextStyle::new(Face::Bold, 19.0).anchored(Anchor::End));
        let room = WIDTH - NAMES - 66.0 - strong.width(&figure);
        svg.text(Point::new(NAMES + 30.0, y), &plain.fitted(&faction.name(names), room), plain);
        svg.text(Point::new(WIDTH - 24.0, y), &figure, strong);
    }
    Ok(svg.finish(Size::new(WIDTH, TOP + axes.height + 76.0), &format!("Chart: {}, {subtitle}", campaign.name)))
}

/// One faction's scores, with a thread from the last to its name at `height`.
fn plot(svg: &mut Svg, line: Vec<Point>, style: &FactionStyle, height: f64) {
    let Some(&end) = line.last() else { return };
    let pens = [Pen::new(INK, 5.0), Pen::new(style.colour, 3.6)].map(|pen| match style.hatching {
        Some(slant) => {
            let [dash, gap] = DASHES[(slant / 45) as usize % DASHES.len()];
            pen.dashed(dash, gap)
        }
        None => pen,
    });
    svg.stroke(&Path::open([[end, Point::new(NAMES, height)]]), Pen::new(FAINT_INK, 1.0));
    svg.strokes(&Path::open([line.iter().copied()]), &pens);
    let marked = if line.len() > MOST_DOTS { vec![end] } else { line };
    svg.strokes(&Path::dots(marked), &[Pen::new(INK, 10.5), Pen::new(style.colour, 8.5)]);
}

/// Moves rising heights apart until each has room for a name, with none below `bottom`.
fn spread(mut heights: Vec<f64>, bottom: f64) -> Vec<f64> {
    for index in 1..heights.len() {
        heights[index] = heights[index].max(heights[index - 1] + NAME_HEIGHT);
    }
    let mut floor = bottom;
    for height in heights.iter_mut().rev() {
        *height = height.min(floor);
        floor = *height - NAME_HEIGHT;
    }
    heights
}
