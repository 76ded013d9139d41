//! What one field of a form holds.

use super::{Term, Terms};
use crate::{
    map::SectionId,
    names::{FactionId, Named, Names, PieceId, Subject},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Term(&'static Term),
    Section(SectionId),
    Faction(FactionId),
    Piece(PieceId),
    Amount(i64),
    Text(String),
    /// An optional field left empty; it ends a path or a list.
    Skip,
}

impl Value {
    /// `Red 1` for a piece, as a general would write it.
    pub fn long_name(&self, names: &Names) -> String {
        match self {
            Self::Piece(piece) => format!("{} {}", piece.faction.name(names), piece.number),
            other => other.name(names),
        }
    }

    /// As scripts and saves write it.
    pub fn id(&self, names: &Names) -> String {
        match self {
            Self::Faction(faction) => names.faction(*faction).id.clone(),
            Self::Piece(piece) => names.piece_id(*piece),
            Self::Section(section) => section.name(names),
            other => other.name(names),
        }
    }
}

impl Named for Value {
    fn name(&self, names: &Names) -> String {
        match self {
            Self::Term(term) => term.id.into(),
            Self::Section(section) => names.map.title(*section),
            Self::Faction(faction) => faction.name(names),
            Self::Piece(piece) => piece.name(names),
            Self::Amount(amount) => amount.to_string(),
            Self::Text(text) => text.clone(),
            Self::Skip => "-".into(),
        }
    }
}

/// Everything that a choice's words could name, legal or not. Reading within the whole domain
/// lets a refusal say why a real thing is not allowed.
#[derive(Debug, Clone, Copy)]
pub enum Domain {
    Terms(&'static [Term]),
    Sections,
    Factions,
    Pieces,
    Subjects,
    /// The options themselves, which are names.
    Names,
}

/// A type that a choice can offer.
pub trait Pick: Sized {
    const DOMAIN: Domain;

    fn value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

impl<T: Terms> Pick for T {
    const DOMAIN: Domain = Domain::Terms(T::TERMS);

    fn value(&self) -> Value {
        Value::Term(self.term())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Term(term) = value { T::from_id(term.id) } else { None }
    }
}

macro_rules! pick {
    ($($kind:ty: $variant:ident in $domain:ident),+) => {$(
        impl Pick for $kind {
            const DOMAIN: Domain = Domain::$domain;

            fn value(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner.to_owned()) } else { None }
            }
        }
    )+};
}
pick!(SectionId: Section in Sections, FactionId: Faction in Factions, PieceId: Piece in Pieces, String: Text in Names);

/// For terms that are listed only at run time.
impl Pick for &'static Term {
    const DOMAIN: Domain = Domain::Names;

    fn value(&self) -> Value {
        Value::Term(self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Term(term) = value { Some(term) } else { None }
    }
}

impl Pick for Subject {
    const DOMAIN: Domain = Domain::Subjects;

    fn value(&self) -> Value {
        match self {
            Self::Faction(faction) => faction.value(),
            Self::Piece(piece) => piece.value(),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        Pick::from_value(value).map(Self::Piece).or_else(|| Pick::from_value(value).map(Self::Faction))
    }
}

/// A closed list of options: an enum of terms, or two such lists joined.
pub trait Listed: Pick {
    fn all() -> Vec<Self>;
}

impl<T: Terms> Listed for T {
    fn all() -> Vec<Self> {
        T::ALL.to_vec()
    }
}
