//! Backups, `check` and `restore`.

use super::{BACKUPS, mode, names_in};
use crate::support::{Club, ORGANIZER, SAVE};
use std::fs::{self, File};
use wartable::save::SaveFile;

/// In turn 3, with an order given.
fn in_third_turn() -> Club {
    let club = Club::with_skirmish();
    for order in ["fortify", "hold"] {
        club.ok(&format!("order {SAVE} Red 1 {order}"));
        club.ok(&format!("step {SAVE} --to orders"));
    }
    club.ok(&format!("order {SAVE} Red 1 move B3"));
    club
}

#[test]
fn each_turn_has_a_private_backup() {
    let club = in_third_turn();
    let names = names_in(&club.path(BACKUPS));
    assert_eq!(names, ["latest.toml", "turn-0001.toml", "turn-0002.toml", "turn-0003.toml"]);
    assert_eq!(mode(&club.path(BACKUPS)), 0o700);
    assert!(names.iter().all(|name| mode(&club.path(BACKUPS).join(name)) == 0o600));
    assert!(club.ok(&format!("check {BACKUPS}/turn-0002.toml")).contains("Turn 2/30, Orders"));
    assert!(club.ok(&format!("check {SAVE}")).contains("4 backups"));
}

#[test]
fn the_oldest_backups_go_when_they_take_too_much_room() {
    let club = in_third_turn();
    for turn in 1..=3 {
        let backup = File::options().write(true).open(club.path(&format!("{BACKUPS}/turn-000{turn}.toml"))).unwrap();
        backup.set_len(90 << 20).unwrap();
    }
    club.ok(&format!("step {SAVE} --to orders"));
    assert_eq!(names_in(&club.path(BACKUPS)), ["latest.toml", "turn-0002.toml", "turn-0003.toml", "turn-0004.toml"]);
}

#[test]
fn a_damaged_save_comes_back_whole_and_is_kept() {
    let club = in_third_turn();
    let (whole, position) = (club.read(SAVE), club.position());
    let damages = [
        (whole[..whole.len() / 2].to_owned(), "cut short"),
        (whole[..whole.len() - 9].to_owned(), "cut short"),
        ("\0".repeat(4096), "is empty"),
        (whole.replace("\"do\":\"order red-1 move B3\",", "\"do\":"), "history of turn 3 is damaged"),
        // These two open, and only `check` can tell.
        (whole.replacen("to = \"B3\"", "to = \"C2\"", 1), "in turn 3, state.banners.red-1.order is not what"),
        (
            whole.replace("{\"banner\":\"red-1\",\"order\":{\"move\"", "{\"banner\":\"rod-1\",\"order\":{\"move\""),
            "unknown event",
        ),
    ];
    for (number, (damaged, cause)) in (1..).zip(damages) {
        assert_ne!(damaged, whole);
        club.write(SAVE, &damaged);
        let err = club.refused(&format!("check {SAVE}"));
        assert!(err.contains(cause) && err.contains("turn-0002.toml  sound: Turn 2/30"), "{err}");
        assert_eq!(club.read(SAVE), damaged);
        club.ok(&format!("restore {SAVE}"));
        assert_eq!(club.position(), position);
        assert_eq!(club.read(&format!("{BACKUPS}/damaged-{number}.toml")), damaged);
        assert_eq!(club.ok(&format!("log {SAVE}")).matches("put back to a backup").count(), number);
    }
}

#[test]
fn a_damaged_backup_is_passed_over() {
    let club = in_third_turn();
    club.write(SAVE, "");
    club.write(&format!("{BACKUPS}/latest.toml"), "");
    assert!(club.refused(&format!("check {SAVE}")).contains("latest.toml     damaged"));
    assert!(club.ok(&format!("restore {SAVE}")).contains("turn-0003.toml"));

    fs::remove_dir_all(club.path(BACKUPS)).unwrap();
    club.write(SAVE, "damaged");
    assert!(club.refused(&format!("restore {SAVE}")).contains("no sound backup"));
    assert_eq!(club.read(SAVE), "damaged");
}

#[test]
fn going_back_keeps_the_record_and_can_be_reversed() {
    let club = in_third_turn();
    for command in ["undo", "undo", "order Red 1 fortify", "step --to orders --defaults"] {
        club.does(command);
    }
    let position = club.position();
    assert!(club.refused(&format!("restore {SAVE}")).contains("is sound"));
    assert!(club.refused(&format!("restore {SAVE} --turn 4")).contains("no turn 4 yet"));
    club.ok(&format!("restore {SAVE} --turn 1"));
    assert_eq!(club.position()["turn"], 1);
    let log = club.ok(&format!("log {SAVE}"));
    assert!(log.contains("turn 2 was reopened") && log.contains("backup of turn 1"), "{log}");

    club.ok(&format!("restore {SAVE} --from {BACKUPS}/replaced-1.toml"));
    assert_eq!(club.position(), position);
    assert_eq!(club.ok(&format!("log {SAVE}")).matches("On record").count(), 3);

    fs::remove_file(club.path(&format!("{BACKUPS}/turn-0002.toml"))).unwrap();
    assert!(club.ok(&format!("restore {SAVE} --turn 2")).contains("its own history"));
    assert_eq!(club.position()["turn"], 2);
}

