//! The dashboard, driven by keys and drawn into a buffer.

mod bytes;
mod conquest;
mod entering;
mod going_on;
mod house;
mod key_counts;
mod keys;
mod looks;
mod pasting;
mod running_on;
mod screenshot;
mod set_up;

use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE, tries},
};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use ratatui::{layout::Rect, style::Color};
use serde_json::json;
use wartable::{
    save::Folder,
    tui::{App, Input, Key, Opening, Theme},
};

/// A way to each kind of dialog.
const TOUR: [(&str, &str); 14] = [
    ("panes", ""),
    ("targets", "m"),
    ("next", "~n"),
    ("account", "\nn\n"),
    ("sheet", "\n↓\n"),
    ("standings", "s"),
    ("help", "~?"),
    ("find", "~/eu"),
    ("command", "~:result "),
    ("organize", "~O"),
    ("phases", "~H"),
    ("reminder", "~W\n"),
    ("drawn", "~v"),
    ("drawn_with_orders", "3"),
];

fn demo(rules: &str) -> Desk {
    let club = Club::new();
    club.write(SAVE, wartable::rules::ALL.iter().find(|each| each.info.id == rules).unwrap().info.demo);
    Desk::at(club, PLAIN)
}

#[test]
fn screens_at_80x24() {
    let mut desk = Desk::mid_campaign(PLAIN);
    for (name, keys) in TOUR {
        desk.press(keys);
        insta::assert_snapshot!(format!("{name}_80x24"), desk.screen());
    }
}

#[test]
fn screen_at_120x40() {
    let mut desk = Desk { area: Rect::new(0, 0, 120, 40), ..Desk::mid_campaign(PLAIN) };
    insta::assert_snapshot!("panes_120x40", desk.screen());
    desk.press("n\nn\n\n");
    insta::assert_snapshot!("battles_120x40", desk.screen());
    desk.press("v");
    insta::assert_snapshot!("drawn_120x40", desk.screen());
}

#[test]
fn every_demo_opens_on_the_panes_and_no_key_is_bound_twice() {
    for rules in wartable::rules::ALL {
        let mut desk = Desk { area: Rect::new(0, 0, 100, 50), ..demo(rules.info.id) };
        desk.sees("", "4 Battles");
        for pane in ["", "\t", "\t", "\t"] {
            desk.sees(&format!("{pane}?"), "the keys that work now");
            let screen = desk.screen();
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
            desk.press("~");
        }
    }
}

#[test]
fn every_screen_draws_at_every_small_size() {
    let sweep = |desk: &Desk| {
        for (width, height) in [0, 1, 2, 7, 63, 64, 65, 79]
            .into_iter()
            .flat_map(|width| [0, 1, 3, 15, 16, 17, 33].map(|height| (width, height)))
        {
            let text: String = desk.buffer(width, height).content.iter().map(|cell| cell.symbol()).collect();
            let fits = width >= 64 && height >= 16;
            assert_eq!(text.contains(['━', '─']), fits, "{width}x{height}");
            assert!(fits || width < 63 || height == 0 || text.contains("too small"), "{width}x{height}");
        }
    };
    let mut desk = Desk::mid_campaign(PLAIN);
    for (_, keys) in TOUR {
        desk.press(keys);
        sweep(&desk);
    }
    let mut lobby = Desk::in_lobby();
    for keys in ["", "?", "~\n", "\n", "\n\n\n\n\n\n\n\n"] {
        lobby.press(keys);
        sweep(&lobby);
    }
}

#[test]
fn an_order_takes_three_keys_and_moves_on_to_the_next_banner() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("m", "C2  100% held by Red; open");
    assert!(!desk.screen().contains("recover"));
    desk.sees("d\n", ">B1 no order");
    desk.sees("f", "Orders 2/2");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "move D3", "blue-1": "fortify" }));
    desk.sees("u", "Undid `order blue-1 fortify`");
    desk.sees("U", "B1 fortify");
}

