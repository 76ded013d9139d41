//! The dashboard at a keyboard, drawn into a buffer.

use crate::{
    keyboard::inputs,
    support::{Club, SAVE, in_project},
};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer, layout::Rect};
use wartable::{
    form::Actor,
    save::{Folder, SaveFile},
    tui::{App, Input, Key, Opening, Theme, User},
};

pub const PLAIN: Theme = Theme::USUAL;

pub struct Desk {
    pub club: Club,
    pub app: App,
    pub area: Rect,
}

impl Desk {
    pub fn at(club: Club, theme: Theme) -> Self {
        let app = App::new(Opening::Campaign(Box::new(SaveFile::open(&club.path(SAVE)).unwrap())), theme);
        Self { club, app, area: Rect::new(0, 0, 80, 24) }
    }

    /// A frozen save, so that a new demo does not change the snapshots.
    pub fn mid_campaign(theme: Theme) -> Self {
        let club = Club::new();
        club.write(SAVE, std::fs::read(in_project("tests/saves/format-1-nordland.toml")).unwrap());
        Self::at(club, theme)
    }

    pub fn key(&mut self, key: Key) {
        assert!(self.app.handle(Input::Key(key), self.area).is_continue());
    }

    pub fn paste(&mut self, text: &str) {
        assert!(self.app.handle(Input::Paste(text.into()), self.area).is_continue());
    }

    /// Bytes that a terminal sends all at once.
    pub fn receive(&mut self, bytes: &str) {
        for input in inputs(&[(0, bytes.as_bytes())]) {
            assert!(self.app.handle(input, self.area).is_continue());
        }
    }

    /// The same campaign from a faction's seat, or with another name from a spectator's.
    pub fn take_seat(&mut self, faction: &str) {
        let file = SaveFile::open(&self.club.path(SAVE)).unwrap();
        let actor = file.campaign().game().names().find_faction(faction).map_or(Actor::Spectator, Actor::Faction);
        self.app = App::new(Opening::Seat(Box::new(file), User { actor, seat: None }), PLAIN);
    }

    pub fn in_lobby() -> Self {
        let club = Club::new();
        Self { app: App::new(Opening::Picker(Folder(club.path("saves"))), PLAIN), club, area: Rect::new(0, 0, 80, 24) }
    }

    /// Presses keys: line feed is Enter, ~ is Esc and ↓ is Down. Returns whether the program goes on.
    pub fn press(&mut self, keys: &str) -> bool {
        let key = |c| match c {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '~' => Key::Esc,
            '↓' => Key::Down,
            c => Key::Char(c),
        };
        keys.chars().all(|c| self.app.handle(Input::Key(key(c)), self.area).is_continue())
    }

    pub fn buffer(&self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer(self.area.width, self.area.height);
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(self.area.width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    pub fn sees(&mut self, keys: &str, text: &str) {
        assert!(self.press(keys));
        assert!(self.screen().contains(text), "after {keys:?}, no {text:?} in\n{}", self.screen());
    }
}
