//! Which screen is up.

use super::{
    Input,
    Key::{Char, Ctrl},
    Theme, User,
    canvas::Canvas,
    dashboard::Dashboard,
    lobby::Lobby,
};
use crate::{
    form::Refusal,
    save::{Folder, SaveFile},
};
use ratatui::{
    Frame,
    layout::{Rect, Size},
    widgets::{Paragraph, Wrap},
};
use std::ops::ControlFlow;

const SMALLEST: Size = Size::new(64, 16);

pub enum Opening {
    Campaign(Box<SaveFile>),
    Seat(Box<SaveFile>, User),
    Picker(Folder),
}

enum Screen {
    Lobby(Box<Lobby>),
    Dashboard(Box<Dashboard>),
}

/// What a screen wants after an input.
pub(super) enum Next {
    Stay,
    Open(Box<Dashboard>),
    Quit,
    /// The seat is no longer this user's.
    Revoked(Refusal),
}

pub struct App {
    screen: Screen,
    theme: Theme,
}

fn too_small(area: Rect) -> bool {
    area.width < SMALLEST.width || area.height < SMALLEST.height
}

impl App {
    pub fn new(opening: Opening, theme: Theme) -> Self {
        let screen = match opening {
            Opening::Campaign(file) => Screen::Dashboard(Box::new(Dashboard::new(*file, User::ORGANIZER))),
            Opening::Seat(file, user) => Screen::Dashboard(Box::new(Dashboard::new(*file, user))),
            Opening::Picker(folder) => Screen::Lobby(Box::new(Lobby::new(folder))),
        };
        Self { screen, theme }
    }

    /// Breaks when the program is to end, with the reason if that is not the user's wish.
    /// `area` is that of the last frame, which paging depends on.
    pub fn handle(&mut self, input: Input, area: Rect) -> ControlFlow<Option<Refusal>> {
        let next = match &mut self.screen {
            _ if input == Input::Key(Ctrl('c')) => Next::Quit,
            // Nothing may change unseen.
            _ if too_small(area) && input == Input::Key(Char('q')) => Next::Quit,
            _ if too_small(area) => Next::Stay,
            Screen::Lobby(lobby) => lobby.handle(input, area),
            Screen::Dashboard(dashboard) => dashboard.handle(input, area),
        };
        self.follow(next)
    }

    /// Looks for others' changes and passed deadlines. Goes on with whether there is anything new to draw.
    pub fn tick(&mut self) -> ControlFlow<Option<Refusal>, bool> {
        let Screen::Dashboard(dashboard) = &mut self.screen else { return ControlFlow::Continue(false) };
        dashboard.tick().map_or(ControlFlow::Continue(false), |next| self.follow(next).map_continue(|()| true))
    }

    /// Text that is to be sent to the terminal's clipboard.
    pub fn take_clipboard(&mut self) -> Option<String> {
        if let Screen::Dashboard(dashboard) = &mut self.screen { dashboard.clipboard.take() } else { None }
    }

    fn follow(&mut self, next: Next) -> ControlFlow<Option<Refusal>> {
        match next {
            Next::Stay => {}
            Next::Open(dashboard) => self.screen = Screen::Dashboard(dashboard),
            Next::Quit => return ControlFlow::Break(None),
            Next::Revoked(refusal) => return ControlFlow::Break(Some(refusal)),
        }
        ControlFlow::Continue(())
    }

    pub fn draw(&self, frame: &mut Frame) {
        let area = frame.area();
        let mut canvas = Canvas { frame, theme: self.theme };
        match &self.screen {
            _ if too_small(area) => {
                let text = format!("Window too small: {}x{}. It needs {SMALLEST}. q quits.", area.width, area.height);
                frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
            }
            Screen::Lobby(lobby) => lobby.draw(&mut canvas, area),
            Screen::Dashboard(dashboard) => dashboard.draw(&mut canvas, area),
        }
        self.theme.finish(frame.buffer_mut());
    }
}
