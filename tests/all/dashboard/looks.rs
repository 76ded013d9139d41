//! What a window has room for, and what the map shows while something is asked.

use crate::desk::{Desk, PLAIN};
use ratatui::layout::Rect;
use std::ops::ControlFlow;

fn large() -> Desk {
    Desk { area: Rect::new(0, 0, 160, 48), ..Desk::mid_campaign(PLAIN) }
}

#[test]
fn sparklines_follow_the_first_frame_and_then_all_is_still() {
    let mut desk = large();
    let bars = |desk: &Desk| desk.screen().matches(['▁', '▂', '▃', '▅', '▆', '▇']).count();
    let at_first = bars(&desk);
    assert_eq!(desk.app.tick(), ControlFlow::Continue(true));
    assert!(bars(&desk) > at_first);
    assert_eq!(desk.app.tick(), ControlFlow::Continue(false));
}

#[test]
fn a_picker_leaves_its_options_in_view_on_the_map() {
    for (mut desk, keys) in [(large(), "m"), (Desk::mid_campaign(PLAIN), "M2m")] {
        desk.press(keys);
        let screen = desk.screen();
        for option in ["[19]", "(28)", "(40)", "(41)"] {
            assert!(screen.contains(option), "no {option} in\n{screen}");
        }
    }
}

#[test]
fn any_pane_takes_the_whole_screen_and_gives_it_back() {
    let mut desk = large();
    let titles = ["1 Map", "2 Banners", "3 Orders", "4 Battles"];
    for title in titles {
        desk.press(&title[..1]);
        let before = desk.screen();
        desk.press("Z");
        assert_eq!(titles.map(|any| desk.screen().contains(any)), titles.map(|any| any == title));
        desk.press("Z");
        assert_eq!(desk.screen(), before);
    }
}

#[test]
fn a_warning_that_is_too_long_for_its_row_is_on_the_frame() {
    super::demo("greyhawk").sees("", "betrays Green");
}

#[test]
fn the_map_zooms_around_the_selection() {
    let mut desk = large();
    let whole = desk.screen();
    desk.sees("++", "[29]");
    assert!(desk.screen() != whole);
    desk.press("---");
    assert_eq!(desk.screen(), whole);
}
