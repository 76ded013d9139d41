//! What stands around the words of a message: markup, the marks of old text, a table's cells, a briefing.

mod briefing;
mod markup;
mod old_text;
mod outline;
mod table;
mod wrapping;

pub use markup::{Clean, Cleaner};
pub use old_text::{Frame, Framed, Source, is_rule};
pub use outline::Outline;
pub use table::{Column, Row, Table};
pub use wrapping::unwrapped;
