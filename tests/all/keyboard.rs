//! What the terminal's bytes and their times are taken for. No clock runs here.

use itertools::Itertools;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use std::time::{Duration, Instant};
use wartable::tui::{Input, Key, Keyboard};

const MESSAGE: &str = "June\rsend in the dögs\r";
const MARKED: &str = "\x1b[200~June\rsend in the dögs\r\x1b[201~";

/// All that comes of `arrivals`, each of them after a pause in milliseconds.
pub fn inputs(arrivals: &[(u64, &[u8])]) -> Vec<Input> {
    let mut now = Instant::now();
    let (mut keyboard, mut inputs) = (Keyboard::new(now), Vec::new());
    for (pause, bytes) in arrivals {
        now += Duration::from_millis(*pause);
        inputs.extend(keyboard.pause(now));
        inputs.extend(keyboard.receive(bytes, now));
    }
    inputs.extend(keyboard.pause(now + Duration::from_secs(1)));
    assert_eq!(keyboard.due(), None);
    inputs
}

fn told(arrivals: &[(u64, &[u8])]) -> String {
    let words = |input: Input| match input {
        Input::Key(key) => key.to_string(),
        Input::Paste(text) => format!("paste({text})"),
        Input::LongerPaste { text, .. } => format!("longer({text})"),
        Input::Burst(burst) => format!("burst({})", burst.text()),
        Input::Resize => unreachable!(),
    };
    inputs(arrivals).into_iter().map(words).join(" ").replace('\n', "⏎")
}

fn at_once(bytes: &str) -> String {
    told(&[(0, bytes.as_bytes())])
}

fn apart(pause: u64, bytes: &str) -> String {
    told(&bytes.as_bytes().chunks(1).map(|byte| (pause, byte)).collect_vec())
}

#[test]
fn quick_typing_is_keys() {
    for (bytes, keys) in [
        ("n\r", "n Enter"),
        ("n\r\nn\n", "n Enter n Enter"),
        ("m41\r", "m 4 1 Enter"),
        ("mc3\r", "m c 3 Enter"),
        ("24\r", "2 4 Enter"),
        ("4w\r\r", "4 w Enter Enter"),
        ("\tjjf", "Tab j j f"),
        ("uuu", "u u u"),
        ("w\x1b[B\r", "w Down Enter"),
        ("\x1bq", "Esc q"),
        ("\x1b\x1bO", "Esc Esc O"),
        ("\x08\x7f\x12\x1bOA\x1b[1;5C\x1b[Z\x1b[3~", "Backspace Backspace Ctrl-R Up Right Shift-Tab Delete"),
        ("\x1bOP\x1b[11~\x1b[[A\x1bOQ\x1b[24~", "F1 F1 F1"),
    ] {
        assert_eq!((at_once(bytes), apart(2, bytes)), (keys.into(), keys.into()));
    }
}

#[test]
fn text_that_arrives_together_is_a_burst() {
    let column = "12\r".repeat(10);
    for text in [MESSAGE, "no\r", "ok\r", "run", "1 hold", "1>41\r", "B2\t41\r", "北の", &column] {
        let burst = format!("burst({})", text.replace('\r', "⏎"));
        assert_eq!((at_once(text), apart(2, text)), (burst.clone(), burst));
    }
    assert_eq!(at_once("\x1b[1mRed\x1b[0m 1 hold\x03"), "burst(Red 1 hold) Ctrl-C");
    assert_eq!(told(&[(0, b"Red 1 hold\r"), (100, b"u")]), "burst(Red 1 hold⏎u)");
    assert_eq!(apart(2, "just hold"), "j burst(just hold)");
    assert_eq!(apart(40, "run\r"), "r u n Enter");
}

#[test]
fn cursor_keys_do_not_wait_and_are_never_a_paste() {
    let now = Instant::now();
    for (bytes, key) in [("j", Key::Char('j')), ("k", Key::Char('k')), ("\x1b[A", Key::Up), ("\x1b[6~", Key::PageDown)]
    {
        assert_eq!(Keyboard::new(now).receive(bytes.repeat(2000).as_bytes(), now), vec![Input::Key(key); 2000]);
    }
    assert_eq!(at_once(&"\t".repeat(2000)), ["Tab"; 2000].join(" "));
}

#[test]
fn a_marked_paste_is_whole_however_it_is_split() {
    let whole = "(June⏎send in the dögs⏎)";
    for pause in [0, 2, 20, 200] {
        assert_eq!(apart(pause, MARKED).trim_start_matches("Esc "), format!("paste{whole}"));
    }
    assert_eq!(at_once(&format!("\x1b{MARKED}")), format!("Esc paste{whole}"));
    for (at, pause) in (1..MARKED.len()).cartesian_product([2, 100, 700, 5000]) {
        let (head, tail) = MARKED.as_bytes().split_at(at);
        let arrivals = [(0, head), (pause, tail)];
        let keys = inputs(&arrivals).into_iter().filter(|input| matches!(input, Input::Key(key) if *key != Key::Esc));
        assert_eq!(keys.collect_vec(), [], "{at} {pause}");
        assert!(told(&arrivals).ends_with(&whole[1..]), "{at} {pause}: {}", told(&arrivals));
    }
    assert_eq!(at_once("\x1b[200~a\tb\x03\x1b[A\r\n\x1b[201~"), "paste(a\tb\x03\x1b[A⏎)");
}

#[test]
fn nothing_unfinished_takes_a_later_key() {
    for unfinished in ["\x1b[", "\x1b[1;", "\x1b[20", "\x1b[[", "\x1b]", "\x1bP", "\x1bO"] {
        assert!(told(&[(0, unfinished.as_bytes()), (50, b"q")]).ends_with('q'), "{unfinished:?}");
        assert!(at_once(&format!("{unfinished}\x03")).ends_with("Ctrl-C"), "{unfinished:?}");
    }
    assert_eq!(told(&[(0, b"\xe5\x8c"), (0, b"q")]), "q");
    assert_eq!(told(&[(0, b"\x1b[200~Red"), (600, b"q")]), "paste(Red) q");
    assert_eq!(told(&[(0, b"\x1b[200~Red"), (10, b"\x03")]), "Ctrl-C");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn ctrl_c_gets_through_after_any_bytes(
        arrivals in vec((0..600u64, prop_oneof![
            vec(any::<u8>(), 1..5),
            prop::sample::select(vec!["\x1b", "[", "O", "200~", "\x1b[200~", "\x1b[201~", "\x1b[20", "j", "text"])
                .prop_map(Vec::from),
        ]), 0..12),
    ) {
        let arrivals = arrivals.iter().map(|(pause, bytes)| (*pause, &bytes[..])).chain([(0, &b"\x03"[..])]);
        prop_assert_eq!(inputs(&arrivals.collect_vec()).pop(), Some(Input::Key(Key::Ctrl('c'))));
    }
}
