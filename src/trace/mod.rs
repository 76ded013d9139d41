//! Finds the sections of a club's picture, and which of them border each other.
//!
//! `marks` says where there is ink, `basins` cuts the picture along it into many pieces, and `merge` joins those into
//! regions. `division` judges where they meet.

mod basins;
mod division;
mod file;
mod grid;
mod hexes;
mod marks;
mod merge;
mod outlines;
mod sheet;
mod survey;

pub use hexes::find_hexes;

use crate::{
    map::{Hex, Map, Outline, id_key},
    sorting::OrderBy,
};
use division::Division;
use image::RgbImage;
use sheet::Sheet;
use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

/// What is less sure than this is worth a look.
pub const DOUBTFUL: f32 = 0.6;
const MOST_FAULTS: usize = 20;

/// A pixel inside a section.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seed {
    /// `None` marks sea, a margin or anything else that is no section.
    pub id: Option<String>,
    pub at: [u32; 2],
}

#[derive(Debug, Clone, Default)]
pub struct Traced {
    /// In the order of their seeds, or else in reading order.
    pub sections: Vec<Region>,
    /// Every border, and every pair that nearly is one, least sure first.
    pub contacts: Vec<Contact>,
    /// The pixels that the next trace must be told are in no section.
    pub sea: Vec<[u32; 2]>,
    /// A pixel in each large area that no point marks, and that is taken for no section.
    pub left_out: Vec<[u32; 2]>,
    /// On a map of tiles, each section's. Those that touch border, and are not among the contacts.
    pub hexes: Vec<Hex>,
    /// By id, for a new map's file.
    pub names: BTreeMap<String, String>,
    /// About the points.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Region {
    pub id: String,
    /// A pixel well inside it.
    pub at: [u32; 2],
    pub outline: Outline,
    /// Whether it lies on the rim of the whole map.
    pub edge: bool,
    /// From 0 to 1, that it is one whole section.
    pub sure: f32,
}

/// Two sections that meet, or nearly do.
#[derive(Debug, Clone, Copy)]
pub struct Contact {
    /// Indices into [`Traced::sections`], the lower first.
    pub between: [usize; 2],
    /// Whether it is taken for a border.
    pub border: bool,
    /// From 0, a toss-up, to 1, that `border` is right.
    pub sure: f32,
    /// Why it is not surer.
    pub doubt: Doubt,
    /// A pixel in the middle of where they meet.
    pub at: [u32; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// They meet at little more than a corner.
    Short,
    /// Little of a line is drawn between them.
    Faint,
    /// A strip of something else lies between them.
    Apart,
}

/// Each names the points that it is about.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TraceFault {
    #[error("{}", .0.join("; "))]
    Points(Vec<String>),
    #[error("no sections can be made out; put a point in each")]
    NothingFound,
}

impl Traced {
    pub fn borders(&self) -> impl Iterator<Item = [usize; 2]> {
        self.contacts.iter().filter(|contact| contact.border).map(|contact| contact.between)
    }

    /// Least sure first.
    pub fn doubtful(&self) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(|contact| contact.sure < DOUBTFUL)
    }
}

/// Grows a region from each seed. Without any, it finds the regions by itself.
pub fn trace(picture: &RgbImage, seeds: &[Seed]) -> Result<Traced, TraceFault> {
    refuse(misplaced(picture, seeds))?;
    if picture.is_empty() {
        return Err(TraceFault::NothingFound);
    }
    let sheet = Sheet::of(picture);
    if seeds.is_empty() {
        return Division::of(&sheet, &[]).without_points();
    }
    let mut sorted = Vec::from_iter(seeds);
    sorted.order_by_key(|seed| seed.id.is_none());
    let mut faults = Vec::new();
    let mut by_cell = HashMap::new();
    sorted.retain(|&seed| {
        let earlier = by_cell.insert(sheet.cell(seed.at), seed);
        faults.extend(earlier.and_then(|earlier| in_one_region(earlier, seed)));
        earlier.is_none()
    });
    let mut division = Division::of(&sheet, &Vec::from_iter(sorted.iter().map(|seed| sheet.cell(seed.at))));
    let mut strays = BTreeMap::new();
    let mut warnings = Vec::new();
    for [one, other] in division.unparted(sorted.len()) {
        let (section, second) = (sorted[one], sorted[other]);
        // The sea's points come last. One that cuts a piece off a section has only missed the sea.
        if section.id.is_some() && second.id.is_none() && division.fit_in_one([one, other], sorted.len()) {
            warnings.push(format!("{second} is in one region with {section}, so it is left out"));
            strays.insert(other, one);
        } else {
            faults.extend(in_one_region(section, second));
        }
    }
    if faults.is_empty() {
        let host = |seed: &Seed| sorted.get(division.engulfing(sheet.cell(seed.at))?).filter(|host| host.id.is_some());
        faults
            .extend(sorted.iter().filter(|seed| seed.id.is_some()).filter_map(|seed| in_one_region(host(seed)?, seed)));
    }
    refuse(faults)?;
    if !strays.is_empty() {
        strays.keys().rev().for_each(|&stray| _ = sorted.remove(stray));
        division = division.joining(&strays);
    }
    Ok(Traced { warnings, ..division.with_points(&sorted) })
}

/// The sections of a typed map, in its order. `seeds` have their ids: all, or on a map of hexes a few.
pub fn trace_typed(picture: &RgbImage, seeds: &[Seed], map: &Map) -> Result<Traced, TraceFault> {
    if map.ids().all(|at| map[at].hex.is_some()) {
        return hexes::fit_hexes(picture, seeds, map);
    }
    let section = |seed: &Seed| map.by_id(seed.id.as_ref()?);
    let mut seeds = seeds.to_vec();
    seeds.order_by_key(section);
    let lacking = map.ids().filter(|&at| seeds.binary_search_by_key(&Some(at), section).is_err());
    refuse(lacking.map(|at| format!("section {} has no point", map.title(at))).collect())?;
    trace(picture, &seeds)
}

fn refuse(mut faults: Vec<String>) -> Result<(), TraceFault> {
    if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS - 1..).count();
        faults.push(format!("and {more} more"));
    }
    if faults.is_empty() { Ok(()) } else { Err(TraceFault::Points(faults)) }
}

/// The points that are outside the picture, or repeat an id.
fn misplaced(picture: &RgbImage, seeds: &[Seed]) -> Vec<String> {
    let (width, height) = picture.dimensions();
    let (mut faults, mut by_id) = (Vec::new(), HashMap::new());
    for seed in seeds {
        if seed.at[0] >= width || seed.at[1] >= height {
            faults.push(format!("{seed} is outside the picture, which is {width} by {height} pixels"));
        }
        if let Some(earlier) = seed.id.as_ref().and_then(|id| by_id.insert(id_key(id), seed)) {
            faults.push(format!("{earlier} and {seed} have the same id; give each section one point"));
        }
    }
    faults
}

/// A sea may have many points.
fn in_one_region(one: &Seed, other: &Seed) -> Option<String> {
    (one.id.is_some() || other.id.is_some())
        .then(|| format!("{one} and {other} are in one region, with no line between them; move or remove one"))
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "point {} at {},{}", self.id.as_deref().unwrap_or("-"), self.at[0], self.at[1])
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Short => "they meet at little more than a corner",
            Self::Faint => "the line between them is faint",
            Self::Apart => "a narrow strip lies between them",
        })
    }
}
