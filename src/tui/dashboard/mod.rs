//! One campaign's screen: four panes, and at most a few dialogs over them.

mod account;
mod awaited;
mod bindings;
mod command_line;
mod draw;
mod forms;
mod header;
mod panes;
mod selection;
mod stepping;
mod update;

use super::{pager::Pager, picker::Picker};
use crate::{
    engine::{Command, FormId, Game, Told, View, Viewer},
    save::SaveFile,
};
use account::Account;
use command_line::CommandLine;
use selection::Selection;

/// The dashboard is the organizer's.
const VIEWER: Viewer = Viewer::Organizer;
/// Enough events to fill the log pane of a tall window.
const RECENT: usize = 60;

pub struct Dashboard {
    file: SaveFile,
    view: View,
    recent: Vec<Told>,
    selection: Selection,
    /// The last one is open. Closing it goes back to the one before.
    dialogs: Vec<Dialog>,
    notice: Option<Notice>,
    /// What the last answer led to, shown above the open question.
    recap: String,
}

enum Dialog {
    Page(Pager, OnEnter),
    /// What a step did, or the whole log.
    Account(Account),
    /// The open questions and awaited dice, with the cursor among them.
    Awaited(usize),
    Form(FormId, Box<Picker>),
    Find(Box<Picker>),
    CommandLine(CommandLine),
}

/// What Enter does on a page.
#[derive(Clone, PartialEq)]
enum OnEnter {
    Close,
    /// Steps, or ends the campaign.
    Send(Command),
    Fill(FormId),
    /// Gives these pasted orders.
    Orders(String),
}

enum Notice {
    Said(String),
    Refused(String),
}

impl Dashboard {
    pub fn new(file: SaveFile) -> Self {
        let view = file.campaign().game().view(VIEWER);
        let mut dashboard = Self {
            selection: Selection::new(&view),
            file,
            view,
            recent: Vec::new(),
            dialogs: Vec::new(),
            notice: None,
            recap: String::new(),
        };
        dashboard.read_recent();
        dashboard
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Said(text.into()));
    }

    fn game(&self) -> &dyn Game {
        self.file.campaign().game()
    }

    /// Follows a change in the campaign. A new phase, or new games, move the selection to what is needed first.
    fn look_again(&mut self) {
        let before = std::mem::replace(&mut self.view, self.file.campaign().game().view(VIEWER));
        let games_came_up = before.unplayed.is_empty() && !self.view.unplayed.is_empty();
        if (before.turn, before.phase) == (self.view.turn, self.view.phase) && !games_came_up {
            self.selection.mend(&self.view);
        } else {
            self.selection = Selection::new(&self.view);
        }
        self.read_recent();
    }

    /// A damaged history must not keep the position from being shown; the log itself reports it.
    fn read_recent(&mut self) {
        self.recent = self.file.campaign().recent(VIEWER, RECENT).unwrap_or_default();
    }
}
