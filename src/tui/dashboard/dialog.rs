//! What can be open over the panes.

use super::{Account, CommandLine, Inbox, Menu, correcting::Preview, sharing::Handout};
use crate::{
    form::{Command, FormId},
    tui::{pager::Pager, picker::Picker},
};

pub enum Dialog {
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
    Correction(Pager, Box<Preview>),
}

/// What Enter does on a page.
#[derive(Clone, PartialEq)]
pub enum OnEnter {
    Close,
    /// Steps, or ends the campaign.
    Send(Command),
    Fill(FormId),
    /// Takes back someone else's change.
    Undo,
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

    /// Whether closing it would drop what has been typed, picked or pasted.
    pub fn holds_input(&self) -> bool {
        self.picker().is_some() || matches!(self, Self::CommandLine(_) | Self::Inbox(_))
    }
}
