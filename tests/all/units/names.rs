use wartable::{
    map::Map,
    names::{Faction, Names},
};

#[test]
fn ids_become_names() {
    let factions = vec![Faction::new("Dark Host".into(), "D".into())];
    let names = Names { factions: factions.into(), ..Names::of_map(Map::default()) };
    let kinds = [wartable::form::Term::new("retreat", "where {} retreats to")];
    assert_eq!(names.decision("retreat/dark-host-2", &kinds), "where D2 retreats to");
    assert_eq!(names.topic("support/dark-host/7"), "support (Dark Host, 7)");
    assert_eq!(names.spoken_answer(r#""Leader" "none" "Lieutenant 1" "none""#), "Leader, Lieutenant 1");
    assert_eq!(names.spoken_answer("build fortress"), "build fortress");
    assert_eq!(names.spoken(r#"dark-host-1 - "dark-host" C4"#), "D1 dark-host C4");
    assert_eq!(names.spoken("-"), "none");
}
