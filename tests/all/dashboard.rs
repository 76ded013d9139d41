//! The dashboard, driven by keys and drawn into a buffer.

use crate::support::{Club, SAVE, in_project};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer, layout::Rect, style::Color};
use serde_json::json;
use wartable::{
    save::{Folder, SaveFile},
    tui::{App, Input, Key, Opening, Theme},
};

const PLAIN: Theme = Theme { colour: true, ascii: false };

struct Seat {
    club: Club,
    app: App,
    area: Rect,
}

impl Seat {
    fn at(club: Club, theme: Theme) -> Self {
        let app = App::new(Opening::Campaign(Box::new(SaveFile::open(&club.path(SAVE)).unwrap())), theme);
        Self { club, app, area: Rect::new(0, 0, 80, 24) }
    }

    /// A frozen save, so that a new demo does not change the snapshots.
    fn mid_campaign(theme: Theme) -> Self {
        let club = Club::new();
        club.write(SAVE, std::fs::read(in_project("tests/saves/format-1-nordland.toml")).unwrap());
        Self::at(club, theme)
    }

    fn in_lobby() -> Self {
        let club = Club::new();
        Self { app: App::new(Opening::Picker(Folder(club.path("saves"))), PLAIN), club, area: Rect::new(0, 0, 80, 24) }
    }

    /// Presses keys: line feed is Enter, ~ is Esc and ↓ is Down. Returns whether the program goes on.
    fn press(&mut self, keys: &str) -> bool {
        let key = |c| match c {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '~' => Key::Esc,
            '↓' => Key::Down,
            c => Key::Char(c),
        };
        keys.chars().all(|c| self.app.handle(Input::Key(key(c)), self.area).is_continue())
    }

