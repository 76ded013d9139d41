//! One palette for the terminal and the pictures.

use crate::{
    desk::{Desk, PLAIN},
    support::{Club, SAVE},
};
use itertools::Itertools;
use ratatui::style::{Color, Style};
use std::sync::Arc;
use wartable::{
    names::{Colour, Faction, MOST_FACTIONS, Names},
    save::SaveFile,
    tui::{Background, Theme, colour_of},
};

fn names_in(club: &Club) -> Names {
    SaveFile::open(&club.path(SAVE)).unwrap().campaign().game().names().clone()
}

fn shown(theme: Theme, names: &Names) -> Vec<(Style, Style)> {
    names.faction_ids().map(|id| (theme.faction(names, id), theme.fill(names, id))).collect()
}

fn seen(colour: Option<Color>) -> Colour {
    let Some(Color::Indexed(index)) = colour else { panic!("{colour:?} is not indexed") };
    colour_of(index)
}

fn contrast(first: Colour, second: Colour) -> f64 {
    let [first, second] = [first, second].map(|colour| colour.luminance() + 0.05);
    first.max(second) / first.min(second)
}

#[test]
fn no_two_factions_share_a_colour_and_each_reads_on_its_background() {
    let mut names = names_in(&Club::with_skirmish());
    let [black, white] = [0, 0xffffff].map(Colour::hex);
    let host = |number| Faction::new(format!("Red Host {number}"), "R".into());
    names.factions = Arc::new((0..MOST_FACTIONS).map(host).collect());
    assert!(names.colours().iter().map(|colour| colour.0).all_unique());
    for (background, grounds) in
        [(Background::Any, vec![black, white]), (Background::Dark, vec![black]), (Background::Light, vec![white])]
    {
        let styles = shown(Theme { background, ..PLAIN }, &names);
        assert!(styles[..48].iter().map(|(text, _)| text.fg).all_unique(), "{background:?}");
        assert!(styles.iter().map(|(_, fill)| fill.bg).all_unique());
        for (text, fill) in styles {
            assert!(grounds.iter().all(|&ground| contrast(seen(text.fg), ground) >= 3.0), "{text:?}");
            assert!(contrast(seen(fill.fg), seen(fill.bg)) >= 4.5, "{fill:?}");
        }
    }
    assert!(shown(Theme { sixteen: true, ..PLAIN }, &names)[..9].iter().map(|(text, _)| text.fg).all_unique());
}

#[test]
fn a_newcomer_changes_nobodys_colour() {
    let club = Club::with_campaign("faction = [{ name = 'Empire', hq = 'A1' }, { name = 'Dwarfs', hq = 'E5' }]");
    let before = names_in(&club);
    assert_eq!(before.colours()[0].word(), "red");
    club.ok(&format!("admit {SAVE} Red-Waaagh"));
    let after = names_in(&club);
    assert_eq!(after.colours()[..2], before.colours());
    assert_eq!(shown(PLAIN, &after)[..2], shown(PLAIN, &before));
    assert!(shown(PLAIN, &after).iter().map(|(text, _)| text.fg).all_unique());
}

#[test]
fn a_colour_and_a_tag_can_be_changed_and_taken_back() {
    let club = Club::with_campaign("faction = [{ name = 'Empire', hq = 'A1' }, { name = 'Dwarfs', hq = 'E5' }]");
    let before = names_in(&club).colours();
    for (words, cause) in [
        ("colour Dwarfs red", "Empire has the colour red already"),
        ("colour Dwarfs purpel", "did you mean purple?"),
        ("tag Dwarfs e", "Empire has the tag"),
        ("tag Dwarfs D1", "one or two letters"),
    ] {
        let refusal = club.refused(&format!("overrule {SAVE} {words}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
    club.ok(&format!("overrule {SAVE} colour Empire '#123abc'"));
    assert_eq!(names_in(&club).colours(), [Colour::hex(0x123abc), before[1]]);
    let mut desk = Desk::at(club, PLAIN);
    desk.sees(":overrule tag Dwarfs Kz\n", "Kz Dwarfs");
    desk.sees("uu", "D Dwarfs");
    assert_eq!(names_in(&desk.club).colours(), before);
}

#[test]
fn a_setup_cannot_give_one_colour_twice() {
    let club =
        Club::with_campaign("faction = [{ name = 'Ann', hq = 'A1', colour = 'navy' }, { name = 'Bo', hq = 'E5' }]");
    club.write("setup.toml", club.read("setup.toml").replace("'Bo',", "'Bo', colour = '#1c2f6b',"));
    assert!(club.refused("new other.toml --setup setup.toml").contains("Ann has the colour navy already"));
}

#[test]
fn a_terminal_of_16_colours_gets_no_other() {
    let buffer = Desk::mid_campaign(Theme { sixteen: true, ..PLAIN }).buffer(160, 48);
    let used = buffer.content.iter().flat_map(|cell| [cell.fg, cell.bg]).unique().collect_vec();
    assert!(used.len() > 4 && used.iter().all(|colour| matches!(colour, Color::Reset | Color::Indexed(0..16))));
}
