//! All that a key can do.

use super::{Menu, dialogs::inbox::LineEdit, selection::Pane};
use crate::{
    form::{BattleId, FormId, Value},
    map::SectionId,
    tui::{keys::Motion, map_view::Heading},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Move(Motion),
    Focus(Pane),
    /// Shows, moves or hides the drawn map.
    ToggleMap,
    /// Brings the drawn map nearer by so many steps.
    Zoom(i8),
    /// Gives the pane with the focus the whole screen, or takes it back.
    WholeScreen,
    /// Selects the next section that way on the drawn map.
    Head(Heading),
    Confirm,
    /// Says why Enter does nothing here, and which key does.
    ExplainEnter,
    /// Puts the cursor on the option that has this key.
    PointAt(char),
    Cancel,
    /// Opens a form, with its first field filled if there is a value.
    Fill(FormId, Option<Value>),
    /// Picks an option of the open form.
    Pick(Value),
    /// Takes the selected winner, and goes on to ask how the game was won.
    WinnerAndMore,
    /// Gives the open questions their defaults.
    Defaults,
    /// The same for all that follow, until the set-up is done.
    WholeSetUp,
    /// Begins the selected throw with this digit.
    Throw(char),
    /// Begins to name the section of a go with this digit.
    Section(char),
    Complete,
    /// Shows the ruling behind what is selected.
    Why,
    Details,
    Standings,
    Forecast,
    /// Deadlines, players and fixtures.
    Club,
    /// Shows the rules in force.
    House,
    WriteHouse,
    /// Changes its worth, tags or texts.
    EditSection(SectionId),
    Log,
    LogOfSelection,
    Menu(Menu),
    Paste,
    /// Runs the burst that is being reviewed as keys.
    Replay,
    EditLine(LineEdit),
    /// Shows the report that is wanted now.
    Report,
    /// Shows the open report in the next format.
    NextFormat,
    /// Shows a battle's sheet, to be passed on.
    Sheet(BattleId),
    /// Writes all that is to be posted, and offers to send it.
    Post,
    Copy,
    Write,
    /// Lists the earlier phases.
    Phases,
    Earlier,
    Later,
    Present,
    Correct,
    Find,
    CommandLine,
    Next,
    /// Steps until somebody must decide or play.
    RunOn,
    Undo,
    Redo,
    Help,
    Quit,
}
