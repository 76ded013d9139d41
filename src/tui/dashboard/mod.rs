//! One campaign's screen: four panes, and at most a few dialogs over them.

mod action;
mod awaited;
mod bindings;
mod correcting;
mod dialogs;
mod draw;
mod forms;
mod going_on;
mod guidance;
mod help;
mod house;
mod layout;
mod live;
mod menus;
mod messages;
mod pages;
mod panes;
mod past;
mod pasting;
mod posting;
mod results;
mod selection;
mod sharing;
mod stepping;
mod update;

use super::{User, config::Keymap, map_view::MapView, picker::Picker};
use crate::{
    club::{ClubGame, Lost, View},
    engine::{Page, Viewer},
    form::{FormId, Moment},
    history::Campaign,
    report::Wording,
    save::{self, Error, SaveFile},
    text::capitalised,
};
use action::Action;
use dialogs::{
    Dialog, OnEnter,
    command_line::{self, CommandLine},
    event_list::EventList,
    inbox::Inbox,
};
use itertools::Itertools;
use live::Watch;
use menus::Menu;
use panes::{log::LogPane, standings::StandingsPane};
use past::Past;
use pasting::Pasted;
use selection::Selection;
use std::{cell::OnceCell, rc::Rc};

/// What the last key led to, or why it was refused.
enum Notice {
    Said(String),
    Refused(String),
}

pub struct Dashboard {
    file: SaveFile,
    user: User,
    pub(super) keymap: Keymap,
    /// The earlier phase that is on show in place of the present.
    past: Option<Past>,
    view: View,
    /// The club's own nouns.
    wording: Wording,
    /// The game as this user may know it, made when a form first needs it.
    redacted: OnceCell<Rc<ClubGame>>,
    log_pane: LogPane,
    standings_pane: StandingsPane,
    now: Moment,
    watch: Watch,
    selection: Selection,
    /// `None` leaves it to the size of the window.
    map_placement: Option<layout::MapPlacement>,
    /// The pane with the focus has the whole screen.
    whole_screen: bool,
    map_view: OnceCell<MapView>,
    /// The last one is open. Closing it goes back to the one before.
    dialogs: Vec<Dialog>,
    help: Option<help::Help>,
    /// The paste or burst that has just arrived, until something is done with it.
    pasted: Option<Pasted>,
    /// Enter takes nothing in a form, since the last other key was `n` or meant nothing there.
    going_on: bool,
    /// A run has stopped for the open questions or throws, and goes on once they are in.
    run_is_paused: bool,
    notice: Option<Notice>,
    /// What went wrong besides the last change, which was saved.
    warning: Option<String>,
    /// What the last answer led to, shown above the open question.
    recap: String,
    /// For the senders of the messages that were given last. By name, since an undo may take a faction away.
    receipts: Vec<(String, Page)>,
    posting: posting::Posting,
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
            map_placement: None,
            whole_screen: false,
            standings_pane: StandingsPane::default(),
            map_view: OnceCell::new(),
            view,
            wording: Wording::default(),
            redacted: OnceCell::new(),
            log_pane: LogPane::default(),
            now: save::now(),
            dialogs: Vec::new(),
            help: None,
            keymap: Keymap::default(),
            pasted: None,
            going_on: false,
            run_is_paused: false,
            notice: None,
            warning: None,
            recap: String::new(),
            receipts: Vec::new(),
            posting: posting::Posting::default(),
            clipboard: None,
        };
        dashboard.reword_view();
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

    /// That of the open dialog.
    fn picker(&self) -> Option<&Picker> {
        self.dialogs.last()?.picker()
    }

    fn picker_mut(&mut self) -> Option<&mut Picker> {
        self.dialogs.last_mut()?.picker_mut()
    }

    /// Whether this user may fill `form` now.
    fn offers(&self, form: &FormId) -> bool {
        self.past.is_none() && self.user.actor.may_fill(self.game(), form).is_ok()
    }

    /// Follows a change in the campaign. A new phase, or new games, move the selection to what is needed first.
    fn refresh_view(&mut self) {
        let view = self.campaign().view(self.viewer());
        let before = std::mem::replace(&mut self.view, view);
        self.forget_gone_factions(&before.names);
        let games_came_up = before.unplayed.is_empty() && !self.view.unplayed.is_empty();
        if self.past.is_some() || (before.turn, before.phase) == (self.view.turn, self.view.phase) && !games_came_up {
            self.selection.repair(&self.view);
            if let Some(player) = selection::own_go(&self.view).filter(|_| before.to_go != self.view.to_go) {
                self.selection.select_subject(&self.view, player);
            }
        } else {
            self.selection = Selection::new(&self.view);
        }
        self.reword_view();
        let (old, new) = (&before.names.map, &self.view.names.map);
        if old.ids().len() != new.ids().len() || new.ids().any(|at| old[at].outline != new[at].outline) {
            self.map_view.take();
        }
        self.redacted.take();
        self.log_pane = LogPane::default();
        self.refresh_awaited();
        self.run_is_paused &= self.asks();
        self.tell_of_losses(&before.lost);
    }

    /// Rewords the sentences of a fresh view. Pages and events are reworded as they are shown.
    fn reword_view(&mut self) {
        self.wording = Wording::new(self.file.campaign().game().club(), &self.view);
        let view = &mut self.view.game;
        let questions = view.questions.iter_mut().map(|question| &mut question.text);
        let notes = view.panes.orders.iter_mut().map(|line| &mut line.note);
        questions.chain(notes).for_each(|text| *text = self.wording.of(text));
    }

    /// Warns a general of lost orders. The organizer was told when losing them.
    fn tell_of_losses(&mut self, known: &[Lost]) {
        let news = self.view.lost.iter().filter(|lost| !known.contains(lost) && !self.user.organizes());
        let news = news.filter_map(|lost| lost.text.as_deref()).join(" ");
        if !news.is_empty() && self.past.is_none() {
            self.warning = Some(news);
        }
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Said(text.into()));
    }

    fn refuse(&mut self, reason: impl Into<String>) {
        self.notice = Some(Notice::Refused(reason.into()));
    }

    /// Whatever is open stays open, to be fixed or tried again.
    fn show_error(&mut self, error: impl Into<Error>) {
        match (self.user.may_read(error.into()), self.picker_mut()) {
            (Error::Refused(refusal), Some(picker)) => picker.show_error(refusal.to_string()),
            (Error::Refused(refusal), None) => self.refuse(capitalised(&format!("{refusal}."))),
            (other, _) => self.dialogs.push(Dialog::message("Nothing was changed", &other.to_string())),
        }
    }

    /// Forms are filled on this, so that they tell no secret.
    fn redacted_game(&self) -> Rc<ClubGame> {
        self.redacted.get_or_init(|| Rc::new(self.game().redacted(self.viewer()))).clone()
    }
}
