//! What stands around the words of a message: markup, a chat's senders and times, a table's cells.

mod briefing;
mod chat;
mod markup;
mod table;

pub use briefing::around_forms;
pub use chat::{Envelope, History, envelope};
pub use markup::{Clean, Cleaner};
pub use table::{Column, Row, Table};
