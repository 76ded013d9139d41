use wartable::tui::window;

#[test]
fn the_cursor_is_always_in_its_window() {
    for (length, height) in (1..30).flat_map(|length| (1..12).map(move |height| (length, height))) {
        for cursor in 0..length {
            let first = window(cursor, length, height);
            assert!((first..first + height).contains(&cursor), "{cursor} of {length} in {height}");
        }
    }
}
