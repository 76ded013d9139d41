//! The real program in a real pseudo-terminal.

use crate::{
    pty::Pty,
    support::{Club, SAVE},
};
use portable_pty::{CommandBuilder, PtySize};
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
        ("\r\r", "+2.5% (50)"),
        ("w\x1b[B\r", "The battle in C3: B1 won."),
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
fn no_way_of_pasting_runs_as_keys() {
    let club = Club::with_skirmish();
    club.does("order Red 1 fortify");
    let before = club.read(SAVE);
    let (bare, marked) = ("June\rsend in the dogs\r", "\x1b[200~June\rsend in the dogs\r\x1b[201~");
    let ways: [&dyn Fn(&mut Pty); 4] =
        [&|pty| pty.send(bare), &|pty| pty.trickle(marked), &|pty| pty.send(&format!("\x1b{marked}")), &|pty| {
            pty.send(&format!("\x1b{bare}"))
        }];
    for paste in ways {
        let mut pty = dashboard(&club);
        paste(&mut pty);
        pty.wait_for("send in the dogs");
        pty.send("q");
        assert_eq!((pty.finish(), club.read(SAVE)), (0, before.clone()));
    }
}

#[test]
fn typing_ahead_loses_nothing() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    pty.send("fh");
    pty.wait_for("K runs it as keys");
    pty.send("K");
    pty.wait_for("Orders 2/2");
    pty.send(&format!("{}{}n\r", "\x1b[B\x1b[A".repeat(200), "jk".repeat(600)));
    pty.wait_for("[Execute]");
    pty.send("q");
    assert_eq!((pty.finish(), &club.position()["orders"]), (0, &json!({ "red-1": "fortify", "blue-1": "hold" })));
}

#[test]
fn nothing_unfinished_blocks_ctrl_c() {
    let club = Club::with_skirmish();
    for unfinished in ["\x1b[", "\x1b[1;", "\x1bO", "\x1b[200~Red 1"] {
        let mut pty = dashboard(&club);
        pty.send(&format!("{unfinished}\x03"));
        assert_eq!(pty.finish(), 0);
        assert_restored(&pty);
    }
}

#[test]
fn an_unfinished_paste_hides_no_news_and_is_read_in_the_end() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    pty.send("\x1b[200~Red 1 fortify");
    pty.wait_for("1 order read");
    pty.send("\r\x1b[");
    pty.wait_for("1 order kept");
    club.does("step");
    pty.wait_for("[Execute]");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_revoked_seat_closes_in_the_midst_of_a_paste() {
    let club = Club::with_skirmish();
    club.write("key.pub", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f");
    let invitation = club.does("invite blue --key key.pub");
    let forced = invitation.split_once("command=\"").unwrap().1.split_once('"').unwrap().0;
    let mut command = CommandBuilder::from_argv(shlex::split(forced).unwrap().into_iter().map(Into::into).collect());
    command.env_remove("SSH_ORIGINAL_COMMAND");
    let mut pty = Pty::start(command, 80, 24);
    pty.wait_for("q quit");
    pty.send("\x1b[200~");
    club.does("revoke blue");
    pty.wait_for("revoked");
    assert_eq!(pty.finish(), 1);
}

#[test]
fn a_new_size_is_drawn_without_a_key() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    pty.master.resize(PtySize { rows: 10, cols: 60, ..PtySize::default() }).unwrap();
    pty.wait_for("too small");
    pty.send("q");
    assert_eq!(pty.finish(), 0);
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
    let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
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

#[test]
fn ctrl_l_repaints_a_spoilt_screen() {
    let club = Club::with_skirmish();
    let mut pty = dashboard(&club);
    let whole = pty.parser.screen().contents();
    pty.parser.process(b"\x1b[2J\x1b[7mBroadcast message");
    pty.send("\x0c");
    pty.wait_for("q quit");
    assert_eq!(pty.parser.screen().contents(), whole);
}
