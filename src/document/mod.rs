//! Reads TOML that people write, and finds all of a file's mistakes in one pass.
//!
//! Serde stops at the first mistake. Here an accessor notes the mistake and returns `None`, and
//! the reader goes on.
//!
//! ```
//! use wartable::document::Source;
//! let file = Source::new("club.toml", "nmae = 'Vale'\nturn = 'one'");
//! let faults = file.read(|table| table.get("turn")?.number(1..=9_u32)).unwrap_err();
//! assert_eq!(faults.messages().count(), 2);
//! ```

mod json;
mod layout;
mod node;
mod problems;
mod rewrite;
pub mod styled;
mod table;

pub use json::{Fault, from_json};
pub use layout::{inline, write_table};
pub use node::Node;
pub use problems::{Diagnosis, Diagnostics};
pub use rewrite::Rewrite;
pub use table::Table;

use toml::de::DeTable;

/// Words, numbers, marks and gaps in one file. The parser needs some 100 bytes for each, and 10,000 sections need
/// about half as many.
const MOST_TOKENS: usize = 2_000_000;

/// Whether `text` is too much to parse. That is told without parsing it, and in no memory.
pub fn is_too_dense(text: &str) -> bool {
    text.len() > MOST_TOKENS && toml_parser::Source::new(text).lex().nth(MOST_TOKENS).is_some()
}

/// A file's text and the name that messages call it by.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// What a file says, and what is doubtful in it.
#[derive(Debug)]
pub struct Read<T> {
    pub value: T,
    pub warnings: Diagnosis,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// A mistake in the file as a whole.
    pub fn fault(&self, message: &str) -> Diagnosis {
        let problems = Diagnostics::default();
        problems.error(None, message.into());
        problems.diagnose(self)
    }

    /// Runs `reader` on the top table. Keys that it never asks for are mistakes.
    pub fn read<T>(&self, reader: impl FnOnce(&Table) -> Option<T>) -> Result<Read<T>, Diagnosis> {
        if is_too_dense(&self.text) {
            return Err(
                self.fault("the file has too many keys and values: far more than the limit of 10,000 sections needs")
            );
        }
        let problems = Diagnostics::default();
        let value = parse(&self.text, &problems).and_then(|root| Table::new(&root, None, &problems).read(reader));
        self.conclude(value, problems)
    }

    /// Like [`Self::read`], for a file that is not TOML.
    pub fn scan<T>(&self, reader: impl FnOnce(&Diagnostics) -> Option<T>) -> Result<Read<T>, Diagnosis> {
        let problems = Diagnostics::default();
        self.conclude(reader(&problems), problems)
    }

    fn conclude<T>(&self, value: Option<T>, problems: Diagnostics) -> Result<Read<T>, Diagnosis> {
        let diagnosis = problems.diagnose(self);
        match value {
            Some(value) if !diagnosis.has_errors() => Ok(Read { value, warnings: diagnosis }),
            _ => Err(diagnosis),
        }
    }
}

/// `None` after a syntax error, since what the parser made of the rest would only mislead.
fn parse<'t>(text: &'t str, problems: &Diagnostics) -> Option<DeTable<'t>> {
    /// In a longer text only the first mistake is looked for: a million of them would fill the memory.
    const FULLY_SEARCHED: usize = 256 << 10;
    let errors = if text.len() <= FULLY_SEARCHED {
        match DeTable::parse_recoverable(text) {
            (root, errors) if errors.is_empty() => return Some(root.into_inner()),
            (_, errors) => errors,
        }
    } else {
        match DeTable::parse(text) {
            Ok(root) => return Some(root.into_inner()),
            Err(error) => vec![error],
        }
    };
    problems.syntax(&errors, text);
    None
}
