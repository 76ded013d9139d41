//! Past a limit the refusal is clear and cheap, and no save becomes unopenable.

use super::{give, shell};
use crate::support::{Club, SAVE};
use wartable::{
    form::Moment,
    history::{AuditEntry, Campaign, History, Line},
    save::{self, SaveFile},
};

/// Refuses `line` within a few seconds of this unoptimised build's time, and within `megabytes`.
fn refusal(club: &Club, megabytes: usize, line: &str) -> String {
    let ran = shell(club, &format!("ulimit -t 4; ulimit -d {}; exec $0 {line}", megabytes << 10));
    assert_eq!(ran.status, 1, "{line}: {}", ran.err);
    assert!(ran.err.len() < 100_000);
    ran.err
}

#[test]
fn what_is_no_ordinary_file_is_refused_without_hanging() {
    let club = Club::with_skirmish();
    std::fs::File::create(club.path("huge.toml")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_eq!(shell(&club, "mkfifo pipe.toml; mkdir folder.toml").status, 0);
    for (file, cause) in [
        ("./huge.toml", "larger than the limit"),
        ("./pipe.toml", "nothing writes"),
        ("./folder.toml", "folder"),
        ("/dev/zero", "device"),
    ] {
        for line in [format!("show {file}"), format!("new ./new.toml --setup {file}")] {
            assert!(refusal(&club, 30, &line).contains(cause), "{line}");
        }
    }
    assert_eq!(shell(&club, &format!("cat {SAVE} | $0 show /dev/stdin")).status, 0);
}

#[test]
fn a_monstrous_file_is_refused_cheaply() {
    let club = Club::with_skirmish();
    club.write(
        "setup.toml",
        "name = 'W'\nrules = 'nordland'\nmap = 'map.toml'\nfaction = [{ name = 'A', hq = 1 }, { name = 'B', hq = 2 }]",
    );
    let sections = |count: usize, more: &str| -> String {
        (1..=count).fold("name = 'Big'\n".into(), |map: String, id| map + &format!("[[section]]\nid = {id}\n{more}"))
    };
    for (map, megabytes, cause) in [
        (format!("a = {}", "[".repeat(100_000)), 60, "nested at most 80 deep"),
        (format!("a = {}", "{ a = ".repeat(30_000)), 60, "nested at most 80 deep"),
        (format!("{}a = 1", "a.".repeat(100_000)), 60, "nested at most 80 deep"),
        (sections(10_001, ""), 60, "from 1 to 10000 sections"),
        (sections(1_000, "borders = ['nowhere']\n"), 60, "stopped after 100 errors"),
        ((0..30_000).map(|key| format!("key{key} = 1\n")).collect(), 60, "stopped after 100 errors"),
        ("= ".repeat(200_000), 100, "map.toml:1"),
        (format!("a = [{}]", "1,".repeat(5_000_000)), 60, "too many keys and values"),
    ] {
        club.write("map.toml", map);
        let err = refusal(&club, megabytes, "new ./new.toml --setup setup.toml");
        assert!(err.contains(cause), "{cause}: {err}");
    }
}

#[test]
fn every_reader_stops_at_its_limit() {
    let club = Club::with_skirmish();
    let lines = |count: usize, line: &dyn Fn(usize) -> String| (1..=count).map(line).collect::<String>();
    let nodes = lines(400, &|id| format!("{id} "));
    for (list, cause) in [
        ("1: 2\n".repeat(1_000_000), "at most 4 MB"),
        ("\n".repeat(200_000), "100,000 lines"),
        (",".repeat(2_000_000), "a million words or cells"),
        (lines(20_000, &|id| format!("{id}: {}\n", id + 1)), "at most 10000 sections"),
        (format!("id,borders\n{}", lines(20_000, &|id| format!("{id},1\n"))), "at most 10000 sections"),
        (format!("graph {{ {{ {nodes} }} -- {{ {nodes} }} }}"), "at most 100000 borders"),
        (format!("graph {}", "{".repeat(100_000)), "at most 80 deep"),
    ] {
        club.write("list.txt", list);
        let err = refusal(&club, 100, "map import list.txt");
        assert!(err.contains(cause) && err.lines().count() < 9, "{cause}: {err}");
    }
    club.write("large.txt", vec![0x80; 17 << 20]);
    let invite = format!("invite {SAVE} red --key - < large.txt");
    for line in ["map import - < large.txt", "map check large.txt", "verify large.txt -", "show ./large.txt", &invite] {
        assert!(refusal(&club, 150, line).contains("limit of 16 MB"), "{line}");
    }
    let empty_lines = format!("[history.turns]\n1 = '''{}'''", "\n".repeat(5_000_000));
    club.write(SAVE, club.read(SAVE).replace("[history.turns]", &empty_lines));
    assert!(refusal(&club, 100, &format!("show {SAVE}")).contains("more lines than"));
}

#[test]
fn a_command_that_would_take_a_save_past_its_size_is_refused() {
    let start = save::check(&Club::with_skirmish().path(SAVE)).unwrap();
    let club = Club::on_disk();
    let with_padding = |bytes| {
        let lines = vec![Line::new(1, format!("\"{}\"", "x".repeat(bytes)))].into();
        let game = start.game().clone();
        Campaign::new(start.name.clone(), game, History { lines, ..History::default() })
    };
    let most = 60 << 20;
    let room = most + (64 << 20) - save::write(&with_padding(most)).len();
    let mut file = SaveFile::create(&club.path("full.toml"), with_padding(room)).unwrap();
    assert!(give(&mut file, "Red 1 hold").unwrap_err().to_string().contains("limit of 64 MB"));
    assert_eq!(club.path("full.toml").metadata().unwrap().len(), 64 << 20);
}

#[test]
fn any_text_on_the_record_or_in_the_history_can_be_opened_again() {
    let club = Club::with_skirmish();
    let mut file = SaveFile::open(&club.path(SAVE)).unwrap();
    let text = "'''\x7f\n[end]\n\"\"\" \u{85}";
    let note = |campaign: &mut Campaign| {
        campaign.note(Moment::EPOCH, AuditEntry::Replayed { turn: 1, from_turn: 1, reason: text.into() });
        Ok(())
    };
    file.change(note).unwrap();
    let game = file.campaign().game();
    let lines = vec![Line::new(1, serde_json::json!(text).to_string())].into();
    let history = History { lines, ..file.campaign().history().clone() };
    let odd = Campaign::new("Odd".into(), game.clone(), history);
    SaveFile::create(&club.path("odd.toml"), odd.clone()).unwrap();
    assert_eq!(SaveFile::open(&club.path("odd.toml")).unwrap().campaign().history(), odd.history());
}
