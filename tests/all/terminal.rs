//! The real program in a real pseudo-terminal.
#![cfg(unix)]

use crate::{
    pty::Pty,
    support::{Club, SAVE},
};
use portable_pty::CommandBuilder;
use serde_json::json;

fn dashboard(club: &Club) -> Pty {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_wartable"));
    command.arg(club.path(SAVE));
    let mut pty = Pty::start(command, 80, 24);
    pty.wait_for("q quit");
    assert!(pty.parser.screen().alternate_screen() && pty.parser.screen().bracketed_paste());
    pty
}

fn assert_restored(pty: &Pty) {
    let screen = pty.parser.screen();
    assert!(!screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor());
    assert!(format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON"));
}

#[test]
fn a_full_turn_with_a_battle_and_a_retreat_by_keys() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    for (keys, text) in [
        ("f", "R1 is ordered: fortify."),
        ("mc3", "R1 there"),
        ("\r", "Orders 2/2"),
        ("n", "Close the orders"),
        ("\rn\r", "Battle in C3: R1 with 2250 points against B1 with 2000."),
        ("\r\r", "+12.5% (250)"),
        ("w\x1b[B\r\r", "The battle in C3: B1 won."),
        ("n\rn\r", "B1 won and took C3 from Red."),
        ("\r", "Where does R1 retreat to from C3?"),
        ("bx\x083\r", "R1 retreated from C3 to B3."),
        ("n\rn\r", "Turn 2/30"),
    ] {
        pty.send(keys);
        pty.wait_for(text);
    }
    pty.send("q");
    assert_eq!(pty.finish(), 0);
    assert_restored(&pty);
    let position = club.position();
    assert_eq!(
        (&position["banners"]["red-1"]["at"], &position["sections"]["C3"]["owner"]),
        (&json!("B3"), &json!("blue"))
    );

    let mut pty = dashboard(&club);
    pty.send("u");
    pty.wait_for("Turn 1/30");
    pty.send("\x03");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_paste_with_carriage_returns_is_not_keys() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    pty.send("\x1b[200~Red 1 fortify\rquit\r\x1b[201~");
    pty.wait_for("1 order read");
    pty.send("\rq");
    assert_eq!((pty.finish(), &club.position()["orders"]), (0, &json!({ "red-1": "fortify" })));
}

#[test]
fn a_termination_signal_restores_the_terminal() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    let kill = format!("kill {}", pty.child.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(pty.finish(), 143);
    assert_restored(&pty);
}

#[test]
fn a_dead_terminal_ends_the_program_even_when_hangups_are_ignored() {
    use std::io::Read;
    let club = Club::with_skirmish();
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args([
        "-c",
        "trap '' HUP; exec \"$0\" \"$1\"",
        env!("CARGO_BIN_EXE_wartable"),
        club.path(SAVE).to_str().unwrap(),
    ]);
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pair);
    assert!(!child.wait().unwrap().success());
}

/// Runs this test program again in a terminal, where this test panics with the terminal taken.
#[test]
fn a_panic_restores_the_terminal() {
    if std::env::var_os("PANIC_IN_TERMINAL").is_some() {
        std::mem::forget(wartable::tui::Session::enter().unwrap());
        panic!("on purpose");
    }
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--exact", "terminal::a_panic_restores_the_terminal", "--nocapture"]);
    command.env("PANIC_IN_TERMINAL", "1");
    let mut pty = Pty::start(command, 80, 200);
    assert_ne!(pty.finish(), 0);
    assert!(pty.parser.screen().contents().contains("on purpose"));
    assert_restored(&pty);
}