    fn buffer(&self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    fn screen(&self) -> String {
        let buffer = self.buffer(self.area.width, self.area.height);
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(self.area.width.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    fn sees(&mut self, keys: &str, text: &str) {
        assert!(self.press(keys));
        assert!(self.screen().contains(text), "after {keys:?}, no {text:?} in\n{}", self.screen());
    }
}

/// A way to each kind of dialog.
const TOUR: [(&str, &str); 9] = [
    ("panes", ""),
    ("targets", "m"),
    ("next", "~n"),
    ("account", "\nn\n"),
    ("sheet", "\n↓\n"),
    ("standings", "s"),
    ("help", "~?"),
    ("find", "~/eu"),
    ("command", "~:result "),
];

#[test]
fn screens_at_80x24() {
    let mut seat = Seat::mid_campaign(PLAIN);
    for (name, keys) in TOUR {
        seat.press(keys);
        insta::assert_snapshot!(format!("{name}_80x24"), seat.screen());
    }
}

#[test]
fn screen_at_120x40() {
    let mut seat = Seat { area: Rect::new(0, 0, 120, 40), ..Seat::mid_campaign(PLAIN) };
    insta::assert_snapshot!("panes_120x40", seat.screen());
    seat.press("n\nn\n\n");
    insta::assert_snapshot!("battles_120x40", seat.screen());
}

#[test]
fn every_demo_opens_on_the_panes_and_no_key_is_bound_twice() {
    for rules in wartable::rules::ALL {
        let club = Club::new();
        club.write(SAVE, rules.info.demo);
        let mut seat = Seat { area: Rect::new(0, 0, 100, 50), ..Seat::at(club, PLAIN) };
        seat.sees("", "4 Battles");
        for pane in ["2", "4"] {
            seat.sees(&format!("{pane}?"), "the keys that work now");
            let screen = seat.screen();
            let keys: Vec<&str> = screen
                .lines()
                .filter_map(|line| line.strip_prefix("┃ ")?.split([' ', ',']).next())
                .filter(|key| key.len() == 1)
                .collect();
            assert!(
                keys.len() > 10 && itertools::Itertools::all_unique(&mut keys.iter()),
                "{}: {keys:?}",
                rules.info.id
            );
            seat.press("~");
        }
    }
}

#[test]
fn every_screen_draws_at_every_small_size() {
    let sweep = |seat: &Seat| {
        for (width, height) in [0, 1, 2, 7, 63, 64, 65, 79]
            .into_iter()
            .flat_map(|width| [0, 1, 3, 15, 16, 17, 33].map(|height| (width, height)))
        {
            let text: String = seat.buffer(width, height).content.iter().map(|cell| cell.symbol()).collect();
            let fits = width >= 64 && height >= 16;
            assert_eq!(text.contains(['━', '─']), fits, "{width}x{height}");
            assert!(fits || width < 63 || height == 0 || text.contains("too small"), "{width}x{height}");
        }
    };
    let mut seat = Seat::mid_campaign(PLAIN);
    TOUR.into_iter().for_each(|(_, keys)| (seat.press(keys), sweep(&seat)).1);
    let mut lobby = Seat::in_lobby();
    ["", "?", "~\n", "\n", "\n\n\n\n\n\n\n\n"].into_iter().for_each(|keys| (lobby.press(keys), sweep(&lobby)).1);
}

#[test]
fn an_order_takes_three_keys_and_moves_on_to_the_next_banner() {
    let mut seat = Seat::at(Club::with_skirmish(), PLAIN);
    seat.sees("m", "C2  100% held by Red; open");
    assert!(!seat.screen().contains("recover"));
    seat.sees("d\n", ">B1 no order");
    seat.sees("f", "Orders 2/2");
    assert_eq!(seat.club.position()["orders"], json!({ "red-1": "move D3", "blue-1": "fortify" }));
    seat.sees("u", "Undid `order blue-1 fortify`");
    seat.sees("U", "B1 fortify");
}

#[test]
fn a_mistyped_target_is_neither_cut_nor_run_as_keys() {
    let mut seat = Seat::mid_campaign(PLAIN);
    let before = seat.club.read(SAVE);
    ["m319\n", "~m4\n", "~muhl\n"].into_iter().for_each(|keys| seat.sees(keys, "is none of the legal options"));
    seat.sees("~:end\n", "End the campaign?");
    assert_eq!(seat.club.read(SAVE), before);
}

#[test]
fn undo_and_quit_act_at_once_except_in_text() {
    let mut seat = Seat::at(Club::with_skirmish(), PLAIN);
    seat.sees("n\nn\n", "[Battles]");
    seat.sees("lu", "[Execute]");
    seat.sees(":qu", ":qu");
    seat.sees("~/q", ": q");
    assert!(!seat.press("~n?q"));
}

#[test]
fn alliances_questions_and_dice_need_no_shell() {
    let mut seat = Seat::at(
        Club::with_campaign(
            "options = { dice = 'table' }
            faction = [
              { name = 'Red', army = 'Dark Elves', hq = 'A1', banners = [{ at = 'C3', fortified = true }] },
              { name = 'Blue', hq = 'E5', banners = ['D3'] },
              { name = 'Green', hq = 'A5', banners = ['B3'] },
            ]",
        ),
        PLAIN,
    );
    seat.sees("a\ngr\n", "Red and Green are now allies.");
    seat.sees(":b1 mo\tc3\n", "B1 is ordered: move C3.");
    seat.sees("n\nn\n\n", "Waiting for 2 answers");
    insta::assert_snapshot!("questions_80x24", seat.screen());
    seat.sees("w", "N15");
    seat.sees("~\nmr", "Waiting for 2 throws");
    seat.sees("\n4\n", "shows 1 to 3, not \"4\"");
    seat.sees("~\n2\n5\n", "R1 places a hill (rolled 5).");
    seat.sees("n\n\n", "models from G1");
    let side = &seat.club.position()["battles"]["C3"]["sides"]["red-1"];
    assert_eq!((&side["points"], &side["rerolls"]), (&json!(2200), &json!(3)));
}

#[test]
fn pasted_text_is_read_as_orders_and_never_runs_as_keys() {
    let mut seat = Seat::at(Club::with_skirmish(), PLAIN);
    assert!(seat.app.handle(Input::Paste("quit\nRed 1 fortify\nBlue 1 move A1\n".into()), seat.area).is_continue());
    seat.sees("", "REFUSED: B1 stands in D3");
    assert_eq!(seat.club.position()["orders"], json!({}));
    seat.sees("\n", "1 order kept, 2 refused.");
    assert_eq!(seat.club.position()["orders"], json!({ "red-1": "fortify" }));
}

#[test]
fn a_key_on_an_outdated_screen_is_not_carried_out() {
    let mut seat = Seat::at(Club::with_skirmish(), PLAIN);
    seat.press("n");
    seat.club.ok(&format!("step {SAVE}"));
    seat.sees("\n", "changed elsewhere");
    assert_eq!(seat.club.position()["phase"], "execute");
}

#[test]
fn the_guided_set_up_reaches_the_first_orders() {
    let mut seat = Seat::in_lobby();
    seat.sees("\nnord\nClub Night\n\n\n1500\n\n1\n", "must be from 2 to");
    seat.app.handle(Input::Key(Key::Backspace), seat.area).continue_value().unwrap();
    seat.sees("2\n\n\nskav\n", "12 Foxhollow");
    seat.sees("\nred\n", "There is a faction Red already");
    seat.sees("~\nQuiet Ones\n\nOrcs\n\n\n", "waiting for: Red, Quiet Ones");
    let position: serde_json::Value = serde_json::from_str(&seat.club.ok("show club-night --json")).unwrap();
    assert_eq!(
        (&position["factions"]["red"]["army"], &position["factions"]["quiet-ones"]["hq"]),
        (&json!("Skaven"), &json!("40"))
    );

    let app = App::new(Opening::Picker(Folder(seat.club.path("saves"))), PLAIN);
    let mut seat = Seat { app, ..seat };
    seat.sees("", "Nordland. Turn 1/30, Orders");
    seat.sees("\n", "2 Banners");
}

#[test]
fn a_plain_terminal_gets_no_colour_and_only_ascii() {
    let mut seat = Seat::mid_campaign(Theme { colour: false, ascii: true });
    for (_, keys) in TOUR {
        seat.press(keys);
        let buffer = seat.buffer(120, 40);
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    }
}

#[test]
fn a_split_arrow_key_does_nothing() {
    let mut seat = Seat::mid_campaign(PLAIN);
    let before = seat.screen();
    seat.press("~[A~[B~[C~[D");
    assert_eq!(seat.screen(), before);
}

#[test]
fn random_keys_leave_a_save_that_opens() {
    let keys: Vec<char> = "\n\n\n\n\n\nnnnn↓↓\t~~mhfrxcgwdpaetisl?/:uU1234 é北".chars().collect();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut seat = Seat { area: Rect::new(0, 0, 64, 16), ..Seat::at(Club::with_skirmish(), PLAIN) };
    for _ in 0..1500 {
        seat.press(&keys[rng.next_u32() as usize % keys.len()].to_string());
        seat.screen();
    }
    assert!(seat.club.position()["turn"].as_u64() > Some(1));
}
