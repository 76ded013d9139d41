//! What each word of a line stands for. Names come from the campaign, verbs from its open forms, and the small words
//! from the `lexicon`. Nothing here knows a rule set.

mod dates;
mod dictionary;
mod gazetteer;
mod guesses;
mod lexicon;
mod numbers;
mod scene;
mod tagger;
mod tokens;

pub use gazetteer::Gazetteer;
pub use lexicon::{ORDINALS, RESULTS, Role, is_among};
pub use numbers::{claim_tags, settle};
pub use scene::{Scene, Verb, question_name, travels};
pub use tagger::tag;
pub use tokens::faction_sign;

use crate::{map::SectionId, names::FactionId, text::quoted};
use Role::*;

/// A word, or the few words of one name or idiom.
#[derive(Debug, Clone, Default)]
pub struct Word {
    pub role: Role,
    /// As it was written.
    pub text: String,
    /// Without case, accents and spacing.
    pub key: String,
    /// No space stands before it.
    pub glued: bool,
    pub faction: Option<FactionId>,
    pub number: Option<i64>,
    /// The sections that it may name.
    pub places: Vec<SectionId>,
    pub verb: Option<Verb>,
    /// It is only the start of a name, a word of one, or misspelt.
    pub guessed: bool,
    /// The role of the word that governs it, such as `To` or `From`.
    pub mark: Option<Role>,
}

impl Word {
    pub fn of(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

    pub fn is(&self, roles: &[Role]) -> bool {
        roles.contains(&self.role)
    }

    pub fn is_marked(&self, marks: &[Role]) -> bool {
        self.mark.is_some_and(|mark| marks.contains(&mark))
    }

    pub fn is_punctuation(&self) -> bool {
        self.is(&[Comma, Colon, Dash, Open, Close, Stop, Query])
    }

    /// Whether it says who is ordered.
    pub fn is_subject(&self) -> bool {
        self.is(&[Piece, All, Both, Rest, Other, Capital])
    }

    /// Whether it is a section or an amount.
    pub fn is_value(&self) -> bool {
        self.is(&[Place, Number])
    }

    /// Whether it is a number that can be no section.
    pub fn is_amount(&self) -> bool {
        self.role == Number && self.places.is_empty() && !self.is_marked(&[To, From, At])
    }

    /// Whether it says what is ordered.
    pub fn is_predicate(&self) -> bool {
        self.is_value() || self.is(&[Role::Verb, Detail, Same])
    }

    /// Whether it is "everything", as an amount.
    pub fn is_all(&self) -> bool {
        self.role == Number && self.number.is_none()
    }

    /// Whether no order has a use for it.
    pub fn is_idle(&self) -> bool {
        self.is(&[Unknown, Date, Clock, Foreign, Seat])
    }

    pub fn spelling(&self) -> &str {
        self.verb.as_ref().map_or("", |verb| &verb.spelling)
    }

    pub fn travels(&self) -> bool {
        self.verb.as_ref().is_some_and(|verb| verb.travels)
    }

    /// Whether it is a verb that small talk seldom uses.
    pub fn is_telling_verb(&self) -> bool {
        self.verb.is_some() && !lexicon::EVERYDAY_VERBS.contains(&self.spelling())
    }

    /// Whether it is a verb such as "go" or "take", which small talk is full of.
    pub fn is_everyday_move(&self) -> bool {
        self.travels() && !self.is_telling_verb()
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn has_apostrophe(&self) -> bool {
        self.text.contains(['\'', '’'])
    }

    pub fn quoted(&self) -> String {
        quoted(&self.text)
    }
}

pub fn has(words: &[Word], roles: &[Role]) -> bool {
    words.iter().any(|word| word.is(roles))
}

/// The words as they were written.
pub fn text_of(words: &[Word]) -> String {
    let spaced = words.iter().flat_map(|word| [if word.glued { "" } else { " " }, &word.text]);
    spaced.collect::<String>().trim().into()
}
