use std::sync::Arc;
use wartable::rules::nordland::{Army, Race};

fn army(name: &str) -> Army {
    Arc::<str>::from(name).into()
}

#[test]
fn names_are_matched_kindly() {
    assert_eq!(army("dwarfs").race, Some(Race::Dwarves));
    assert_eq!(army("Brettonians").race, Some(Race::Bretonnians));
    assert_eq!(army("WoC").race, Some(Race::WarriorsOfChaos));
    assert_eq!(army("The Empire").race, Some(Race::Empire));
    assert_eq!(army("Ogre").race, Some(Race::Ogres));
}

#[test]
fn a_near_miss_has_no_rule_but_is_noticed() {
    assert_eq!((army("Skavne").race, army("Skavne").near_miss()), (None, Some(Race::Skaven)));
    assert_eq!((army("Chaos").race, army("Chaos").near_miss().is_some()), (None, true));
    assert_eq!(army("Orcs & Goblins").near_miss(), None);
}

#[test]
fn a_longer_name_keeps_the_rule_of_the_army_that_heads_it() {
    for (name, race) in [
        ("Wood Elf Realms", Race::WoodElves),
        ("Kingdom of Bretonnia", Race::Bretonnians),
        ("Dwarfen Mountain Holds", Race::Dwarves),
        ("Beastmen Brayherds", Race::Beastmen),
        ("Tomb Kings of Khemri", Race::TombKings),
        ("Skaven Under-Empire", Race::Skaven),
        ("Grand Army of the Empire", Race::Empire),
        ("Warriors of Chaos (Khorne)", Race::WarriorsOfChaos),
    ] {
        assert_eq!(army(name).race, Some(race), "{name}");
    }
    assert_eq!((army("Chaos Dwarfs").race, army("Chaos Dwarfs").near_miss()), (None, Some(Race::Dwarves)));
    assert_eq!(army("We Happy Few").race, None);
}
