//! What a trace changes in a map file, and what it leaves to be asked.

use super::draft::{Draft, Link, place};
use crate::{
    map::{Map, Outline, SectionId, geometry::point},
    trace::{DOUBTFUL, Seed, Traced},
};
use itertools::{Itertools, izip};
use kurbo::{BezPath, PathEl, Point, Shape};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A shape or a shared line has changed if it has grown or shrunk by so many times.
const CHANGED: f64 = 1.5;

type Pair = [SectionId; 2];

/// Two sections to look at.
#[derive(Clone, PartialEq)]
pub struct Question {
    pub between: Pair,
    pub at: Point,
    pub why: String,
}

pub fn pixel([x, y]: [u32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

pub fn shape(outline: &Outline) -> BezPath {
    let step = |(index, at)| if index == 0 { PathEl::MoveTo(at) } else { PathEl::LineTo(at) };
    outline.points().enumerate().map(step).chain([PathEl::ClosePath]).collect()
}

pub fn seeds(map: &Map) -> Vec<Seed> {
    let seed = |id, at: [f64; 2]| Seed { id, at: at.map(|part| part as u32) };
    let sections = map.ids().filter_map(|at| Some(seed(Some(map[at].id.clone()), map[at].at?)));
    sections.chain(map.sea.iter().map(|&at| seed(None, at))).collect()
}

/// Whether a point has no outline, or is in the wrong one.
pub fn is_behind(map: &Map) -> bool {
    map.ids().any(|section| match (&map[section].outline, map[section].at) {
        (Some(outline), Some(at)) => {
            let shape = shape(outline);
            !shape.contains(point(at)) || map.sea.iter().any(|&sea| shape.contains(point(sea)))
        }
        (None, Some(_)) => true,
        (_, None) => false,
    })
}

pub fn is_applied(map: &Map, traced: &Traced) -> bool {
    let outline = |id| map[map.by_id(id)?].outline.as_ref();
    traced.sections.iter().all(|region| outline(&region.id) == Some(&region.outline))
}

/// How long a line each two outlines share.
fn shared_lines<'a>(outlines: impl Iterator<Item = (SectionId, &'a Outline)>) -> BTreeMap<Pair, f64> {
    let (mut sides, mut shared) = (HashMap::new(), BTreeMap::new());
    for (section, outline) in outlines {
        for (&from, &to) in outline.0.iter().circular_tuple_windows() {
            if let Some(other) = sides.insert([from.min(to), from.max(to)], section) {
                let length = pixel(from.map(u32::from)).distance(pixel(to.map(u32::from)));
                *shared.entry([section.min(other), section.max(other)]).or_default() += length;
            }
        }
    }
    shared
}

fn has_changed(before: f64, now: f64) -> bool {
    before.max(now) > CHANGED * before.min(now)
}

fn borders(map: &Map) -> impl Iterator<Item = Pair> {
    map.ids().flat_map(move |from| map.neighbours(from).filter(move |&to| from < to).map(move |to| [from, to]))
}

/// `None` if the map has other sections by now.
fn sections(map: &Map, traced: &Traced) -> Option<Vec<SectionId>> {
    traced.sections.iter().map(|region| map.by_id(&region.id)).collect()
}

fn pair(sections: &[SectionId], between: [usize; 2]) -> Pair {
    let [one, other] = between.map(|index| sections[index]);
    [one.min(other), one.max(other)]
}

/// Gives the sections their outlines. A border follows the trace only where a section is new or the line between two
/// has changed, so what was typed stands.
pub fn apply(draft: &mut Draft, traced: &Traced) -> Result<(), String> {
    if draft.map.ids().len() == 0 {
        traced.sea.iter().for_each(|&at| draft.add_sea(pixel(at)));
    }
    for region in &traced.sections {
        if draft.map.by_id(&region.id).is_none() {
            draft.add(&region.id, "at", place(pixel(region.at)));
        }
    }
    *draft = draft.read_again()?;
    let map = draft.map.clone();
    let sections = sections(&map, traced).ok_or("the map has changed; trace it again")?;
    let is_settled = |[from, to]: Pair| map.settled.contains(&[from.min(to), from.max(to)]);
    let is_new = |at: SectionId| map[at].outline.is_none() && map.neighbours(at).all(|next| is_settled([at, next]));
    for (&section, region) in sections.iter().zip(&traced.sections) {
        let is_reshaped = |old| has_changed(shape(old).area().abs(), shape(&region.outline).area().abs());
        if map[section].edge != region.edge
            && (is_new(section) || map[section].outline.as_ref().is_some_and(is_reshaped))
        {
            draft.set(section, "edge", region.edge.then(|| true.into()));
        }
        draft.set(section, "outline", Some(region.outline.to_string().into()));
    }
    if !traced.hexes.is_empty() {
        for (&section, region, hex) in izip!(&sections, &traced.sections, &traced.hexes) {
            draft.set(section, "at", Some(place(pixel(region.at))));
            draft.set(section, "hex", Some(hex.0.map(i64::from).into_iter().collect()));
        }
        return Ok(());
    }

    let before = shared_lines(map.ids().filter_map(|at| Some((at, map[at].outline.as_ref()?))));
    let now = shared_lines(sections.iter().copied().zip(traced.sections.iter().map(|region| &region.outline)));
    let found: BTreeSet<Pair> = traced.borders().map(|between| pair(&sections, between)).collect();
    for &between in found.symmetric_difference(&borders(&map).collect()) {
        let length = |lines: &BTreeMap<Pair, f64>| lines.get(&between).copied().unwrap_or(0.0);
        let were_traced = between.iter().all(|&at| map[at].outline.is_some() && map[at].at.is_some());
        let follows = between.into_iter().any(is_new) || were_traced && has_changed(length(&before), length(&now));
        if follows && !is_settled(between) && Link::of(map.border(between[0], between[1])) < Link::River {
            draft.link(between, if found.contains(&between) { Link::Border } else { Link::Nothing });
        }
    }
    Ok(())
}

/// The doubtful borders, least sure first, and those on which the map and the trace differ. None is settled.
pub fn questions(map: &Map, traced: &Traced) -> Vec<Question> {
    let Some(sections) = sections(map, traced).filter(|_| traced.hexes.is_empty()) else { return Vec::new() };
    let (mut questions, mut meeting) = (Vec::new(), BTreeSet::new());
    for contact in &traced.contacts {
        let between = pair(&sections, contact.between);
        meeting.insert(between);
        let why = match (contact.border, map.border(between[0], between[1])) {
            _ if contact.sure < DOUBTFUL => contact.doubt.to_string(),
            (true, None) => "the picture shows one".into(),
            (false, Some(_)) => "the picture shows none".into(),
            _ => continue,
        };
        questions.push(Question { between, at: pixel(contact.at), why });
    }
    for between in borders(map).filter(|between| !meeting.contains(between)) {
        if let [Some(one), Some(other)] = between.map(|at| map[at].at.map(point)) {
            let why = "they do not meet in the picture".into();
            questions.push(Question { between, at: one.midpoint(other), why });
        }
    }
    questions.retain(|question| !map.settled.contains(&question.between));
    questions
}
