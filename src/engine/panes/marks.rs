//! What a drawn map shows, in words that every rule set shares.

use crate::{
    document::Table,
    engine::{Rules, Symbol, read_map},
    map::{Map, PerSection, SectionId},
    names::FactionId,
};
use std::borrow::Cow;

/// What stands in a section, besides pieces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Marks {
    /// The faction whose HQ or capital it is, whoever owns it.
    pub seat: Option<FactionId>,
    pub razed: bool,
    /// A piece has dug in here.
    pub fortified: bool,
    /// Buildings and special places.
    pub sites: Vec<Site>,
    /// Two contest the section, and the first defends it.
    pub pins: Vec<FactionId>,
    /// The owner's troops in points, where they are an amount and not pieces.
    pub troops: Option<u32>,
    /// The Victory Points printed on it.
    pub worth: u32,
    /// Its fortification dots.
    pub dots: u8,
    /// The neighbours that a bridge of the map no longer leads to. Every other bridge stands.
    pub fallen_bridges: Vec<SectionId>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub symbol: Symbol,
    /// As a legend has it: "Wizard's Tower".
    pub name: Cow<'static, str>,
}

/// The kind of place that a map shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scenery {
    Country,
    City,
    Space,
}

/// How a rule set's maps look, and what their legends call things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub scenery: Scenery,
    pub seat: &'static str,
    pub piece: &'static str,
    pub section: &'static str,
    pub score: &'static str,
    /// No pieces, pins or troops ever stand on it.
    pub is_only_land: bool,
}

impl Look {
    pub const PLAIN: Self = Self {
        scenery: Scenery::Country,
        seat: "Capital",
        piece: "Army",
        section: "Tile",
        score: "Score",
        is_only_land: false,
    };
}

impl Default for Look {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// What a rule set shows of a map on which no campaign is played.
pub trait MapStyle: Rules {
    const LOOK: Look = Look::PLAIN;

    fn marks(_: &Self::Features) -> Marks {
        Marks::default()
    }
}

/// A map file, with what is printed on it.
pub struct BareMap {
    pub map: Map,
    pub look: Look,
    pub marks: PerSection<Marks>,
}

impl BareMap {
    pub fn read<R: MapStyle>(file: &Table) -> Option<Self> {
        let (map, features) = read_map::<R>(file)?;
        let mut marks = PerSection::new(&map);
        features.iter().for_each(|(at, features)| marks[at] = R::marks(features));
        Some(Self { map, look: R::LOOK, marks })
    }
}
