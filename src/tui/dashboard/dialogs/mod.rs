//! What can be open over the panes. Each dialog owns its state, and draws itself.

pub mod awaited;
pub mod command_line;
pub mod event_list;
pub mod handout;
pub mod inbox;

use super::{Menu, correcting::Preview};
use crate::{
    form::{Command, FormId},
    map::SectionId,
    tui::{Key, keys::Motion, pager::Pager, picker::Picker},
};
use awaited::AwaitedList;
use command_line::CommandLine;
use event_list::EventList;
use handout::Handout;
use inbox::Inbox;
use ratatui::layout::Rect;

pub enum Dialog {
    Page(Pager, OnEnter),
    /// What a step did, or the log.
    EventList(EventList),
    Awaited(AwaitedList),
    /// One of the engine's forms, which ends in a command.
    Form(FormId, Box<Picker>),
    /// One of the dashboard's own forms.
    Menu(Menu, Box<Picker>),
    Find(Box<Picker>),
    CommandLine(CommandLine),
    Inbox(Box<Inbox>),
    /// Something to pass on to the players.
    Handout(Handout),
    /// What a correction would change.
    Correction(Pager, Box<Preview>),
}

/// What Enter does on a page.
#[derive(Clone, PartialEq)]
pub enum OnEnter {
    Close,
    /// Closes it, and other keys change what it shows.
    CloseOr(Editable),
    /// Goes on to the last question before a change.
    Ask(Menu),
    /// Steps, or ends the campaign.
    Send(Command),
    /// Steps until somebody must decide or play.
    RunOn,
    /// Sends the post to Discord.
    Post,
    Fill(FormId),
    /// Takes back someone else's change.
    Undo,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Editable {
    Section(SectionId),
    House,
}

impl Dialog {
    /// A page that only says something.
    pub fn message(title: &str, text: &str) -> Self {
        Self::Page(Pager::of_text(title, text), OnEnter::Close)
    }

    pub fn picker(&self) -> Option<&Picker> {
        if let Self::Form(_, picker) | Self::Menu(_, picker) | Self::Find(picker) = self { Some(picker) } else { None }
    }

    pub fn picker_mut(&mut self) -> Option<&mut Picker> {
        if let Self::Form(_, picker) | Self::Menu(_, picker) | Self::Find(picker) = self { Some(picker) } else { None }
    }

    /// Whether `key` is text here, rather than a command.
    pub fn takes(&self, key: Key) -> bool {
        match self {
            Self::Form(_, picker) | Self::Menu(_, picker) => picker.takes(key),
            Self::Inbox(inbox) => inbox.is_editing() && key.edit().is_some(),
            Self::Find(_) | Self::CommandLine(_) => key.edit().is_some(),
            _ => false,
        }
    }

    pub fn edit(&mut self, key: Key) {
        match self {
            Self::Form(_, picker) | Self::Menu(_, picker) | Self::Find(picker) => picker.edit(key),
            Self::Inbox(inbox) => inbox.edit(key),
            Self::CommandLine(line) => line.edit(key),
            _ => {}
        }
    }

    pub fn move_cursor(&mut self, motion: Motion, area: Rect) {
        let page = usize::from(area.height / 2);
        match self {
            Self::Page(pager, _) | Self::Correction(pager, _) => pager.scroll(motion, area),
            Self::Handout(handout) => handout.pager.scroll(motion, area),
            Self::EventList(events) => events.move_cursor(motion, page),
            Self::Awaited(list) => list.move_cursor(motion, page),
            Self::Form(_, picker) | Self::Menu(_, picker) | Self::Find(picker) => picker.move_cursor(motion),
            Self::Inbox(inbox) => inbox.move_cursor(motion, page),
            Self::CommandLine(_) => {}
        }
    }

    /// Whether Enter makes, or leads to, the change that it shows.
    pub fn previews_change(&self) -> bool {
        use OnEnter::{Ask, Post, RunOn, Send, Undo};
        matches!(self, Self::Page(_, Ask(_) | Send(_) | RunOn | Post | Undo) | Self::Correction(..))
    }

    /// Whether closing it would drop what has been typed, picked or pasted.
    pub fn holds_input(&self) -> bool {
        self.picker().is_some() || matches!(self, Self::CommandLine(_) | Self::Inbox(_))
    }
}
