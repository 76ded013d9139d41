//! Which screen is up.

use super::{Input, Theme, canvas::Canvas, dashboard::Dashboard, lobby::Lobby};
use crate::save::{Folder, SaveFile};
use ratatui::{
    Frame,
    layout::{Rect, Size},
    widgets::{Paragraph, Wrap},
};
use std::ops::ControlFlow;

const SMALLEST: Size = Size::new(64, 16);

pub enum Opening {
    Campaign(Box<SaveFile>),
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
            Opening::Campaign(file) => Screen::Dashboard(Box::new(Dashboard::new(*file))),
            Opening::Picker(folder) => Screen::Lobby(Box::new(Lobby::new(folder))),
        };
        Self { screen, theme }
    }

    /// `area` is that of the last frame, which paging depends on.
    pub fn handle(&mut self, input: Input, area: Rect) -> ControlFlow<()> {
        use super::Key::{Char, Ctrl};
        let next = match &mut self.screen {
            _ if input == Input::Key(Ctrl('c')) => Next::Quit,
            // Nothing may change unseen.
            _ if too_small(area) && input == Input::Key(Char('q')) => Next::Quit,
            _ if too_small(area) => Next::Stay,
            Screen::Lobby(lobby) => lobby.handle(input, area),
            Screen::Dashboard(dashboard) => dashboard.handle(input, area),
        };
        match next {
            Next::Stay => {}
            Next::Open(dashboard) => self.screen = Screen::Dashboard(dashboard),
            Next::Quit => return ControlFlow::Break(()),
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
