use wartable::{
    map::Map,
    names::{Faction, Names},
};

#[test]
fn ids_become_names() {
    let factions = vec![Faction::new("Dark Host".into(), "D".into())];
    let names = Names { factions: factions.into(), ..Names::of_map(Map::default()) };
    let host = names.faction_ids().next();
    assert_eq!(names.topic("retreat/dark-host-2", host), "retreat (D2)");
    assert_eq!(names.topic("go/dark-host", host), "go");
    assert_eq!(names.topic("support/dark-host/7", None), "support (Dark Host, 7)");
    assert_eq!(names.spoken(r#"dark-host-1 - "dark-host" C4"#), "D1 dark-host C4");
    assert_eq!(names.spoken("-"), "none");
}
