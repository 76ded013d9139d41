use wartable::{
    engine::Page,
    report::{pad, plain},
};

#[test]
fn wide_letters_are_cut_by_their_width() {
    assert_eq!(pad("北の森の砦", 6), "北の… ");
}

#[test]
fn the_widest_column_wraps() {
    let mut page = Page::new("");
    page.facts([("Held by", "the Order of the Sun".to_owned())]);
    assert_eq!(plain(&page, 22), "Held by  the Order of\n         the Sun\n");
}