#[test]
fn a_mistyped_target_is_neither_cut_nor_run_as_keys() {
    let mut desk = Desk::mid_campaign(PLAIN);
    let before = desk.club.read(SAVE);
    ["m319\n", "~m4\n", "~muhl\n"].into_iter().for_each(|keys| desk.sees(keys, "is not a legal option"));
    desk.sees("~m4\n", "does not border");
    desk.sees("~:end\n", "End the campaign?");
    assert_eq!(desk.club.read(SAVE), before);
}

#[test]
fn undo_and_quit_act_at_once_except_in_text() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.sees("nyn\n", "[Battles]");
    desk.sees("lu", "[Execute]");
    desk.sees(":qu", ":qu");
    desk.sees("~/q", ": q");
    assert!(!desk.press("~n?~q"));
}

#[test]
fn alliances_questions_and_dice_need_no_shell() {
    let mut desk = Desk::at(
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
    desk.sees("a\ngr\n", "Red and Green are now allies.");
    desk.sees(":b1 mo\tc3\n", "B1 is ordered: move C3.");
    desk.sees("n\nn\n\n", "Waiting for 2 answers");
    insta::assert_snapshot!("questions_80x24", desk.screen());
    desk.sees("w", "N15");
    desk.sees("~\nmr", "Waiting for 2 throws");
    desk.sees("4\n", "shows 1 to 3, not \"4\"");
    desk.sees("~\n2\n5\n", "R1 places a hill (rolled 5).");
    desk.sees("n\n\n", "models from G1");
    let side = &desk.club.position()["battles"]["C3"]["sides"]["red-1"];
    assert_eq!((&side["points"], &side["rerolls"]), (&json!(2200), &json!(3)));
}

#[test]
fn pasted_text_is_read_as_orders_and_never_runs_as_keys() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    assert!(desk.app.handle(Input::Paste("quit\nRed 1 fortify\nBlue 1 move A1\n".into()), desk.area).is_continue());
    desk.sees("", "REFUSED: B1 stands in D3");
    assert_eq!(desk.club.position()["orders"], json!({}));
    desk.sees("\n", "1 order kept, 1 refused.");
    assert_eq!(desk.club.position()["orders"], json!({ "red-1": "fortify" }));
}

#[test]
fn a_key_on_an_outdated_screen_is_not_carried_out() {
    let mut desk = Desk::at(Club::with_skirmish(), PLAIN);
    desk.press("n");
    desk.club.ok(&format!("step {SAVE}"));
    desk.sees("\n", "changed elsewhere");
    assert_eq!(desk.club.position()["phase"], "execute");
}

#[test]
fn a_newcomer_may_be_undone_whatever_names_it() {
    let with_newcomer = || {
        let club = Club::with_skirmish();
        club.does("admit White");
        Desk::at(club, PLAIN)
    };
    let undo_elsewhere = |desk: &mut Desk| {
        desk.club.does("undo");
        assert!(desk.app.tick().is_continue());
    };
    let mut desk = with_newcomer();
    desk.paste("White:\n1 hold\n");
    desk.sees("\nuuI", "White");

    let mut desk = with_newcomer();
    desk.sees("/white\n↓m", "W1 move");
    undo_elsewhere(&mut desk);
    desk.sees("", "Someone else has changed the campaign");

    let mut desk = with_newcomer();
    desk.paste("1 hold\nRed 1 fortify\n");
    desk.sees("fwhite\n", "Message from White");
    undo_elsewhere(&mut desk);
    desk.sees("\n", "1 order kept");

    let mut desk = with_newcomer();
    desk.club.does("step");
    assert!(desk.app.tick().is_continue());
    desk.sees("<", "LOOKING BACK");
    desk.club.does("undo");
    undo_elsewhere(&mut desk);
    assert!(!desk.screen().contains("White"), "{}", desk.screen());
}

