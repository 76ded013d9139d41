//! Saves are never lost, and a damaged one is refused with its cause.

use crate::{
    random_bot::RandomBot,
    support::{BEFORE_FORMAT_4, Club, ORGANIZER, SAVE, frozen_saves, in_project, is_sampled, sampled},
};
use wartable::{
    document::Source,
    engine::Viewer,
    form::{Issued, Moment},
    save,
};

#[test]
fn every_released_format_opens_undoes_to_its_start_and_plays_on() {
    for (index, path) in frozen_saves().iter().enumerate() {
        let mut campaign = save::check(path).unwrap();
        assert!(campaign.log(Viewer::Organizer, |_| true).unwrap().len() > 50);
        if !is_sampled(index) {
            continue;
        }
        let (position, undone) = (campaign.game().position(), campaign.history().undone);
        while campaign.undo(ORGANIZER).is_ok() {}
        assert!(campaign.history().done().is_empty());
        while campaign.history().undone > undone {
            campaign.redo(ORGANIZER).unwrap();
        }
        assert_eq!(campaign.game().position(), position);

        let (mut bot, turn) = (RandomBot::new(1, 0), campaign.game().turn());
        while campaign.game().turn() < turn + 2 && !campaign.game().is_over() {
            let (by, command) = bot.next_command(campaign.game().bare());
            campaign.batch(Issued { by, at: Moment::EPOCH }).apply(&command).unwrap();
        }
    }
}

#[test]
fn format_2_keeps_the_club_and_the_record() {
    for rules in BEFORE_FORMAT_4 {
        let campaign = save::check(&in_project(&format!("tests/saves/format-2-{rules}.toml"))).unwrap();
        let club = campaign.game().club();
        assert_eq!((club.zone.as_deref(), club.players.len(), club.deadlines.len()), (Some("Europe/London"), 2, 2));
        assert!(club.seal.is_some() && !club.absent.is_empty());
        assert_eq!(Vec::from_iter(campaign.seats().iter().map(|seat| seat.revoked)), [false, true]);
        assert_eq!((campaign.history().record.len(), campaign.history().undone), (7, 1));
    }
}

#[test]
fn a_square_worth_more_than_can_be_counted_is_refused() {
    let whole = std::fs::read_to_string(in_project("tests/saves/format-1-vogen.toml")).unwrap();
    let refusal = save::read(&Source::new("edited", whole.replacen("vp = 2,", "vp = 4294967295,", 1))).err().unwrap();
    assert!(refusal.to_string().contains("victory points"), "{refusal}");
}

#[test]
fn an_invasion_or_a_deferred_move_that_is_edited_out_of_bounds_is_refused() {
    let deferred = "deferred = [{ faction = 'red', rolls = 99999999999, story = '' }]\nlast_effect =";
    for (rules, from, to, cause) in [
        ("greyhawk", "engaged = true", "engaged = true, garrison = 4294967295", "more points than can be counted"),
        ("greyhawk", "engaged = true", "engaged = true, onlookers = 4294967295", "more points than can be counted"),
        ("badlands", "last_effect =", deferred, "more than 10000 dice"),
    ] {
        let whole = std::fs::read_to_string(in_project(&format!("saves/{rules}-demo.toml"))).unwrap();
        let refusal = save::read(&Source::new("edited", whole.replacen(from, to, 1))).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_conquest_save_that_is_edited_out_of_bounds_is_refused() {
    let club = Club::new();
    club.write("setup.toml", format!("grade = [{{ name = 'win', tries = 7 }}]\n{}", club.ok("example conquest")));
    for line in ["new --setup setup.toml", "step --to games --defaults", "do Red beat Blue"] {
        club.does(line);
    }
    let whole = club.read(SAVE);
    for (from, to, cause) in [
        ("tries = 7", "tries = 4000000000", "more than 100 credits or tries"),
        ("played = [1]", "played = [1, 1]", "listed twice"),
        ("played = [1]", "played = [1, 2]", "has no battle"),
        ("played = [1]", "played = []", "does not add up"),
        ("try_dice = 2", "try_dice = 0", "out of its range"),
    ] {
        club.write(SAVE, whole.replacen(from, to, 1));
        assert!(club.refused(&format!("step {SAVE}")).contains(cause), "{to}");
    }
}

#[test]
fn a_damaged_save_is_refused_with_its_cause_and_left_alone() {
    let club = Club::with_skirmish();
    club.ok(&format!("order {SAVE} Red 1 fortify"));
    club.ok(&format!("step {SAVE} --to orders"));
    let whole = club.read(SAVE);
    for (from, to, cause) in [
        ("\nformat = ", "\nformat = 9", "install a newer one"),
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
    for file in in_project("tests/saves").read_dir().unwrap() {
        let whole = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for (end, _) in sampled(whole.trim_end().match_indices('\n')) {
            let refusal = save::read(&Source::new("cut", &whole[..=end])).err().unwrap();
            assert!(refusal.to_string().contains("cut short"), "{refusal}");
        }
    }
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
