//! From a clean line to its clauses. Nothing here knows a rule set: names come from the [`Gazetteer`], and verbs from
//! the [`Scene`].
//!
//! `tokens` cuts a line up, and [`Words`] says what could be read at each token. The `parser` tries a clause there,
//! and `intent` judges from its `signs` whether it is an order or talk. The parts make a [`Parsed`] line, which
//! `doubts` refuses unless all of it is plain.
//!
//! Small numbers of words, as in `signs.words < 5`, are rules of thumb. `tests/cases/readings/` pins what they decide.

mod arguments;
mod breaks;
mod clause;
mod dictionary;
mod doubts;
mod gazetteer;
mod headings;
mod intent;
mod lexicon;
mod line;
mod names;
mod parser;
mod pieces;
mod scene;
mod signs;
mod subject;
mod survey;
mod tokens;
mod who;
mod words;

pub use clause::{Arg, Clause, Deed, MOST_ARGS, Mark};
pub use dictionary::key_of;
pub use doubts::Errand;
pub use gazetteer::Gazetteer;
pub use lexicon::{REINFORCE, Role};
pub use line::{Expecting, Parsed, Part, Talk};
pub use names::Match;
pub use pieces::HIGHEST_USUAL;
pub use scene::{Scene, Verb, question_name};
pub use survey::verbs_of;
pub use tokens::Kind;
pub use who::{Numbered, Style, Which};
pub use words::Words;
