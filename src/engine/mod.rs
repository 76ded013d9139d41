//! What every rule set shares: commands, forms, phases, questions, events, history and views.
//!
//! A rule set implements [`Rules`]. Front ends hold a [`Campaign`], read its [`View`], fill forms
//! and send [`Command`]s; they never see the rule set's own types.

mod authority;
mod batch;
mod campaign;
pub mod charting;
pub mod club;
mod command;
mod completion;
mod event;
mod fillers;
mod form;
mod game;
pub mod guide;
mod history;
mod label;
mod lost;
mod names;
mod outcome;
mod page;
mod panes;
mod past;
pub mod patch;
mod peek;
mod phases;
mod phrase;
mod play;
mod progress;
mod record;
pub mod replay;
mod rule_set;
mod rules;
mod saved;
mod seats;
mod secrets;
mod setup;
mod step;
mod survey;
pub mod tactics;
mod term;
mod throws;
pub mod umpire;
mod value;
mod view;
mod wording;
pub mod words;

pub use batch::{Batch, Stepping};
pub use campaign::Campaign;
pub use club::{Chore, Club, Due, Owed};
pub use command::{Actor, BattleId, Command, FormId, Issued, Moment, Refusal, Status};
pub use completion::completions;
pub use event::{Audience, Event, Told, Viewer, Weight};
pub use fillers::{Offer, Picks, Prompt, PromptKind};
pub use form::{Choice, Field, Filler, Form, Halt, Kind};
pub use game::Game;
pub use guide::{Draft, Guide};
pub use history::{Entry, History, Line};
pub use label::Label;
pub use lost::{Loss, Lost};
pub(crate) use names::say;
pub use names::{Colour, Faction, FactionId, MOST_FACTIONS, Named, Names, PieceId, Subject};
pub use outcome::Outcome;
pub use page::{Block, Page};
pub use panes::{
    BareMap, BattleView, Depicting, FactionView, Look, Marks, OrderView, Panes, PieceView, Rival, Route, Scenery,
    SectionView, Site, Symbol,
};
pub use past::{LogFilter, PastCommand, Point};
pub use peek::{Peek, has_new_dice};
pub use phrase::{
    fill_from, find_battle, print_command, read_answer, read_command, read_command_as, read_order, roll_parts,
};
pub use progress::{AwaitedRoll, MOST_TURNS, Question};
pub use record::{Deed, Note, plain_time};
pub use replay::{Amendment, Correction, Target};
pub use rule_set::{Info, RuleSet};
pub use rules::{Flow, Next, Opening, Rules, StepFn, Steps, Whole, World, ensure};
pub use seats::Seat;
pub use secrets::Secrets;
pub use setup::{Loader, Setup, Wanted};
pub use step::{Ask, Roll, Step, Wait};
pub use survey::{Survey, verbs_of};
pub(crate) use term::terms;
pub use term::{Sequel, Term, Terms};
pub use throws::choose_roll;
pub use value::{Domain, Listed, Pick, Value};
pub use view::{Focus, View};
pub use wording::{long_name, wording};
pub use words::Word;

/// For serde, which leaves such a field out of a save.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
