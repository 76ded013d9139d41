//! What a frame costs on the wire, and that a terminal makes the right screen of it.

use super::TOUR;
use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE, frozen_save, sampled},
};
use ratatui::{
    Terminal, TerminalOptions, Viewport,
    layout::Rect,
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;
use wartable::tui::{CompactBackend, Key};

const AREA: Rect = Rect::new(0, 0, 120, 40);

/// In bytes: the median key, well under the target of 600; one that turns a list's page; one that pans the drawn map.
const MEDIAN: usize = 500;
const NEW_PAGE: usize = 1200;
const PAN: usize = 6000;

/// A desk whose frames go to a terminal.
struct Link {
    desk: Desk,
    sender: Terminal<CompactBackend<Vec<u8>>>,
    receiver: vt100::Parser,
}

impl Link {
    fn new(desk: Desk, area: Rect) -> Self {
        let options = TerminalOptions { viewport: Viewport::Fixed(area) };
        let sender = Terminal::with_options(CompactBackend::new(Vec::new()), options).unwrap();
        let mut link = Self {
            desk: Desk { area, ..desk },
            sender,
            receiver: vt100::Parser::new(area.height.try_into().unwrap(), area.width.try_into().unwrap(), 0),
        };
        link.send();
        link
    }

    fn to_frozen(rules: &str, area: Rect) -> Self {
        let club = Club::new();
        club.write(SAVE, std::fs::read(frozen_save(rules)).unwrap());
        Self::new(Desk::at(club, PLAIN), area)
    }

    /// Draws a frame, checks what the terminal makes of it, and returns its size.
    fn send(&mut self) -> usize {
        let meant = self.sender.draw(|frame| self.desk.app.draw(frame)).unwrap().buffer.clone();
        let bytes = std::mem::take(&mut self.sender.backend_mut().out);
        self.receiver.process(&bytes);
        for at in self.desk.area.positions().filter(|at| at.x == 0 || meant[(at.x - 1, at.y)].symbol().width() < 2) {
            let (meant, seen) = (&meant[at], self.receiver.screen().cell(at.y, at.x).unwrap());
            let has = |modifier| meant.modifier.contains(modifier);
            assert_eq!(
                (seen.contents().trim(), seen.inverse()),
                (meant.symbol().trim(), has(Modifier::REVERSED)),
                "{at}"
            );
            let indexed =
                |colour| if let vt100::Color::Idx(index) = colour { Color::Indexed(index) } else { Color::Reset };
            assert_eq!(indexed(seen.bgcolor()), meant.bg, "{at}");
            if meant.symbol() != " " || seen.inverse() {
                assert_eq!(
                    (indexed(seen.fgcolor()), seen.bold(), seen.dim()),
                    (meant.fg, has(Modifier::BOLD), has(Modifier::DIM)),
                    "{at}"
                );
            }
        }
        bytes.len()
    }

    fn press(&mut self, keys: &str) {
        self.desk.press(keys);
        self.send();
    }

    /// Presses each key `run` times. Returns the sizes of the frames that changed something, smallest first.
    fn walk(&mut self, keys: &[Key], run: usize) -> Vec<usize> {
        let keys = keys.iter().flat_map(|&key| std::iter::repeat_n(key, run));
        let press = |key| {
            self.desk.key(key);
            self.send()
        };
        itertools::sorted(keys.map(press).filter(|&bytes| bytes > 0)).collect()
    }
}

#[test]
fn every_screen_arrives_as_it_was_drawn() {
    let mut link = Link::new(Desk::mid_campaign(PLAIN), AREA);
    for (_, keys) in TOUR {
        link.press(keys);
    }
    for keys in [":北の森 é", "~:x北の", "~/北", "~"] {
        link.press(keys);
    }
    assert_eq!(link.send(), 0);
}

#[test]
fn a_cursor_key_keeps_to_its_budget() {
    use Key::{Down, Left, Right, Up};
    for rules in sampled(wartable::rules::ALL).map(|rules| rules.info.id) {
        let mut link = Link::to_frozen(rules, AREA);
        let walks: [(&str, &[Key], usize, usize); 6] = [
            ("2", &[Down, Up], 20, NEW_PAGE),
            ("3", &[Down, Up], 20, NEW_PAGE),
            ("1", &[Down, Up], 20, NEW_PAGE),
            ("M", &[Right, Left, Right, Left], 3, PAN),
            ("1", &[Right, Down, Left, Up], 8, PAN),
            ("2", &[Down, Up], 20, PAN),
        ];
        for (pane, keys, run, most) in walks {
            link.press(pane);
            let sizes = link.walk(keys, run);
            let Some((median, worst)) = sizes.get(sizes.len() / 2).zip(sizes.last()) else { continue };
            assert!(*median <= MEDIAN && *worst <= most, "{rules}, {pane} {keys:?}: {sizes:?}");
        }
    }
}

#[test]
fn a_cursor_key_keeps_to_its_target_with_the_map_and_the_details_in_view() {
    use Key::{Down, Left, Right, Up};
    for rules in sampled(wartable::rules::ALL).map(|rules| rules.info.id) {
        let mut link = Link::to_frozen(rules, Rect::new(0, 0, 160, 48));
        for (pane, keys) in [("2", &[Down, Up][..]), ("1", &[Right, Down, Left, Up])] {
            link.press(pane);
            let sizes = link.walk(keys, 8);
            assert!(
                sizes[sizes.len() / 2] <= 600 && sizes[sizes.len() - 1] <= 2 * NEW_PAGE,
                "{rules}, {pane}: {sizes:?}"
            );
        }
    }
}
