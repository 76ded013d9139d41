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

mod layout;
mod node;
mod problems;

pub use layout::write_table;
pub use node::{Node, Table};
pub use problems::Diagnosis;

use problems::{Problems, Severity};
use toml::de::DeTable;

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
        let problems = Problems::default();
        problems.note(Severity::Error, None, message.into());
        problems.diagnose(self)
    }

    /// Runs `reader` on the top table. Keys that it never asks for are mistakes.
    pub fn read<T>(&self, reader: impl FnOnce(&Table) -> Option<T>) -> Result<Read<T>, Diagnosis> {
        let problems = Problems::default();
        let (root, syntax) = DeTable::parse_recoverable(&self.text);
        for error in &syntax {
            problems.syntax(error, &self.text);
        }
        // After a slip in the syntax, what the parser made of the rest would only mislead.
        let value = syntax.is_empty().then(|| Table::root(root.get_ref(), &problems).read(reader)).flatten();
        let diagnosis = problems.diagnose(self);
        match value {
            Some(value) if !diagnosis.has_errors() => Ok(Read { value, warnings: diagnosis }),
            _ => Err(diagnosis),
        }
    }
}
