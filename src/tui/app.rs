//! Which screen is up.

use super::{
    CompactBackend, Config, Graphics, Input,
    Key::{Char, Ctrl},
    Theme, User,
    canvas::Canvas,
    dashboard::Dashboard,
    lobby::Lobby,
    map_editor::{MapEditor, Scene},
};
use crate::{
    form::Refusal,
    save::{Folder, SaveFile},
};
use ratatui::{
    Frame, Terminal,
    backend::Backend,
    layout::{Rect, Size},
    widgets::{Paragraph, Wrap},
};
use std::{
    io::{self, Write},
    ops::ControlFlow,
};

const SMALLEST: Size = Size::new(64, 16);

pub enum Opening {
    Campaign(Box<SaveFile>),
    Seat(Box<SaveFile>, User),
    Picker(Folder),
    Map(Box<MapEditor>),
}

enum Screen {
    Lobby(Box<Lobby>),
    Dashboard(Box<Dashboard>),
    Editor(Box<MapEditor>),
}

/// What a screen wants after an input.
pub(super) enum Next {
    Stay,
    Open(Box<Dashboard>),
    Edit(Box<MapEditor>),
    Quit,
    /// The seat is no longer this user's.
    Revoked(Refusal),
}

impl Next {
    /// Takes `outcomes` until one is to leave the screen.
    pub(super) fn first_of(mut outcomes: impl Iterator<Item = Self>) -> Self {
        outcomes.find(|next| !matches!(next, Self::Stay)).unwrap_or(Self::Stay)
    }
}

pub struct App {
    screen: Screen,
    /// The set-up that waits for the map editor.
    waiting: Option<Screen>,
    theme: Theme,
    pub graphics: Option<Graphics>,
    /// What the terminal shows as a real image.
    backdrop: Option<Scene>,
    /// That of the last input.
    area: Rect,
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
            Opening::Map(editor) => Screen::Editor(editor),
        };
        Self { screen, waiting: None, theme, graphics: None, backdrop: None, area: Rect::ZERO }
    }

    pub fn configure(&mut self, Config { theme, keymap }: Config) {
        self.theme = theme;
        match &mut self.screen {
            Screen::Lobby(lobby) => lobby.keymap = keymap,
            Screen::Dashboard(dashboard) => dashboard.keymap = keymap,
            Screen::Editor(_) => {}
        }
    }

    /// The terminal has been cleared, and its real image with it.
    pub(super) fn forget_screen(&mut self) {
        self.backdrop = None;
    }

    /// Breaks when the program is to end, with the reason if that is not the user's wish.
    /// `area` is that of the last frame, which paging depends on.
    pub fn handle(&mut self, input: Input, area: Rect) -> ControlFlow<Option<Refusal>> {
        self.area = area;
        let next = match &mut self.screen {
            _ if input == Input::Key(Ctrl('c')) => return ControlFlow::Break(None),
            // Nothing may change unseen.
            _ if too_small(area) && input == Input::Key(Char('q')) => Next::Quit,
            _ if too_small(area) => Next::Stay,
            Screen::Lobby(lobby) => lobby.handle(input, area),
            Screen::Dashboard(dashboard) => dashboard.handle(input, area),
            Screen::Editor(editor) => editor.handle(input, area),
        };
        self.follow(next)
    }

    /// Looks for others' changes and passed deadlines. Goes on with whether there is anything new to draw.
    pub fn tick(&mut self) -> ControlFlow<Option<Refusal>, bool> {
        let dashboard = match &mut self.screen {
            Screen::Lobby(_) => return ControlFlow::Continue(false),
            Screen::Editor(editor) => return ControlFlow::Continue(editor.tick(self.area)),
            Screen::Dashboard(dashboard) => dashboard,
        };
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
            Next::Edit(editor) => self.waiting = Some(std::mem::replace(&mut self.screen, Screen::Editor(editor))),
            Next::Quit => {
                let Some(Screen::Lobby(mut lobby)) = self.waiting.take() else { return ControlFlow::Break(None) };
                lobby.resume();
                self.screen = Screen::Lobby(lobby);
            }
            Next::Revoked(refusal) => return ControlFlow::Break(Some(refusal)),
        }
        ControlFlow::Continue(())
    }

    /// Sends a frame, and returns its area. A real image goes under it, on a cleared screen, when that has changed.
    pub fn send(&mut self, terminal: &mut Terminal<CompactBackend<impl Write>>) -> io::Result<Rect> {
        if let Some(graphics) = self.graphics {
            terminal.autoresize()?;
            let area = terminal.get_frame().area();
            let editor = if let Screen::Editor(editor) = &self.screen { Some(editor) } else { None };
            let backdrop = editor.filter(|_| !too_small(area)).and_then(|editor| editor.backdrop(area));
            if backdrop != self.backdrop {
                // `Terminal::clear` would ask where the cursor is, and the answer would come as keys.
                terminal.backend_mut().clear()?;
                terminal.swap_buffers();
                if let Some((editor, scene)) = editor.zip(backdrop.as_ref()) {
                    graphics.show(editor.image(scene), scene.cells(), &mut terminal.backend_mut().out)?;
                }
                self.backdrop = backdrop;
            }
        }
        Ok(terminal.draw(|frame| self.draw(frame))?.area)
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
            Screen::Editor(editor) => editor.draw(&mut canvas, area, self.graphics.is_some()),
        }
        self.theme.finish(frame.buffer_mut());
    }
}
