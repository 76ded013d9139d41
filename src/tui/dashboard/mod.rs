//! One campaign's screen: four panes, and at most a few dialogs over them.

mod account;
mod action;
mod areas;
mod awaited;
mod bindings;
mod command_line;
mod common_keys;
mod correcting;
mod dialog;
mod dialog_keys;
mod draw;
mod find;
mod forms;
mod goes;
mod going_on;
mod guidance;
mod header;
mod inbox;
mod live;
mod menus;
mod messages;
mod notice;
mod pages;
mod pane_keys;
mod panes;
mod past;
mod pasting;
mod selection;
mod sharing;
mod stepping;
mod update;

use super::{User, map_view::MapView};
use crate::{
    club::{ClubGame, Lost, View},
    engine::{EventText, Page, Viewer},
    form::{FormId, Moment},
    history::Campaign,
    names::FactionId,
    save::{self, SaveFile},
};
use account::Account;
use action::Action;
use command_line::CommandLine;
use dialog::{Dialog, OnEnter};
use inbox::Inbox;
use itertools::Itertools;
use live::Watch;
use menus::Menu;
use notice::Notice;
use past::Past;
use pasting::Pasted;
use selection::Selection;
use std::cell::OnceCell;

/// Enough events to fill the log pane of a tall window.
const RECENT: usize = 60;

pub struct Dashboard {
    file: SaveFile,
    user: User,
    /// The earlier phase that is on show in place of the present.
    past: Option<Past>,
    view: View,
    recent: Vec<EventText>,
    now: Moment,
    watch: Watch,
    selection: Selection,
    /// `None` leaves it to the size of the window.
    drawn: Option<areas::Drawn>,
    atlas: OnceCell<MapView>,
    /// The last one is open. Closing it goes back to the one before.
    dialogs: Vec<Dialog>,
    /// The paste or burst that has just arrived, until something is done with it.
    pasted: Option<Pasted>,
    /// Enter takes nothing in a form, since the last other key was `n` or meant nothing there.
    going_on: bool,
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

impl Dashboard {
    pub fn new(file: SaveFile, user: User) -> Self {
        let view = file.campaign().view(user.actor.viewer(file.campaign().game()));
        let mut dashboard = Self {
            selection: Selection::new(&view),
            watch: Watch::of(file.campaign()),
            file,
            user,
            past: None,
            drawn: None,
            atlas: OnceCell::new(),
            view,
            recent: Vec::new(),
            now: save::now(),
            dialogs: Vec::new(),
            pasted: None,
            going_on: false,
            notice: None,
            warning: None,
            recap: String::new(),
            receipts: Vec::new(),
            clipboard: None,
        };
        dashboard.read_recent();
        dashboard.tell_of_losses(&[]);
        dashboard
    }

    /// The campaign that is on show.
    fn campaign(&self) -> &Campaign {
        self.past.as_ref().map_or(self.file.campaign(), |past| &past.campaign)
    }

    fn game(&self) -> &ClubGame {
        self.campaign().game()
    }

    /// Today's seal holds for the past too.
    fn viewer(&self) -> Viewer {
        self.user.actor.viewer(self.file.campaign().game())
    }

    /// Whether to offer `form`. The engine would refuse it anyway.
    fn offers(&self, form: &FormId) -> bool {
        self.past.is_none() && self.user.actor.may_fill(self.game(), form).is_ok()
    }

    /// Follows a change in the campaign. A new phase, or new games, move the selection to what is needed first.
    fn look_again(&mut self) {
        let view = self.campaign().view(self.viewer());
        let before = std::mem::replace(&mut self.view, view);
        let games_came_up = before.unplayed.is_empty() && !self.view.unplayed.is_empty();
        if self.past.is_some() || (before.turn, before.phase) == (self.view.turn, self.view.phase) && !games_came_up {
            self.selection.mend(&self.view);
        } else {
            self.selection = Selection::new(&self.view);
        }
        self.read_recent();
        self.tell_of_losses(&before.lost);
    }

    /// A general must not miss that an order is gone, so it comes before any notice. The organizer was told already.
    fn tell_of_losses(&mut self, known: &[Lost]) {
        let news = self.view.lost.iter().filter(|lost| !known.contains(lost) && !self.user.organizes());
        let news = news.filter_map(|lost| lost.text.as_deref()).join(" ");
        if !news.is_empty() && self.past.is_none() {
            self.warning = Some(news);
        }
    }

    /// The game that is on show, for filling forms: they tell no secret that is not the user's to know.
    fn forms(&self) -> ClubGame {
        self.game().redacted(self.viewer())
    }

    /// A damaged history must not keep the position from being shown; the log itself reports it.
    fn read_recent(&mut self) {
        self.recent = self.campaign().recent(self.viewer(), RECENT).unwrap_or_default();
    }
}
