//! Saves are never lost, and a damaged one is refused with its cause.

use crate::support::{Club, SAVE, in_project};
use wartable::{
    document::Source,
    engine::{Issued, Moment, Viewer},
    save,
    sim::Bot,
};

#[test]
fn every_released_format_opens_undoes_to_its_start_and_plays_on() {
    for file in in_project("tests/saves").read_dir().unwrap() {
        let mut campaign = save::read(&save::read_source(&file.unwrap().path()).unwrap()).unwrap();
        assert!(campaign.log(Viewer::Organizer, |_| true).unwrap().len() > 50);
        let position = campaign.game().position();
        while campaign.undo(Moment::EPOCH).is_ok() {}
        assert!(campaign.history().done().is_empty());
        while campaign.redo().is_ok() {}
        assert_eq!(campaign.game().position(), position);

        let (mut bot, turn) = (Bot::new(1, 0), campaign.game().turn());
        while campaign.game().turn() < turn + 2 && !campaign.game().is_over() {
            let (by, command) = bot.next_command(campaign.game());
            campaign.batch(Issued { by, at: Moment::EPOCH }).apply(&command).unwrap();
        }
    }
}

#[test]
fn a_damaged_save_is_refused_with_its_cause_and_left_alone() {
    let club = Club::with_skirmish();
    club.ok(&format!("order {SAVE} Red 1 fortify"));
    club.ok(&format!("step {SAVE} --to orders"));
    let whole = club.read(SAVE);
    for (from, to, cause) in [
        ("format = 2", "format = 3", "install a newer one"),
        ("\n[end]\n", "\n", "cut short"),
        ("order red-1 fortify", "order red-1 recover", "has been changed or damaged"),
        ("field = \"D3\"", "field = \"D9\"", "no section D9; did you mean"),
        ("C3 = { owner = \"red\" }", "C3 = { owner = \"rde\" }", "did you mean red?"),
        (
            "field = \"C3\" }",
            "field = \"C3\" } }\nred-9 = { place = \"waiting\"",
            "R9 has a number that Red has not used",
        ),
        ("stage = \"open\"", "stage = { resolving = \"x\" }", "has no step x"),
        ("turn = 2", "trun = 2", "trun"),
    ] {
        assert!(whole.contains(from), "{from}");
        let damaged = whole.replacen(from, to, 1);
        club.write(SAVE, &damaged);
        let err = club.refused(&format!("step {SAVE}"));
        assert!(err.contains(cause) && err.contains(SAVE), "{from}: {err}");
        assert_eq!(club.read(SAVE), damaged);
    }
    assert!(club.refused("show setup.toml").contains("this is not a save"));
    club.write(SAVE, whole.replace('\n', "\r\n"));
    assert_eq!(club.position()["turn"], 2);
}

#[test]
fn a_save_cut_at_any_line_is_refused() {
    let club = Club::with_skirmish();
    club.ok(&format!("step {SAVE} --to orders"));
    let whole = club.read(SAVE);
    for (end, _) in whole.trim_end().match_indices('\n') {
        assert!(save::read(&Source::new("cut", &whole[..=end])).is_err(), "{}", &whole[..end]);
    }
}

#[test]
fn changes_made_at_the_same_time_are_all_kept() {
    let places = ["A2", "A3", "B1", "B2", "B3", "C1", "C2", "C3"];
    let club = Club::with_campaign(&format!(
        "faction = [{{ name = 'Red', hq = 'A1', banners = {places:?} }}, {{ name = 'Blue', hq = 'E5' }}]"
    ));
    std::thread::scope(|scope| {
        for number in 1..=places.len() {
            let club = &club;
            scope.spawn(move || club.ok(&format!("order {SAVE} Red {number} fortify")));
        }
    });
    assert_eq!(club.position()["orders"].as_object().unwrap().len(), places.len());
}

#[cfg(unix)]
#[test]
fn a_save_keeps_its_mode_and_a_link_stays_a_link() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let club = Club::with_skirmish();
    let mode = || fs::metadata(club.path(SAVE)).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(), 0o600);
    fs::set_permissions(club.path(SAVE), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(SAVE, club.path("link.toml")).unwrap();
    club.ok("order link.toml Red 1 hold");
    assert_eq!((mode(), club.path("link.toml").is_symlink()), (0o640, true));
    assert_eq!(club.position()["orders"]["red-1"], "hold");

    fs::set_permissions(club.path(SAVE), fs::Permissions::from_mode(0o440)).unwrap();
    assert!(club.refused("order link.toml Red 1 fortify").contains("read-only"));
}
