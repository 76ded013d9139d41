//! What every rule set shares: commands, forms, phases, questions, events, history and views.
//!
//! A rule set implements [`Rules`]. Front ends hold a [`Campaign`], read its [`View`], fill forms
//! and send [`Command`]s; they never see the rule set's own types.

pub mod alliances;
mod answers;
mod draft;
mod event;
pub mod grades;
mod house;
mod info;
mod options;
mod page;
mod panes;
mod phases;
mod position;
mod progress;
mod random_event;
mod results;
mod rules;
mod saved;
mod secrets;
mod setup;
mod step;
mod tables;
pub mod teams;
mod throws;
mod view;
mod witnessing;

pub use crate::house::spoils::Symbol;
pub(crate) use answers::Answer;
pub use draft::Draft;
pub(crate) use event::LoggedEvent;
pub use event::{Audience, Event, EventText, Viewer, Weight};
pub(crate) use house::HouseFile;
pub use house::{Holdings, Scores};
pub use info::{Info, Style};
pub(crate) use options::{COMMON_OPTIONS, DICE, TURNS};
pub use options::{OptionKind, OptionSpec, OptionTable, Plain, Scale, YesNo};
pub use page::{Block, Page};
pub use panes::{
    BattleView, FactionView, OrderView, Panes, PieceView, Rival, Route, SectionView,
    marks::{BareMap, Look, MapStyle, Marks, Scenery, Site},
};
pub(crate) use position::Position;
pub(crate) use progress::asked_of;
pub use progress::{AwaitedRoll, MOST_TURNS, OVER, Progress, Question, Settings, Stage, Thrower};
pub use random_event::RandomEvent;
pub use results::{BEAT, DREW, FORFEIT, Manner, Outcome, ResultForm, Verdict};
pub use rules::{FeaturesOf, Flow, Next, NoBoard, Opening, Rules, StepFn, Steps, World, ensure};
pub use saved::SavedPosition;
pub(crate) use saved::{logged, saved};
pub use setup::{Loader, Setup, Wanted};
pub(crate) use setup::{features_in, read_features, read_map};
pub use step::{Ask, Roll, Step, Wait};
pub use tables::TableRules;
pub use throws::{choose_roll, choose_roll_of};
pub use view::{Focus, GameView, keyed};
pub use witnessing::{Closing, ClosingTime, Witnessing};

/// For serde, which leaves such a field out of a save.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
