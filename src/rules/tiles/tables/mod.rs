//! T12: rolling on tables, and what their effects do.

mod apply;
mod book;
mod changes;
mod commanders;
mod deferred;
mod holders;
mod published;
mod rivals;
mod roll;

pub use crate::house::tables::{Against, Chart, Condition, Die, Do, MOST_AMOUNT, On, Row, Spec, TableName, row_for};
pub use deferred::{Deferred, resume};
pub use published::{bundled, read_all, rules};
pub use roll::{Occasion, roll_earned, roll_on};

pub type Tables = std::collections::BTreeMap<TableName, Chart>;
