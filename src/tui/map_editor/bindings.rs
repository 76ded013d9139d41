//! The editor's keys.

use super::{MapEditor, Mode, draft::Link};
use crate::{
    map::Terrain,
    tui::{
        Key::{self, Char},
        keys::{Bindings, Motion},
    },
};

/// The steps that a capital letter moves the cursor.
const STRIDE: f64 = 4.0;

#[derive(Clone, Copy)]
pub enum Action {
    /// To the right, and down.
    Step(f64, f64),
    /// In, or with a negative number out.
    Zoom(i32),
    NextSection(isize),
    GoTo,
    Put,
    PutAs,
    PutSea,
    Carry,
    Remove,
    Trace,
    Doubts,
    Answer(Link),
    Skip,
    Name,
    NameAll,
    Id,
    Terrain(Terrain),
    Edge,
    Features,
    Link(Link),
    Findings,
    Outlines,
    Blocks,
    Undo,
    Redo,
    Move(Motion),
    Confirm,
    Back,
    Replay,
    Help,
    Quit,
}

impl MapEditor {
    pub(super) fn bindings(&self) -> Bindings<Action> {
        let mut keys = Bindings::new();
        if !self.held.is_empty() {
            keys.add_replay(Action::Replay);
        }
        match &self.mode {
            _ if self.page.is_some() => {
                keys.add(&[Key::Esc, Key::Enter, Char('q')], Action::Back, "close", "close this page");
                keys.motions(Action::Move);
                return keys;
            }
            Mode::Asking(..) => {
                keys.add(&[Key::Enter], Action::Confirm, "take it", "take this answer");
                keys.add(&[Key::Esc], Action::Back, "cancel", "change nothing");
                keys.add(&[Key::Down, Key::Tab], Action::Move(Motion::Down), "", "the next option");
                keys.add(&[Key::Up, Key::BackTab], Action::Move(Motion::Up), "", "the option before");
                return keys;
            }
            Mode::Carrying(_) => {
                keys.add(&[Key::Enter, Char(' '), Char('m')], Action::Confirm, "put it here", "put the point here");
                keys.add(&[Key::Esc], Action::Back, "cancel", "leave the point where it was");
            }
            Mode::Doubts { .. } => {
                keys.add(&[Char('y')], Action::Answer(Link::Border), "border", "they border each other");
                keys.add(&[Char('n')], Action::Answer(Link::Nothing), "no border", "they do not");
                keys.add(&[Char('r')], Action::Answer(Link::River), "river", "they border across a river");
                keys.add(&[Char(' ')], Action::Skip, "later", "leave this one for later");
                keys.add(&[Char('u')], Action::Undo, "undo", "take back the last change");
                keys.add(&[Key::Esc, Char('q')], Action::Back, "stop", "leave the rest for later");
            }
            Mode::Looking | Mode::Tracing { .. } => self.bind_changes(&mut keys),
        }
        self.bind_looking(&mut keys);
        keys.add(&[Char('?'), Key::F1], Action::Help, "help", "this help");
        keys.add_spare(&[Char('q')], Action::Quit, "done", "leave the editor; every change is saved already");
        keys
    }

    fn bind_changes(&self, keys: &mut Bindings<Action>) {
        let is_laying_out = self.needs_tracing || self.map().ids().len() == 0 || self.unplaced() > 0;
        let early = |label| if is_laying_out { label } else { "" };
        let late = |label| if is_laying_out { "" } else { label };
        keys.add(&[Char(' ')], Action::Put, early("point"), "put the next section's point here");
        keys.add(&[Char('a')], Action::PutAs, "", "the same, with an id of your choice");
        if self.picture.is_some() {
            keys.add(&[Char('s')], Action::PutSea, early("sea"), "mark sea, a margin or a legend: no section");
            let help = "trace from the points; with none, find the sections";
            keys.add(&[Char('t')], Action::Trace, early("trace"), help);
            keys.add(&[Char('d')], Action::Doubts, late("doubts"), "go through the doubtful borders");
        }
        keys.add(&[Char('m')], Action::Carry, early("move"), "move this point");
        keys.add(&[Char('x'), Key::Delete], Action::Remove, early("remove"), "remove this section, or this sea point");
        keys.add(&[Char('b')], Action::Link(Link::Border), late("border"), "add or remove a border, as in b 12 Enter");
        keys.add(&[Char('r')], Action::Link(Link::River), late("river"), "add or remove a river");
        keys.add(&[Char('B')], Action::Link(Link::Bridge), "", "add or remove a bridge that stands in this section");
        keys.add(&[Char('n'), Key::Enter], Action::Name, late("name"), "name this section");
        keys.add(&[Char('N')], Action::NameAll, "", "name all that have no name, one after another");
        keys.add(&[Char('i')], Action::Id, "", "change its id, or swap it with another's");
        keys.add(&[Char('f')], Action::Features, late("features"), "set its terrain, or a feature of the rule set");
        for (digit, terrain) in ('1'..).zip(Terrain::ALL) {
            keys.add(&[Char(digit)], Action::Terrain(terrain), "", format!("terrain: {}", terrain.id()));
        }
        keys.add(&[Char('e')], Action::Edge, "", "on the map's edge, or not");
        keys.add(&[Char('u')], Action::Undo, "undo", "take back the last change");
        keys.add(&[Char('U'), Key::Ctrl('r')], Action::Redo, "", "make it again");
        keys.add(&[Char('c')], Action::Findings, "", "all that map check finds");
        keys.add(&[Key::Tab], Action::NextSection(1), "", "to the next section");
        keys.add(&[Key::BackTab], Action::NextSection(-1), "", "to the section before");
        keys.add(&[Char('g'), Char('/')], Action::GoTo, "", "go to a section by its id or name");
    }

    fn bind_looking(&self, keys: &mut Bindings<Action>) {
        let ways = [
            (Key::Left, 'h', [-1.0, 0.0], "left"),
            (Key::Down, 'j', [0.0, 1.0], "down"),
            (Key::Up, 'k', [0.0, -1.0], "up"),
            (Key::Right, 'l', [1.0, 0.0], "right"),
        ];
        for (arrow, letter, [x, y], way) in ways {
            keys.add(&[arrow, Char(letter)], Action::Step(x, y), "", way);
        }
        for (_, letter, [x, y], way) in ways {
            let capital = Char(letter.to_ascii_uppercase());
            keys.add(&[capital], Action::Step(x * STRIDE, y * STRIDE), "", format!("far {way}"));
        }
        keys.add(&[Char('+'), Char('=')], Action::Zoom(1), "zoom", "zoom in");
        keys.add(&[Char('-')], Action::Zoom(-1), "", "zoom out");
        if self.picture.is_some() {
            keys.add(&[Char('o')], Action::Outlines, "", "show or hide the outlines and tints");
            keys.add(&[Char('v')], Action::Blocks, "", "blocks, or a real image where the terminal has them");
        }
    }
}
