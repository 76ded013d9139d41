//! The published site.

use crate::support::{Club, SAVE};
use std::{fs, os::unix::fs::symlink};

fn in_turn_two() -> Club {
    let club = Club::with_skirmish();
    club.ok(&format!("step {SAVE} --to orders --defaults"));
    club
}

#[test]
fn it_has_every_turn_and_no_dead_link_or_secret() {
    let club = in_turn_two();
    club.ok(&format!("order {SAVE} Red 1 move B3"));
    club.ok(&format!("publish {SAVE} --out www/site"));
    let pages = || ["index", "chronicle", "turn-1", "turn-2"].map(|page| club.read(&format!("www/site/{page}.html")));
    let first = pages();
    for page in &first {
        assert!(page.contains("<svg"));
        for link in page.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(club.path("www/site").join(link).is_file(), "{link}");
        }
    }
    club.ok(&format!("order {SAVE} Red 1 move C2"));
    club.ok(&format!("publish {SAVE} --out www/site"));
    assert!(pages() == first);

    club.ok(&format!("end {SAVE}"));
    club.ok(&format!("publish {SAVE} --out www/site"));
    assert!(club.read("www/site/chronicle.html").contains("Red wins"));
    club.ok("verify www/site/turn-1.html www/site/turn-2.html");
}

#[test]
fn it_replaces_and_follows_nothing_of_the_users() {
    let club = in_turn_two();
    fs::create_dir(club.path("site")).unwrap();
    club.write("site/index.html", "my own page");
    assert!(club.refused(&format!("publish {SAVE} --out site")).contains("index.html was not written by wartable"));
    assert_eq!(club.path("site").read_dir().unwrap().count(), 1);

    fs::rename(club.path("site/index.html"), club.path("site/mine.html")).unwrap();
    club.ok(&format!("report {SAVE} --out elsewhere.html"));
    symlink("../elsewhere.html", club.path("site/turn-1.html")).unwrap();
    club.refused(&format!("publish {SAVE} --out site"));

    fs::remove_file(club.path("site/turn-1.html")).unwrap();
    club.ok(&format!("publish {SAVE} --out site"));
    assert_eq!(club.read("site/mine.html"), "my own page");
    assert!(club.refused(&format!("publish {SAVE} --out site/mine.html")).contains("cannot create"));
}

#[test]
fn an_undone_turn_loses_its_links_and_nothing_is_deleted() {
    let club = in_turn_two();
    club.ok(&format!("publish {SAVE} --out site"));
    club.ok(&format!("report {SAVE} --out site/turn-3.html"));
    club.ok(&format!("undo {SAVE}"));
    club.ok(&format!("publish {SAVE} --out site"));
    let left =
        ["turn-1.html", "turn-2.html", "map-2.svg", "turn-3.html"].map(|name| club.path("site").join(name).exists());
    assert_eq!(left, [true; 4]);
    assert!(!club.read("site/index.html").contains("turn-2.html"));
}
