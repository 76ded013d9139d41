//! Nothing is lost: not to other writers, kills, full disks or damage.

mod damage;
mod limits;
mod mutations;

use crate::support::{Club, ORGANIZER, Ran, SAVE, tries};
use std::{
    fs::{self, File, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, symlink},
        process::CommandExt,
    },
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};
use wartable::{
    club::read_command,
    form::{Issued, Moment, Word},
    history::AuditEntry,
    save::{self, Readers, SaveFile},
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_wartable");
const BACKUPS: &str = "campaign.toml.backups";

fn finish(command: &mut Command) -> Ran {
    let output = command.stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().expect("it was killed"), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs a line of the shell, in which `$0` is the program.
fn shell(club: &Club, line: &str) -> Ran {
    finish(Command::new("sh").args(["-c", line, PROGRAM]).current_dir(&club.0))
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn strays(club: &Club) -> Vec<String> {
    let all = [names_in(club.0.path()), names_in(&club.path(BACKUPS))].concat();
    all.into_iter().filter(|name| name.ends_with(".tmp")).collect()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

fn give(file: &mut SaveFile, words: &str) -> Result<(), save::Error> {
    file.change(|campaign| {
        let command = read_command(campaign.game(), &Word::split(words))?;
        campaign.batch(Issued::by_organizer(Moment::EPOCH)).apply(&command).map(drop)
    })
}

fn with_twenty_banners() -> Club {
    let places: Vec<String> = ('A'..='D').flat_map(|row| (1..=5).map(move |column| format!("{row}{column}"))).collect();
    Club::with_campaign(&format!(
        "faction = [{{ name = 'Red', hq = 'A1', banners = {places:?} }}, {{ name = 'Blue', hq = 'E5' }}]"
    ))
}

#[test]
fn twenty_writers_at_once_are_all_kept() {
    let club = with_twenty_banners();
    symlink(SAVE, club.path("link.toml")).unwrap();
    std::thread::scope(|scope| {
        for (number, save) in (1..=20).zip([SAVE, "link.toml"].into_iter().cycle()) {
            let club = &club;
            scope.spawn(move || club.ok(&format!("order {save} Red {number} hold")));
        }
    });
    assert_eq!(club.position()["orders"].as_object().unwrap().len(), 20);
    assert_eq!(club.read(&format!("{BACKUPS}/latest.toml")), club.read(SAVE));
    club.ok(&format!("check {SAVE}"));
}

#[test]
fn a_killed_writer_leaves_the_old_save_or_the_new() {
    let club = with_twenty_banners();
    let commands = || save::check(&club.path(SAVE)).unwrap().history().done().len();
    let started = Instant::now();
    club.ok(&format!("order {SAVE} Red 3 hold"));
    let (whole_run, mut cut_off) = (started.elapsed(), 0);
    let rounds = tries(60) as u32;
    for round in 0..rounds {
        let (before, order) = (commands(), ["fortify", "hold"][commands() / 2 % 2]);
        let banner = (1 + before % 2).to_string();
        let mut writer = Command::new(PROGRAM);
        writer.args(["order", SAVE, "Red", &banner, order]).current_dir(&club.0).stdout(Stdio::null());
        let mut writer = writer.spawn().unwrap();
        // Half of the kills are spread over the run, and half wait for the temporary file.
        if round % 2 == 0 {
            std::thread::sleep(whole_run * round * 6 / (5 * rounds));
        } else {
            let staged = strays(&club);
            while strays(&club).iter().all(|name| staged.contains(name)) && writer.try_wait().unwrap().is_none() {}
        }
        writer.kill().unwrap();
        let acknowledged = writer.wait().unwrap().success();
        cut_off += usize::from(!acknowledged);
        assert!(commands() == before + 1 || commands() == before && !acknowledged, "round {round}");
    }
    assert!(cut_off > 0);
    club.ok(&format!("order {SAVE} Red 9 hold"));
    assert_eq!(strays(&club), [""; 0]);
}

#[test]
fn only_this_saves_stray_files_are_cleared() {
    let club = Club::with_skirmish();
    let others = [".campaign.toml.old.toml.a1B2c3.tmp", "notes.tmp"];
    for name in others
        .into_iter()
        .chain([".campaign.toml.wartable-a1B2c3.tmp", "campaign.toml.backups/.latest.toml.wartable-a1B2c3.tmp"])
    {
        club.write(name, "half");
    }
    club.ok(&format!("order {SAVE} Red 1 hold"));
    assert_eq!(strays(&club), others);
}

#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    let club = Club::with_skirmish();
    let before = club.read(SAVE);
    for line in [format!("order {SAVE} Red 1 hold"), "new ./second.toml --setup setup.toml".into()] {
        let ran = shell(&club, &format!("ulimit -f 2; exec $0 {line}"));
        assert_eq!((ran.status, ran.out.as_str()), (1, ""));
        assert!(ran.err.contains("cannot write") && ran.err.contains("too large"), "{}", ran.err);
    }
    assert_eq!((club.read(SAVE), strays(&club)), (before, vec![]));
    assert!(!club.path("second.toml").exists());
}

#[test]
fn a_read_only_folder_is_read_but_not_changed() {
    const NOBODY: u32 = 65534;
    let (club, programs) = (Club::with_skirmish(), Club::on_disk());
    let copy = programs.path("wartable");
    club.ok(&format!("order {SAVE} Red 1 hold"));
    let before = club.read(SAVE);
    // Root may write anywhere, so another user runs a copy of the program.
    fs::set_permissions(&programs.0, Permissions::from_mode(0o755)).unwrap();
    assert_eq!(
        shell(&club, &format!("cp $0 {0} && chmod 755 {0} && chmod 666 {SAVE} && chmod 555 .", copy.display())).status,
        0
    );
    let run = |line: &str| {
        let mut command = Command::new(&copy);
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        finish(command.args(line.split(' ')).current_dir(&club.0))
    };
    let (shown, ordered) = (run(&format!("show {SAVE}")), run(&format!("order {SAVE} Red 1 fortify")));
    fs::set_permissions(&club.0, Permissions::from_mode(0o700)).unwrap();
    assert_eq!((shown.status, ordered.status, ordered.out.as_str()), (0, 1, ""));
    assert!(ordered.err.contains("cannot write in the folder of campaign.toml: permission denied"), "{}", ordered.err);
    assert_eq!(club.read(SAVE), before);
}

#[test]
fn a_change_that_was_not_saved_is_not_shown() {
    let club = Club::with_skirmish();
    let mut file = SaveFile::open(&club.path(SAVE)).unwrap();
    fs::set_permissions(club.path(SAVE), Permissions::from_mode(0o400)).unwrap();
    assert!(give(&mut file, "Red 1 hold").unwrap_err().to_string().contains("read-only"));
    assert!(file.campaign().history().lines.is_empty());
}

#[test]
fn a_failed_backup_keeps_the_change_and_says_so() {
    let club = Club::with_skirmish();
    fs::remove_dir_all(club.path(BACKUPS)).unwrap();
    club.write(BACKUPS, "in the way");
    let mut file = SaveFile::open(&club.path(SAVE)).unwrap();
    give(&mut file, "Red 1 hold").unwrap();
    assert!(file.take_warning().unwrap().contains("is saved, but no backup could be made"));
    assert_eq!(club.position()["orders"]["red-1"], "hold");

    let ran = club.run(&format!("order {SAVE} Blue 1 hold"));
    assert!(ran.status == 0 && ran.err.starts_with("warning: the campaign is saved"), "{}", ran.err);

    fs::remove_file(club.path(BACKUPS)).unwrap();
    give(&mut file, "Red 1 fortify").unwrap();
    assert_eq!(file.take_warning(), None);
    assert_eq!(names_in(&club.path(BACKUPS)), ["latest.toml", "turn-0001.toml"]);
}

#[test]
fn a_stuck_lock_is_not_waited_for_without_end() {
    let club = Club::with_skirmish();
    let lock = File::create(club.path(".campaign.toml.lock")).unwrap();
    lock.lock().unwrap();
    club.ok(&format!("show {SAVE}"));
    assert!(club.refused(&format!("order {SAVE} Red 1 hold")).contains("has held the lock"));
    lock.unlock().unwrap();
    club.ok(&format!("order {SAVE} Red 1 hold"));
}

#[test]
fn no_change_by_another_writer_is_missed() {
    let club = Club::with_skirmish();
    let [mut writer, mut watcher] = [(); 2].map(|()| SaveFile::open(&club.path(SAVE)).unwrap());
    give(&mut writer, "Red 1 move B3").unwrap();
    assert!(watcher.refresh().unwrap() && !watcher.refresh().unwrap() && !writer.refresh().unwrap());

    // The same size and the same time of writing.
    let written = club.path(SAVE).metadata().unwrap().modified().unwrap();
    let size = club.read(SAVE).len();
    writer.change(|campaign| campaign.undo(ORGANIZER)).unwrap();
    give(&mut writer, "Red 1 move C2").unwrap();
    File::open(club.path(SAVE)).unwrap().set_modified(written).unwrap();
    assert_eq!(club.read(SAVE).len(), size);
    assert!(watcher.refresh().unwrap());

    // Damage is told once, and never written over.
    club.write(SAVE, "damaged");
    assert!(watcher.refresh().is_err() && !watcher.refresh().unwrap());
    assert!(give(&mut watcher, "Red 1 hold").is_err());
    assert_eq!(club.read(SAVE), "damaged");
}

#[test]
fn a_note_on_the_record_alone_is_saved() {
    let club = Club::with_skirmish();
    let mut file = SaveFile::open(&club.path(SAVE)).unwrap();
    let note = |campaign: &mut wartable::history::Campaign| {
        campaign.note(Moment::EPOCH, AuditEntry::Unsealed { turn: 1 });
        Ok(())
    };
    file.change(note).unwrap();
    assert!(club.ok(&format!("log {SAVE}")).contains("unsealed"));
}

#[test]
fn a_file_for_others_gets_ordinary_permissions_and_never_replaces_a_save() {
    let club = Club::with_skirmish();
    club.write("ordinary", "");
    symlink("page.html", club.path("link.html")).unwrap();
    save::write_file(&club.path("link.html"), b"first", Readers::Anyone).unwrap();
    assert_eq!(mode(&club.path("page.html")), mode(&club.path("ordinary")));
    fs::set_permissions(club.path("page.html"), Permissions::from_mode(0o640)).unwrap();
    save::write_file(&club.path("link.html"), b"second", Readers::Anyone).unwrap();
    assert_eq!((club.read("page.html").as_str(), mode(&club.path("page.html"))), ("second", 0o640));
    assert!(club.path("link.html").is_symlink());

    let save = club.read(SAVE);
    club.write("bare.toml", save.split_once('\n').unwrap().1);
    for name in [SAVE, "bare.toml"] {
        assert!(
            save::write_file(&club.path(name), b"page", Readers::Anyone)
                .unwrap_err()
                .to_string()
                .contains("campaign's save")
        );
    }
    assert_eq!(club.read(SAVE), save);
    assert!(save::write_file(club.0.path(), b"page", Readers::Anyone).is_err());

    assert_eq!(shell(&club, &format!("echo first > out; $0 report {SAVE} --out /dev/stdout >> out")).status, 0);
    assert!(club.read("out").starts_with("first\n") && club.read("out").contains("Red"));
}

#[test]
fn any_writer_clears_what_a_killed_one_left_in_its_folder_but_not_what_a_live_one_is_writing() {
    let club = Club::with_skirmish();
    let busy = ".busy.html.wartable-a1B2c3.tmp";
    let writing = File::create(club.path(busy)).unwrap();
    writing.lock().unwrap();
    for line in [
        "new ./second.toml --setup setup.toml",
        "publish campaign.toml --out .",
        "report campaign.toml --out report.txt",
        "map draw campaign.toml --out map.svg",
    ] {
        club.write(".red.html.wartable-a1B2c3.tmp", "half");
        club.ok(line);
        assert_eq!(strays(&club), [busy], "{line}");
    }
}

#[test]
fn what_holds_a_factions_secrets_is_for_its_owner_only() {
    let club = Club::with_skirmish();
    for (task, file) in [("report", "red.html"), ("map draw", "red.svg")] {
        assert_eq!(shell(&club, &format!("umask 022; $0 {task} {SAVE} --out {file}")).status, 0);
        assert_eq!(mode(&club.path(file)), 0o644);
        for file in [file.into(), format!("new-{file}")] {
            assert_eq!(shell(&club, &format!("umask 022; $0 {task} {SAVE} --for Red --out {file}")).status, 0);
            assert_eq!(mode(&club.path(&file)), 0o600, "{file}");
        }
    }
}

#[test]
fn whoever_is_later_let_in_on_a_save_can_open_its_lock_for_writing() {
    let club = Club::with_skirmish();
    assert_eq!(shell(&club, "umask 077; $0 new ./second.toml --setup setup.toml").status, 0);
    assert_eq!(mode(&club.path(".second.toml.lock")), 0o666);
    fs::set_permissions(club.path(".campaign.toml.lock"), Permissions::from_mode(0o644)).unwrap();
    club.does("order Red 1 hold");
    assert_eq!(mode(&club.path(".campaign.toml.lock")), 0o666);
}
