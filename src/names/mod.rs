//! Factions and their pieces: ids, and how they are written and read.

mod colour;
mod ids;
mod naming;
mod palette;
mod scope;
mod teams;

pub use colour::Colour;
pub use ids::{Id, ids_read_by};
pub use naming::{faction_error, free_tag, name_clash};
pub use palette::free_colour;
pub use teams::Team;

use crate::{
    map::{Map, SectionId},
    text::{could_be, fold, quoted, slug, suggest_among},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const MOST_FACTIONS: usize = 64;

/// A faction's place in the setup file. It is saved as its slug: see [`Names::scope`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactionId(u8);

impl FactionId {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn piece(self, number: u16) -> PieceId {
        PieceId { faction: self, number }
    }
}

/// A banner or an army. Pieces sort by faction, then number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId {
    pub faction: FactionId,
    pub number: u16,
}

/// Who an order is for, or who fights on one side of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Faction(FactionId),
    Piece(PieceId),
}

impl Subject {
    pub fn faction(self) -> FactionId {
        match self {
            Self::Faction(faction) | Self::Piece(PieceId { faction, .. }) => faction,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    pub id: String,
    pub name: String,
    /// One or two letters that stand for the faction where there is no room or no colour.
    pub tag: String,
    /// Its own choice. [`Names::colours`] gives the others one each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    /// The name of its team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
}

impl Faction {
    pub fn new(name: String, tag: String) -> Self {
        Self { id: slug(&name), name, tag, colour: None, team: None }
    }
}

/// All that is needed to turn ids into text and back.
#[derive(Debug, Clone)]
pub struct Names {
    pub map: Arc<Map>,
    pub factions: Arc<Vec<Faction>>,
}

impl Names {
    /// Names for a set-up that has no factions yet.
    pub fn of_map(map: Map) -> Self {
        Self { map: Arc::new(map), factions: Arc::default() }
    }

    pub fn faction_ids(&self) -> impl ExactSizeIterator<Item = FactionId> + Clone + use<> {
        (0..self.factions.len() as u8).map(FactionId)
    }

    pub fn faction(&self, faction: FactionId) -> &Faction {
        &self.factions[faction.index()]
    }

    /// The faction with exactly this id.
    pub fn faction_with_id(&self, id: &str) -> Option<FactionId> {
        self.faction_ids().find(|&faction| self.faction(faction).id == id)
    }

    /// The faction or else the piece with exactly this id.
    pub fn subject_with_id(&self, id: &str) -> Option<Subject> {
        self.faction_with_id(id).map(Subject::Faction).or_else(|| self.piece_with_id(id).map(Subject::Piece))
    }

    pub(crate) fn piece_with_id(&self, id: &str) -> Option<PieceId> {
        let (faction, number) = id.rsplit_once('-')?;
        Some(self.faction_with_id(faction)?.piece(number.parse().ok()?))
    }

    /// `dark-host-2`, as scripts write it.
    pub fn piece_id(&self, piece: PieceId) -> String {
        [&self.faction(piece.faction).id, "-", &piece.number.to_string()].concat()
    }

    /// What `typed` may mean: the faction of that name, else of that tag, else those whose names start so.
    pub fn faction_candidates(&self, typed: &str) -> Vec<FactionId> {
        let typed = fold(typed);
        let tests: [&dyn Fn(&Faction) -> bool; 3] =
            [&|faction| fold(&faction.id) == typed, &|faction| faction.tag.eq_ignore_ascii_case(&typed), &|faction| {
                !typed.is_empty() && fold(&faction.id).starts_with(&typed)
            }];
        let passing = |test: &dyn Fn(&Faction) -> bool| -> Vec<FactionId> {
            self.faction_ids().filter(|&id| test(self.faction(id))).collect()
        };
        tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// What `typed` may mean as a piece: `Red 1`, `red-1`, `R1`, `Red banner #1`.
    pub fn piece_candidates(&self, typed: &str) -> Vec<PieceId> {
        let Some((faction, number)) = split_number(typed) else { return Vec::new() };
        let faction = fold(faction);
        let without_noun = ["banner", "army"].iter().filter_map(|noun| faction.strip_suffix(noun));
        let mut readings =
            std::iter::once(faction.as_str()).chain(without_noun).map(|text| self.faction_candidates(text));
        readings.find(|found| !found.is_empty()).into_iter().flatten().map(|faction| faction.piece(number)).collect()
    }

    /// The one faction that `typed` means, or why there is none.
    pub fn find_faction(&self, typed: &str) -> Result<FactionId, String> {
        match self.faction_candidates(typed)[..] {
            [faction] => Ok(faction),
            [] => Err(self.unknown_faction(typed)),
            ref several => Err(could_be(typed, several.iter().map(|faction| faction.name(self)))),
        }
    }

    pub fn unknown_faction(&self, typed: &str) -> String {
        let names: Vec<&str> = self.factions.iter().map(|faction| faction.name.as_str()).collect();
        format!("no faction {}{}", quoted(typed), suggest_among(typed, &names))
    }
}

/// "Red 12" as ("Red ", 12).
pub(crate) fn split_number(text: &str) -> Option<(&str, u16)> {
    let head = text.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((head, text[head.len()..].parse().ok()?))
}

/// How a thing is called in a sentence.
pub trait Named {
    fn name(&self, names: &Names) -> String;
}

impl Named for FactionId {
    fn name(&self, names: &Names) -> String {
        names.faction(*self).name.clone()
    }
}

impl Named for PieceId {
    fn name(&self, names: &Names) -> String {
        format!("{}{}", names.faction(self.faction).tag, self.number)
    }
}

impl Named for SectionId {
    fn name(&self, names: &Names) -> String {
        names.map[*self].id.clone()
    }
}

impl Named for Subject {
    fn name(&self, names: &Names) -> String {
        match self {
            Self::Faction(faction) => faction.name(names),
            Self::Piece(piece) => piece.name(names),
        }
    }
}

impl<T: Named> Named for [T] {
    fn name(&self, names: &Names) -> String {
        crate::text::and_list(self.iter().map(|item| item.name(names)))
    }
}

/// `format!` whose positional arguments are ids: `say!(names, "{} took {} on {face}", banner, section)`.
macro_rules! say {
    ($names:expr, $format:literal $(, $id:expr)* $(,)?) => {{
        use $crate::names::Named as _;
        format!($format $(, $id.name($names))*)
    }};
}
pub(crate) use say;
