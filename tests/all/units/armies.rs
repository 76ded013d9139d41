use wartable::house::armies::Match;

fn matched(name: &str) -> Match<&'static str> {
    (wartable::rules::find("nordland").unwrap().info.rule_book)().army(name)
}

fn army(name: &str) -> Option<&'static str> {
    if let Match::Is(army) = matched(name) { Some(army) } else { None }
}

#[test]
fn names_are_matched_kindly() {
    assert_eq!(army("dwarfs"), Some("Dwarves"));
    assert_eq!(army("Brettonians"), Some("Bretonnians"));
    assert_eq!(army("WoC"), Some("Warriors of Chaos"));
    assert_eq!(army("The Empire"), Some("Empire"));
    assert_eq!(army("Ogre"), Some("Ogre Kingdoms"));
}

#[test]
fn a_near_miss_has_no_rule_but_is_noticed() {
    assert_eq!((army("Skavne"), matched("Skavne").near()), (None, Some("Skaven")));
    assert_eq!((army("Chaos"), matched("Chaos").near().is_some()), (None, true));
    assert_eq!(matched("Orcs & Goblins").near(), None);
}

#[test]
fn a_longer_name_keeps_the_rule_of_the_army_that_heads_it() {
    for (name, race) in [
        ("Wood Elf Realms", "Wood Elves"),
        ("Kingdom of Bretonnia", "Bretonnians"),
        ("Dwarfen Mountain Holds", "Dwarves"),
        ("Beastmen Brayherds", "Beastmen"),
        ("Tomb Kings of Khemri", "Tomb Kings"),
        ("Skaven Under-Empire", "Skaven"),
        ("Grand Army of the Empire", "Empire"),
        ("Warriors of Chaos (Khorne)", "Warriors of Chaos"),
    ] {
        assert_eq!(army(name), Some(race), "{name}");
    }
    assert_eq!((army("Chaos Dwarfs"), matched("Chaos Dwarfs").near()), (None, Some("Dwarves")));
    assert_eq!(army("We Happy Few"), None);
}
