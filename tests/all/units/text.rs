use wartable::text::*;

#[test]
fn swapped_digits_are_the_likeliest_slip() {
    assert_eq!(did_you_mean("83", ["3", "8", "13", "38", "63"]), "; did you mean 38?");
}

#[test]
fn a_far_word_gets_the_whole_choice() {
    assert_eq!(suggest_among("lava", &["open", "road"]), "; choose open or road");
}

#[test]
fn plurals_follow_their_nouns() {
    assert_eq!(["day", "army", "step"].map(|noun| count(2, noun)), ["2 days", "2 armies", "2 steps"]);
}

#[test]
fn of_many_meanings_only_the_first_are_named() {
    assert_eq!(could_be("x", 1..3), "\"x\" could be 1 or 2");
    assert!(could_be("x", 1..1001).ends_with("7, 8 or 992 others"));
}

#[test]
fn slugs_drop_accents_and_apostrophes() {
    assert_eq!(slug("  Grünwald’s  Own! "), "grunwalds-own");
}

#[test]
fn escapes_never_pass() {
    assert_eq!(printable("a\x1b[2Jb\u{202e}\n"), "a?[2Jb?\n");
    assert!(name_error("Red\x07").is_some());
}
