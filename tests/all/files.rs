//! Maps and setups with mistakes in them.

use crate::support::{Club, SAVE};
use serde_json::json;

fn refusal(setup: &str, map: &str) -> String {
    let club = Club::new();
    club.write("setup.toml", setup);
    club.write("vale.toml", map);
    let err = club.refused(&format!("new {SAVE} --setup setup.toml"));
    assert!(!club.path(SAVE).exists());
    err
}

#[test]
fn all_mistakes_of_a_setup_and_its_map_are_listed_at_once() {
    let map = "name = 'Vale'
[[section]]
id = 38
terain = 'forest'
borders = [37, 83, 38]
[[section]]
id = 37
terrain = 'raod'
rivers = [5]
bridges = [38]
[[section]]
id = 5
special = 'herdstone'
[[section]]
id = 5
";
    let setup = "name = 'Winter'
rules = 'nordland'
map = 'vale.toml'
turn = 0
alliances = [['Red', 'Bleu']]
[options]
pionts = 500
dice = 'tabel'
[[faction]]
name = 'Red'
army = 'Skavne'
hq = 5
sections = [37]
[[faction]]
name = 'Blue'
sections = [37]
banners = [{ at = 5, fortifed = true }]
";
    insta::assert_snapshot!(refusal(setup, map));
}

#[test]
fn each_kind_of_mistake_is_named() {
    let factions = "faction = [{ name = 'Red', hq = 12 }, { name = 'Blue', hq = 40 }]";
    let head = "name = 'W'\nrules = 'nordland'\nmap = 'nordland'\n";
    for (setup, cause) in [
        (format!("{head}turn = \n{factions}"), "setup.toml:4"),
        (format!("{head}{}", factions.replace("Blue", "red")), "there is a faction Red already"),
        (format!("{head}{}", factions.replace("Blue", "Red 2")), "one reads as a piece of the other"),
        (format!("{head}{}", factions.replace("'Blue'", "\"B\\u001b[2J\"")), "control characters"),
        (format!("{head}{}", factions.replace("40", "12")), "12 is the HQ of Red already"),
        (format!("{head}faction = [{{ name = 'Red', hq = 12 }}]"), "from 2 to 64 factions"),
        (format!("{head}options = {{ points = {{ one = 5 }} }}\n{factions}"), "\"one\" is not a turn"),
        (format!("{}{factions}", head.replace("map = 'nordland'", "map = 'vael.toml'")), "did you mean vale.toml?"),
        (format!("{}{factions}", head.replace("rules = 'nordland'", "rules = 'nordlnad'")), "did you mean nordland?"),
        (String::new(), "`rules` is missing"),
        (format!("{head}turn = “4”"), "straight quotes"),
        (format!("{head}[faction]\n[faction]"), "[[double brackets]]"),
        (format!("{head}{factions}\n[options]\nrazed = [3]"), "move it up"),
    ] {
        let err = refusal(&setup, "");
        assert!(err.contains(cause) && !err.contains('\x1b'), "{setup}\n{err}");
    }
}

#[test]
fn a_doubtful_setup_is_accepted_with_warnings() {
    let club = Club::new();
    let factions = "faction = [{ name = 'Red', army = 'Skavne', hq = 12 }, { name = 'Rust', hq = 24 }, { name = 'Blue', hq = 27 }]";
    club.write("setup.toml", format!("name = 'W'\nrules = 'nordland'\nmap = 'nordland'\n{factions}"));
    let ran = club.run(&format!("new {SAVE} --setup setup.toml"));
    assert_eq!(ran.status, 0);
    assert!(
        ran.err.contains("did you mean Skaven?")
            && ran.err.contains("at least 2 steps from the edge, and 12 Foxhollow"),
        "{}",
        ran.err
    );
    assert_eq!(club.position()["factions"]["rust"]["tag"], json!("Ru"));
}

#[test]
fn the_bundled_maps_starts_are_legal_and_draw_no_warning() {
    let map: toml::Table = wartable::rules::bundled_map("nordland").unwrap().text.parse().unwrap();
    for count in 2..=8 {
        let hqs = map["starts"][count.to_string()].as_array().unwrap();
        let factions: String = hqs.iter().map(|hq| format!("[[faction]]\nname = 'House {hq}'\nhq = {hq}\n")).collect();
        let club = Club::new();
        club.write("setup.toml", format!("name = 'W'\nrules = 'nordland'\nmap = 'nordland'\n{factions}"));
        let ran = club.run(&format!("new {SAVE} --setup setup.toml"));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn every_usual_encoding_reads_the_same() {
    use encoding_rs::{UTF_8, WINDOWS_1251, WINDOWS_1252};
    let western =
        ["Grünwald", "Forêt", "Château d’Œx", "Ærø", "Peña", "São João", "Città", "£5 – “ok”", "Åsgård", "Crèvecœur"];
    let others = [(WINDOWS_1251, "Новгород Великий"), (UTF_8, "Łódź"), (UTF_8, "\u{feff}Łódź")];
    for (encoding, name) in western.map(|name| (WINDOWS_1252, name)).into_iter().chain(others) {
        let saved = format!("{name}: 2\r\n\r\n2: 1\r3: 2\n");
        let meant = format!("{}: 2\n\n2: 1\n3: 2\n", name.trim_start_matches('\u{feff}'));
        assert_eq!(wartable::text::decode(encoding.encode(&saved).0.into()), meant);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide = format!("\u{feff}{meant}").encode_utf16().flat_map(order).collect();
            assert_eq!(wartable::text::decode(wide), meant);
        }
    }
}

#[test]
fn an_invitation_starts_its_own_line_and_only_for_a_key_that_sshd_takes() {
    use base64::{Engine, prelude::BASE64_STANDARD};
    let club = Club::with_skirmish();
    let invite = |kind: &str, fields: &[&[u8]]| {
        let all = [&[kind.as_bytes()], fields].concat();
        let key = all.iter().flat_map(|field| [&(field.len() as u32).to_be_bytes(), *field].concat());
        club.write("key.pub", format!("{kind} {} anna", BASE64_STANDARD.encode(key.collect::<Vec<_>>())));
        club.run(&format!("invite {SAVE} red --key key.pub"))
    };
    let keys = format!("ssh-ed25519 AAAA mine{}", invite("ssh-rsa", &[&[1, 0, 1], &[200; 128]]).out);
    assert!(keys.lines().nth(1).unwrap().starts_with("command="), "{keys}");
    for (ran, cause) in [
        (invite("ssh-dss", &[&[200; 128], &[200; 20], &[200; 128], &[200; 128]]), "does not take this type"),
        (invite("ssh-rsa", &[&[1, 0, 1], &[100; 128]]), "too short"),
        (invite("ssh-ed25519-cert-v01@openssh.com", &[&[7; 32], &[7; 32]]), "certificate"),
    ] {
        assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
}
