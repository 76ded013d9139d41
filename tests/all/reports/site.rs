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
fn an_undone_turn_leaves_the_site_and_the_users_files_stay() {
    let club = in_turn_two();
    club.does("step --to orders --defaults");
    club.does("publish --out site");
    club.does("report --out site/turn-4.html");
    club.ok(&format!("map draw {SAVE} --out site/map-4.svg"));
    club.write("site/turn-5.html", "my own page");
    club.write("site/turn-2.old.html", club.read("site/turn-2.html"));
    club.write("site/turn-6.html", club.read("site/turn-2.html"));
    symlink("turn-2.old.html", club.path("site/map-7.svg")).unwrap();
    club.does("restore --turn 1");
    club.does("publish --out site");
    let mut left: Vec<_> = club.path("site").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    left.sort();
    let kept = "check.html chronicle.html index.html map-1.svg map-4.svg map-7.svg orders.html rules.html turn-1.html turn-2.old.html turn-4.html \
                turn-5.html turn-6.html";
    assert_eq!(left, kept.split(' ').collect::<Vec<_>>());
}