#[test]
fn the_guided_set_up_reaches_the_first_orders() {
    let mut desk = Desk::in_lobby();
    desk.sees("\nnord\nClub Night\n\n1500\n\n1\n", "must be from 2 to");
    desk.app.handle(Input::Key(Key::Backspace), desk.area).continue_value().unwrap();
    desk.sees("2\n\n\n\nskav\n", "12 Foxhollow");
    desk.sees("\nred\n", "There is a faction Red already");
    desk.sees("~\nQuiet Ones\n\nOrcs\n\n\n\n\n\n", "waiting for: Red, Quiet Ones");
    let position: serde_json::Value = serde_json::from_str(&desk.club.ok("show club-night --json")).unwrap();
    assert_eq!(
        (&position["factions"]["red"]["army"], &position["factions"]["quiet-ones"]["hq"]),
        (&json!("Skaven"), &json!("40"))
    );

    let app = App::new(Opening::Picker(Folder(desk.club.path("saves"))), PLAIN);
    let mut desk = Desk { app, ..desk };
    desk.sees("", "Nordland. Turn 1/30, Orders");
    desk.sees("\n", "2 Banners");
}

#[test]
fn a_plain_terminal_gets_no_colour_and_only_ascii() {
    let mut desk = Desk::mid_campaign(Theme { colour: false, ascii: true, ..Theme::USUAL });
    for (_, keys) in TOUR {
        desk.press(keys);
        let buffer = desk.buffer(120, 40);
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
    let mut desk = Desk::mid_campaign(PLAIN);
    let before = desk.screen();
    desk.press("~[A~[B~[C~[D");
    assert_eq!(desk.screen(), before);
}

/// Keys, pastes and other people's changes at random, at every kind of seat. Returns the turn that was reached.
fn hammer(seed: u64, inputs: usize) -> u64 {
    // Without R, W and I, whose menus could write files anywhere.
    let keys: Vec<char> =
        "\n\n\n\n\n\n\nnnnn↓↓↓\t~~~mhfrxcgwdpaetisl?/:uU1234 é北vMyzobOOFTHLEYNS<<>P".chars().collect();
    let pastes = [
        "1 hold\n2 -> 7",
        "Red:\n1 fortify\nblah 3",
        "+7d",
        "fri 20:00",
        "",
        "\n",
        "ready",
        "北 1 move 北\n\n",
        "none",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let (club, rules) = (Club::new(), wartable::rules::ALL);
    club.write(SAVE, rules[seed as usize % rules.len()].info.demo);
    let mut desk =
        Desk { area: Rect::new(0, 0, 64 + below(3) as u16 * 30, 16 + below(3) as u16 * 12), ..Desk::at(club, PLAIN) };
    let factions: Vec<String> = desk.club.position()["factions"].as_object().unwrap().keys().cloned().collect();
    for index in 0..inputs {
        match below(200) {
            _ if index == inputs * 3 / 4 => desk.take_seat(factions.get(below(factions.len() + 1)).map_or("", |id| id)),
            0 => drop(desk.club.run(&format!("{} {SAVE}", ["undo", "step --defaults"][below(2)]))),
            1..=8 => desk.paste(pastes[below(pastes.len())]),
            9..=20 => assert!(desk.app.tick().is_continue()),
            21..=30 => desk.key([Key::Backspace, Key::Left, Key::Up, Key::End, Key::Right][below(5)]),
            _ => assert!(desk.press(&keys[below(keys.len())].to_string())),
        }
        desk.screen();
    }
    desk.club.ok(&format!("check {SAVE}"));
    desk.club.position()["turn"].as_u64().unwrap()
}

#[test]
fn random_keys_leave_a_sound_save() {
    assert!((0..5).all(|seed| hammer(seed, tries(300)) > 0));
}

#[test]
#[ignore = "takes minutes"]
fn fuzz_the_keys() {
    for seed in 5..405 {
        assert!(std::panic::catch_unwind(|| hammer(seed, 1500)).is_ok(), "seed {seed}");
    }
}

#[test]
fn the_guided_set_up_of_vogen_leaves_the_starts_to_the_hat() {
    let mut desk = Desk::in_lobby();
    desk.sees("\nvog\n\n\n\n\n2\n\n\n\n\n", "draw them from a hat");
    desk.sees("\n\n\n\n\n", "Turn 0");
    let position: serde_json::Value = serde_json::from_str(&desk.club.ok("show vogen-1 --json")).unwrap();
    assert!(position["squares"].as_object().unwrap().values().all(|square| square["pins"] == json!([])));
}
