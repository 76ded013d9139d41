//! `wartable map draw`.

use super::{says, texts};
use crate::support::{Club, SAVE};
use wartable::rules;

const TWO_HEXES: &str = "name = 'Vale'
section = [
  { id = 1, name = 'Oakford', hex = [0, 0], rivers = [2], bridges = [2] },
  { id = 2, name = 'Grey Tor', hex = [1, 0], special = 'herdstone' },
]";

fn drawn(club: &Club, arguments: &str) -> String {
    assert_eq!(club.ok(&format!("map draw {arguments} --out out.svg")), "Wrote out.svg.\n");
    club.read("out.svg")
}

/// Without the scattered ornaments and the icons' own drawings, which are most of the lines.
fn outline(svg: &str) -> String {
    let kept = |line: &&str| !line.starts_with("<g id=") && !line.contains("-Wave") && !line.contains("-Grass");
    svg.lines().filter(kept).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_bare_map_and_a_chart_as_svg() {
    let club = Club::with_skirmish();
    club.write("vale.toml", TWO_HEXES);
    insta::assert_snapshot!("bare_map", outline(&drawn(&club, "vale.toml")));
    club.ok(&format!("order {SAVE} Red 1 move C4"));
    club.ok(&format!("step {SAVE} --to orders --defaults"));
    insta::assert_snapshot!("chart", outline(&drawn(&club, &format!("{SAVE} --chart"))));
}

#[test]
fn a_png_has_the_size_of_its_svg_and_is_lettered() {
    let club = Club::new();
    let decoded = |map: &str| {
        club.write("vale.toml", map);
        club.ok("map draw vale.toml --out map.PNG");
        let file = std::io::Cursor::new(std::fs::read(club.path("map.PNG")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        (format!("width=\"{}\" height=\"{}\"", frame.width, frame.height), pixels)
    };
    let (size, pixels) = decoded(TWO_HEXES);
    assert!(drawn(&club, "vale.toml").contains(&size));
    assert!(pixels != decoded(&TWO_HEXES.replace("Oakford", "Oakfort")).1);
    // The font has no Chinese, so it is spelt out.
    assert!(decoded(&TWO_HEXES.replace("Vale", "山")).1 == decoded(&TWO_HEXES.replace("Vale", "Shan")).1);
}

#[test]
fn a_turn_shows_its_moves_and_battles_and_the_next_recalls_them() {
    let club = Club::with_skirmish();
    assert!(!says(&drawn(&club, SAVE), "Move"));
    club.ok(&format!("order {SAVE} Red 1 move D3"));
    club.ok(&format!("step {SAVE} --to battles --defaults"));
    let svg = drawn(&club, SAVE);
    assert!(["Move", "Battle to play", "R1", "B1"].iter().all(|text| says(&svg, text)), "{:?}", texts(&svg));

    club.ok(&format!("result {SAVE} D3 --winner Red"));
    club.ok(&format!("step {SAVE} --to orders --defaults"));
    let svg = drawn(&club, &format!("{SAVE} --turn 1"));
    assert!(["Move", "R1 won", "+1", "−1"].iter().all(|text| says(&svg, text)), "{:?}", texts(&svg));
    let svg = drawn(&club, SAVE);
    assert!(says(&svg, "Last turn's move") && !says(&svg, "Move"));
}

#[test]
fn a_battle_is_shown_however_it_got_its_result() {
    for settling in ["settle campaign.toml D3 --forfeit Blue", "settle campaign.toml all --draw"] {
        let club = Club::with_skirmish();
        club.ok(&format!("order {SAVE} Red 1 move D3"));
        club.ok(&format!("step {SAVE} --to battles --defaults"));
        club.ok(settling);
        club.ok(&format!("step {SAVE} --to orders --defaults"));
        assert!(says(&drawn(&club, &format!("{SAVE} --turn 1")), "Battle with a result"), "{settling}");
    }
}

#[test]
fn secret_orders_show_only_to_their_own_faction() {
    let club = Club::with_skirmish();
    let pictures = || ["", "--for Blue", "--for Red"].map(|viewer| drawn(&club, &format!("{SAVE} {viewer}")));
    let [public, blue, red] = pictures();
    for order in ["move D3", "raze and move C2", "fortify"] {
        club.ok(&format!("order {SAVE} Red 1 {order}"));
        let [public_now, blue_now, red_now] = pictures();
        assert!(public_now == public && blue_now == blue, "{order}");
        assert_eq!(red_now != red, order.contains("move"));
        assert_eq!(says(&red_now, "Pending move"), order.contains("move"));
    }
}

#[test]
fn names_stay_text() {
    let name = "<script>&amp;\"'</text>]]>";
    let club =
        Club::with_campaign(&format!("faction = [{{ name = {name:?}, hq = 'A1' }}, {{ name = 'Blue', hq = 'E5' }}]"));
    for arguments in [SAVE.to_owned(), format!("{SAVE} --chart")] {
        let svg = drawn(&club, &arguments);
        assert!(!svg.contains("<script") && texts(&svg).iter().any(|text| text.starts_with("<script>&amp;")));
    }
    club.write("vale.toml", TWO_HEXES.replace("'Vale'", "\"\\\"><a>\\uFFFF\""));
    assert!(says(&drawn(&club, "vale.toml"), "\"><a>"));
}

#[test]
fn a_faction_keeps_the_colour_that_it_chose() {
    let factions = |key| format!("faction = [{{ name = 'Red', hq = 'A1', {key} }}, {{ name = 'Blue', hq = 'E5' }}]");
    for (key, colour) in
        [("colour = '#123ABC'", "#123abc"), ("color = 'Navy'", "#1c2f6b"), ("colour = 'f80'", "#ff8800")]
    {
        let club = Club::with_campaign(&factions(key));
        assert!(club.read(SAVE).contains(colour) && drawn(&club, SAVE).contains(colour), "{key}");
        club.write("setup.toml", club.read("setup.toml").replace(key, "colour = 'purpel'"));
        assert!(club.refused("new other.toml --setup setup.toml").contains("did you mean purple?"));
    }
    // The land of a faction whose colour is too like another's is hatched.
    assert!(drawn(&Club::with_campaign(&factions("colour = '#0070b0'")), SAVE).contains("<pattern"));
    assert!(!drawn(&Club::with_skirmish(), SAVE).contains("<pattern"));
}

#[test]
fn a_bundled_map_is_drawn_by_name_unless_a_campaign_has_that_name() {
    let club = Club::with_skirmish();
    club.ok("new nordland-spring --setup setup.toml");
    assert!(says(&drawn(&club, "nordland"), "Herdstone") && says(&club.read("out.svg"), "70 sections"));
    club.ok("new nordland --setup setup.toml");
    assert!(says(&drawn(&club, "nordland"), "Test"));
    // A map that names no rule set is read by the one that knows its keys.
    club.write("city.toml", rules::bundled_map("vogen").unwrap().text.replace("rules = \"vogen\"", ""));
    assert!(says(&drawn(&club, "city.toml"), "Victory Points"));
}

#[test]
fn a_refusal_gives_its_cause_and_leaves_no_file() {
    let club = Club::with_skirmish();
    club.write("vale.toml", TWO_HEXES.replace("rivers = [2]", "rivers = [9]"));
    let files = || club.path("").read_dir().unwrap().count();
    let before = files();
    for (arguments, cause) in [
        ("campaign.toml --out map.jpg", "ends in .svg or .png"),
        ("campaign.toml --out campaign.toml", "ends in .svg or .png"),
        ("campaign.toml --out missing/map.png", "cannot write missing/map.png"),
        ("campaign.toml --out map.svg --turn 2", "there is no turn 2 yet"),
        ("campaign.toml --out map.svg --for Rod", "did you mean Red?"),
        ("nordland --out map.svg --chart", "need a campaign"),
        ("setup.toml --out map.svg", "this is a setup file"),
        ("vale.toml --out map.svg", "no section 9"),
        ("nowhere --out map.svg", "no file \"nowhere\""),
    ] {
        let error = club.refused(&format!("map draw {arguments}"));
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(files(), before);
}

#[test]
fn plans_and_invasions_are_secret_too() {
    let club = Club::new();
    for (rules, order) in [("badlands", "Red 1 march 43 35"), ("greyhawk", "Red invade 22 16 500")] {
        club.write(SAVE, rules::find(rules).unwrap().info.demo);
        let (public, own) = (drawn(&club, SAVE), drawn(&club, &format!("{SAVE} --for Red")));
        let rival = drawn(&club, &format!("{SAVE} --for Blue"));
        club.ok(&format!("order {SAVE} {order}"));
        assert!(drawn(&club, SAVE) == public && drawn(&club, &format!("{SAVE} --for Blue")) == rival, "{rules}");
        let ordered = drawn(&club, &format!("{SAVE} --for Red"));
        assert!(ordered != own && says(&ordered, "Pending move"), "{rules}");
    }
}
