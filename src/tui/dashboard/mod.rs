//! One campaign's screen: four panes, and at most a few dialogs over them.

mod account;
mod areas;
mod awaited;
mod bindings;
mod command_line;
mod dialog_keys;
mod draw;
mod forms;
mod guidance;
mod header;
mod inbox;
mod live;
mod menus;
mod panes;
mod past;
mod selection;
mod sharing;
mod stepping;
mod update;

use super::{Sitter, atlas::Atlas, pager::Pager, picker::Picker};
use crate::{
    engine::{Amendment, Campaign, Command, Correction, FactionId, FormId, Game, Moment, Page, Told, View, Viewer},
    save::{self, SaveFile},
};
use account::Account;
use command_line::CommandLine;
use inbox::Inbox;
use live::Watch;
use menus::Menu;
use past::Past;
use selection::Selection;
use sharing::Handout;
use std::cell::OnceCell;

/// Enough events to fill the log pane of a tall window.
const RECENT: usize = 60;

pub struct Dashboard {
    file: SaveFile,
    sitter: Sitter,
    /// The earlier phase that is on show in place of the present.
    past: Option<Past>,
    view: View,
    recent: Vec<Told>,
    now: Moment,
    watch: Watch,
    selection: Selection,
    /// `None` leaves it to the size of the window.
    drawn: Option<areas::Drawn>,
    atlas: OnceCell<Atlas>,
    /// The last one is open. Closing it goes back to the one before.
    dialogs: Vec<Dialog>,
    notice: Option<Notice>,
    /// What went wrong besides the last change, which was saved.
    warning: Option<String>,
    /// What the last answer led to, shown above the open question.
    recap: String,
    /// For the senders of the messages that were given last.
    receipts: Vec<(FactionId, Page)>,
    /// Text that waits to be sent to the terminal's clipboard.
    pub clipboard: Option<String>,
}

enum Dialog {
    Page(Pager, OnEnter),
    /// What a step did, or the log.
    Account(Account),
    /// The open questions and awaited dice, with the cursor among them.
    Awaited(usize),
    /// One of the engine's forms, which ends in a command.
    Form(FormId, Box<Picker>),
    /// One of the dashboard's own forms.
    Menu(Menu, Box<Picker>),
    Find(Box<Picker>),
    CommandLine(CommandLine),
    Inbox(Box<Inbox>),
    /// Something to pass on to the players.
    Handout(Pager, Handout),
    /// What a correction would change.
    Correction(Pager, Box<(Amendment, Correction)>),
}

impl Dialog {
    fn picker(&self) -> Option<&Picker> {
        if let Self::Form(_, picker) | Self::Menu(_, picker) | Self::Find(picker) = self { Some(picker) } else { None }
    }

    fn picker_mut(&mut self) -> Option<&mut Picker> {
        if let Self::Form(_, picker) | Self::Menu(_, picker) | Self::Find(picker) = self { Some(picker) } else { None }
    }
}

/// What Enter does on a page.
#[derive(Clone, PartialEq)]
enum OnEnter {
    Close,
    /// Steps, or ends the campaign.
    Send(Command),
    Fill(FormId),
    /// Takes back someone else's change.
    Undo,
}

enum Notice {
    Said(String),
    Refused(String),
}

impl Dashboard {
    pub fn new(file: SaveFile) -> Self {
        Self::for_sitter(file, Sitter::ORGANIZER)
    }

    pub fn for_sitter(file: SaveFile, sitter: Sitter) -> Self {
        let game = file.campaign().game();
        let view = game.view(sitter.actor.viewer(game));
        let mut dashboard = Self {
            selection: Selection::new(&view),
            watch: Watch::of(file.campaign()),
            file,
            sitter,
            past: None,
            drawn: None,
            atlas: OnceCell::new(),
            view,
            recent: Vec::new(),
            now: save::now(),
            dialogs: Vec::new(),
            notice: None,
            warning: None,
            recap: String::new(),
            receipts: Vec::new(),
            clipboard: None,
        };
        dashboard.read_recent();
        dashboard
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Said(text.into()));
    }

    /// The campaign that is on show.
    fn campaign(&self) -> &Campaign {
        self.past.as_ref().map_or(self.file.campaign(), |past| &past.campaign)
    }

    fn game(&self) -> &dyn Game {
        self.campaign().game()
    }

    /// Today's seal holds for the past too.
    fn viewer(&self) -> Viewer {
        self.sitter.actor.viewer(self.file.campaign().game())
    }

    /// Whether to offer `form`. The engine would refuse it anyway.
    fn offers(&self, form: &FormId) -> bool {
        self.past.is_none() && self.sitter.actor.may_fill(self.game(), form).is_ok()
    }

    fn show_page(&mut self, page: Page, on_enter: OnEnter) {
        self.dialogs = vec![Dialog::Page(Pager::new(page), on_enter)];
    }

    /// Follows a change in the campaign. A new phase, or new games, move the selection to what is needed first.
    fn look_again(&mut self) {
        let view = self.game().view(self.viewer());
        let before = std::mem::replace(&mut self.view, view);
        let games_came_up = before.unplayed.is_empty() && !self.view.unplayed.is_empty();
        if self.past.is_some() || (before.turn, before.phase) == (self.view.turn, self.view.phase) && !games_came_up {
            self.selection.mend(&self.view);
        } else {
            self.selection = Selection::new(&self.view);
        }
        self.read_recent();
    }

    /// A damaged history must not keep the position from being shown; the log itself reports it.
    fn read_recent(&mut self) {
        self.recent = self.campaign().recent(self.viewer(), RECENT).unwrap_or_default();
    }
}
