//! What every rule set shares: commands, forms, phases, questions, events, history and views.
//!
//! A rule set implements [`Rules`]. Front ends hold a [`Campaign`], read its [`View`], fill forms
//! and send [`Command`]s; they never see the rule set's own types.

mod campaign;
mod command;
mod event;
mod fillers;
mod form;
mod game;
mod guide;
mod history;
mod label;
mod names;
mod page;
mod patch;
mod phrase;
mod play;
mod progress;
mod rule_set;
mod rules;
mod setup;
mod step;
mod term;
mod value;
mod view;
mod words;

pub use campaign::{Batch, Campaign, OrderLine, Stepping};
pub use command::{Actor, BattleId, Command, FormId, Issued, Moment, Refusal, Status};
pub use event::{Audience, Event, Told, Viewer};
pub use fillers::{Offer, Picks, Prompt, PromptKind};
pub use form::{Choice, Field, Filler, Form, Halt, Kind};
pub use game::Game;
pub use guide::{Draft, Guide};
pub use history::{History, Line, Note};
pub use label::{Label, choose_roll};
pub(crate) use names::say;
pub use names::{Faction, FactionId, MOST_FACTIONS, Named, Names, PieceId, Subject};
pub use page::{Block, Page};
pub use phrase::{completions, print_command, read_command, roll_parts};
pub use progress::{AwaitedRoll, MOST_TURNS, Question};
pub use rule_set::{Info, RuleSet};
pub use rules::{Flow, Next, Opening, Rules, StepFn, Steps, World, ensure};
pub use setup::{Loader, Setup, Wanted};
pub use step::{Ask, Step, Wait};
pub(crate) use term::terms;
pub use term::{Term, Terms};
pub use value::{Domain, Pick, Value};
pub use view::{BattleView, FactionView, Focus, OrderView, Panes, PieceView, SectionView, View};
pub use words::Word;