#[test]
fn restore_takes_neither_another_campaign_nor_a_newer_format_back() {
    let club = in_third_turn();
    club.write("other.toml", wartable::rules::ALL[3].info.demo);
    assert!(club.refused(&format!("restore {SAVE} --from other.toml")).contains("different campaigns"));
    assert!(club.refused(&format!("restore {SAVE} --from setup.toml")).contains("not a save"));
    club.write(SAVE, club.read(SAVE).replacen("\nformat = ", "\nformat = 9", 1));
    assert!(club.refused(&format!("restore {SAVE}")).contains("newer wartable"));
    assert!(!club.refused(&format!("check {SAVE}")).contains("restore"));
}

#[test]
fn a_deleted_save_comes_back_by_name_or_through_its_link() {
    let club = Club::with_skirmish();
    let (save, link) = (club.path("saves/winter.toml"), club.path("link.toml"));
    club.ok("new winter --setup setup.toml");
    club.ok("order winter Red 1 hold");
    std::os::unix::fs::symlink(&save, &link).unwrap();
    for name in ["winter", "link.toml"] {
        fs::remove_file(&save).unwrap();
        club.ok(&format!("restore {name}"));
        assert!(club.ok("show winter --json").contains("\"red-1\": \"hold\""));
        assert_eq!((mode(&save), link.is_symlink()), (0o600, true));
    }

    // A new campaign of that name does not write over the old one's backups.
    fs::remove_file(&save).unwrap();
    club.ok("new winter --setup setup.toml");
    assert!(club.read("saves/winter.toml.backups.1/latest.toml").contains("order red-1 hold"));
}

#[test]
fn another_campaigns_backups_are_neither_restored_nor_written_over() {
    let club = in_third_turn();
    let other = wartable::rules::ALL[0].info.demo;
    club.write(SAVE, &other[..other.len() / 2]);
    assert!(!club.refused(&format!("check {SAVE}")).contains("latest.toml"));
    for wish in ["", "--turn 2"] {
        assert!(club.refused(&format!("restore {SAVE} {wish}")).contains("no sound backup of this campaign"));
    }

    club.write(SAVE, other);
    club.does("deadline --zone Tokyo");
    assert!(club.read(&format!("{BACKUPS}.1/latest.toml")).contains("order red-1 move B3"));
    // Of a folder that holds both, only those of the campaign that was played last count.
    fs::copy(club.path(&format!("{BACKUPS}.1/turn-0001.toml")), club.path(&format!("{BACKUPS}/turn-0001.toml")))
        .unwrap();
    let position = club.position();
    club.write(SAVE, "");
    assert!(!club.refused(&format!("check {SAVE}")).contains("turn-0001.toml"));
    club.does("restore");
    assert_eq!(club.position(), position);
}

#[test]
fn the_dashboard_opens_without_old_turns_but_finds_their_damage_before_it_writes() {
    let club = in_third_turn();
    let whole = SaveFile::open(&club.path(SAVE)).unwrap();
    let lazy = SaveFile::open_lazily(&club.path(SAVE)).unwrap();
    assert_eq!(lazy.campaign().history(), whole.campaign().history());

    let good = club.read(SAVE);
    let damaged = good.replacen("order red-1 fortify", "order red-1 recover", 1);
    club.write(SAVE, &damaged);
    let mut file = SaveFile::open_lazily(&club.path(SAVE)).unwrap();
    let refusal = file.change(|campaign| campaign.undo(ORGANIZER)).unwrap_err().to_string();
    assert!(refusal.contains("has been changed or damaged"), "{refusal}");
    assert_eq!(club.read(SAVE), damaged);
    assert_eq!(club.read(&format!("{BACKUPS}/latest.toml")), good);
}

#[test]
fn a_save_whose_index_does_not_fit_is_read_whole() {
    let club = in_third_turn();
    let good = club.read(SAVE);
    let whole = SaveFile::open(&club.path(SAVE)).unwrap();
    for (from, to) in
        [("\n", "\r\n"), ("index = \"", "index = \"0:1:99999999 "), ("\n2 = '''", "\n\n2 = '''"), ("index =", "#")]
    {
        club.write(SAVE, good.replace(from, to));
        let lazy = SaveFile::open_lazily(&club.path(SAVE)).unwrap();
        assert_eq!(lazy.campaign().history(), whole.campaign().history(), "{to}");
    }
    club.write(SAVE, &good[..good.len() - 9]);
    assert!(SaveFile::open_lazily(&club.path(SAVE)).is_err_and(|error| error.to_string().contains("cut short")));
}
