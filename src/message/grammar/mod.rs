//! From a clean line to its clauses. Nothing here knows a rule set: names and verbs come from the [`Scene`].

mod breaks;
mod clause;
mod dictionary;
mod doubts;
mod lexicon;
mod line;
mod parser;
mod scene;
mod subject;
mod talk;
mod tokens;
mod words;

pub use clause::{Arg, Clause, Deed, MOST_ARGS, Mark};
pub use dictionary::key_of;
pub use lexicon::Role;
pub use line::{Expecting, Parsed, Part, Talk};
pub use scene::{Gazetteer, Scene, Verb, question_name, verbs_of};
pub use subject::{Numbered, Style, Which};
pub use tokens::Kind;
pub use words::{Match, Words};
