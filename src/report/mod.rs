//! What is written for people to read: pages for the front ends, reports, briefings and the site.
//!
//! Everything is first a [`Page`](crate::engine::Page), which a [`Format`] then writes out.

mod briefing;
mod chapter;
mod dues;
mod format;
mod land;
mod legal;
mod nouns;
mod order_page;
mod pages;
mod proof;
mod receipt;
mod results;
mod site;
mod standings;
mod story;
mod text;
mod turn;

pub use briefing::order_form;
pub use dues::{club, owes, player_reminder, reminder};
pub use format::{Format, discord_messages};
pub use legal::{Example, example};
pub use nouns::Wording;
pub use order_page::{ORDER_PAGE, order_page};
pub use pages::{awaited, position, standing, word_request};
pub use proof::{Findings, verify};
pub use receipt::{reading_page, receipt};
pub use site::publish;
pub use text::{Role, Row, clip, lay_out, pad, plain, wrap};
pub use turn::{render, turn_page};
