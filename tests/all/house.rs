//! House rules: the published ones as a club's own, a file's mistakes, changes in mid-campaign, and the manual's examples.

use crate::{
    random_bot::RandomBot,
    support::{Club, SAVE, in_project, tries},
};
use serde_json::Value as Json;
use wartable::{
    dice::Secret,
    document::Source,
    engine::{Viewer, Wanted},
    form::{Issued, Moment},
    rules,
};

const TURNS: usize = 12;

/// What a random bot makes of a rule set's example under `house`: every roll, and the position as each command leaves it.
fn play(rules: &str, house: &str, seed: u64, turns: usize) -> impl Iterator<Item = (Vec<Json>, Json)> {
    let load = |wanted, name: &str| match wanted {
        Wanted::Map => rules::bundled_map(name),
        Wanted::Table => Ok(Source::new(name, house)),
    };
    let setup = format!("house = 'club.toml'\n{}", rules::find(rules).unwrap().info.example);
    let campaign = rules::create(&Source::new("setup", setup), &load, Secret::from_seed(0)).unwrap().value;
    let mut game = campaign.game().rehearsal(Secret::from_seed(seed.into()), turns as u32);
    let mut bot = RandomBot::new(1, seed);
    std::iter::from_fn(move || {
        let (by, command) = (!game.is_over()).then(|| bot.next_command(game.as_ref()))?;
        game.execute(Issued { by, at: Moment::EPOCH }, &command).unwrap();
        Some((game.account().1, game.json_of(&game.view(Viewer::Organizer))))
    })
}

fn outcomes(rules: &str, house: &str, seed: u64) -> Vec<(Vec<Json>, Json)> {
    play(rules, house, seed, tries(TURNS)).collect()
}

/// It plays only as far as the first difference.
fn changes_an_outcome(rules: &str, house: &str) -> bool {
    play(rules, house, 0, TURNS).ne(play(rules, "", 0, TURNS))
}

#[test]
fn the_published_rules_as_a_clubs_own_change_no_outcome() {
    let published = Club::new().ok("example nordland --house");
    let in_force = Club::with_skirmish().does("house");
    for seed in 0..3 {
        let usual = outcomes("nordland", "", seed);
        assert!(outcomes("nordland", &published, seed) == usual, "seed {seed}");
        assert!(outcomes("nordland", &in_force, seed) == usual, "seed {seed}");
    }
    assert!(changes_an_outcome("nordland", &published.replace("10%", "20%")));
}

#[test]
fn the_published_rules_of_the_tile_campaigns_as_a_clubs_own_change_no_outcome() {
    for rules in ["badlands", "planetary"] {
        let published = Club::new().ok(&format!("example {rules} --house"));
        let usual = outcomes(rules, "", 0);
        assert!(outcomes(rules, &published, 0) == usual, "{rules}");
        assert!(outcomes(rules, &Club::with_demo(rules).does("house"), 0) == usual, "{rules}");
        assert!(changes_an_outcome(rules, &published.replace("add = -1", "add = 5")), "{rules}");
    }
}

#[test]
fn the_number_of_armies_is_fixed_at_the_start() {
    let club = Club::with_demo("badlands");
    club.write("club.toml", "[options]\narmies = 2");
    assert!(club.refused(&format!("house {SAVE} --file club.toml --reason fewer")).contains("it is 3"));
}

#[test]
fn every_rule_set_reads_back_what_it_prints() {
    for rules in rules::ALL {
        let club = Club::with_demo(rules.info.id);
        for printed in [club.ok(&format!("example {} --house", rules.info.id)), club.does("house")] {
            club.write("club.toml", printed);
            assert!(club.refused(&format!("house {SAVE} --file club.toml --reason same")).contains("in force already"));
        }
    }
}

#[test]
fn the_published_rules_of_vogen_and_greyhawk_as_a_clubs_own_change_no_outcome() {
    for (rules, edit) in [("vogen", ["points = 100", "points = 150"]), ("greyhawk", ["income = 100", "income = 150"])] {
        let published = Club::new().ok(&format!("example {rules} --house"));
        let (text, options) = published.split_once("# [options]").unwrap();
        let with_options = format!("{text}[options]{}", options.replace("\n# ", "\n"));
        let in_force = Club::with_demo(rules).does("house");
        for seed in 0..2 {
            let usual = outcomes(rules, "", seed);
            for house in [&published, &with_options, &in_force] {
                assert!(outcomes(rules, house, seed) == usual, "seed {seed}\n{house}");
            }
        }
        assert!(changes_an_outcome(rules, &with_options.replace(edit[0], edit[1])), "{rules}");
    }
}

#[test]
fn each_style_of_conquest_reads_back_what_it_prints_with_all_that_a_club_can_add() {
    let entry =
        |number| format!("[[grade]]\nname = 'g{number}'\ntries = 1\n[[building]]\nname = 'b{number}'\ngold = 'D6'\n");
    let most = (0..20).map(entry).collect::<String>();
    let extras = std::fs::read_to_string(in_project("tests/cases/guilds.toml")).unwrap();
    for style in ["credits", "tries"] {
        let club = Club::new();
        club.write("setup.toml", club.ok(&format!("example conquest --style {style}")));
        club.does("new --setup setup.toml");
        let change = |house: &str| {
            club.write("club.toml", house);
            club.run(&format!("house {SAVE} --file club.toml --reason agreed"))
        };
        assert!(
            change(&club.ok(&format!("example conquest --style {style} --house"))).err.contains("in force already")
        );
        assert!(change(&club.does("house")).err.contains("in force already"));
        for own in [&extras, &most] {
            assert_eq!(change(own).err, "");
            assert!(change(&club.does("house")).err.contains("in force already"));
        }
        let said = change(&(most.clone() + &entry(20))).err;
        assert!(said.contains("at most 20 grades") && said.contains("at most 20 buildings"), "{said}");
    }
}

#[test]
fn a_battle_that_an_old_save_left_open_keeps_its_sheet() {
    for save in ["format-3-vogen", "format-1-greyhawk"] {
        let club = Club::new();
        club.write(SAVE, std::fs::read(in_project(&format!("tests/saves/{save}.toml"))).unwrap());
        let open = club.position()["battles"].as_object().unwrap().keys().next().cloned().expect(save);
        let sheet = club.does(&format!("battle {open}"));
        club.write("club.toml", "[[rule]]\nname = 'Late'\npoints = 500");
        club.does("house --file club.toml --reason agreed");
        assert_eq!(club.does(&format!("battle {open}")), sheet);
    }
}

const FULL: &str = r#"
drop = ["Skaven"]
options = { allowance = { at = [1, 4] } }
places = { C3 = { tags = ["old mine"], worth = 4, rule = "<b>Dark</b>, \"deep\" because it is." } }
rule = [
  { name = "Gold", when = { faction = "Red", turns = [1, 9] }, per = { owns = "old mine" }, points = "-2.5%" },
  { name = "Mud", unless = { army = "Kislev" }, roll = "terrain", add = -1 },
]
"#;

#[test]
fn a_change_is_told_once_printed_back_and_published() {
    let club = Club::with_skirmish();
    club.write("club.toml", FULL);
    let told = club.does("house --file club.toml --reason agreed").split_whitespace().collect::<Vec<_>>().join(" ");
    for change in ["the rule Gold is new", "the rule Skaven is gone", "C3 now has worth 4", "the option allowance is"] {
        assert!(told.contains(change), "{told}");
    }
    club.write("again.toml", club.does("house"));
    assert!(club.refused(&format!("house {SAVE} --file again.toml --reason same")).contains("in force already"));
    assert!(club.does("rules").contains("-1 to the terrain roll, but not for Kislev"));
    club.does("publish --out site");
    let page = club.read("site/rules.html");
    assert!(
        page.contains("-2.5% points for each &quot;old mine&quot; place owned") && !page.contains("<b>Dark"),
        "{page}"
    );
    assert!(club.read("site/index.html").contains("rules.html"));
}

#[test]
fn a_replay_uses_the_rules_of_its_day() {
    let club = Club::with_skirmish();
    club.write("club.toml", "[[rule]]\nname = 'Late'\npoints = 500\n[places.C3]\nworth = 4");
    for line in
        ["order Red 1 hold", "order Blue 1 move C3", "step --to battles", "house --file club.toml --reason agreed"]
    {
        club.does(line);
    }
    std::fs::remove_file(club.path("club.toml")).unwrap();
    club.does("correct --turn 1 Red 1 fortify --reason misread --apply");
    let position = club.position();
    assert_eq!(position["battles"]["C3"]["sides"]["red-1"]["points"], 2250);
    assert_eq!(position["factions"]["red"]["score"], 9);
}

#[test]
fn all_mistakes_are_listed_at_once_and_nothing_changes() {
    let club = Club::with_skirmish();
    let lines = [
        ("drop = ['Skavne']", "did you mean Skaven?"),
        ("places = { B1 = { tags = ['mine'], wroth = 2 } }", "did you mean worth?"),
        ("[[rule]]", "no effect"),
        ("name = 'Empty'", ""),
        ("[[rule]]", ""),
        ("name = 'Gold'", ""),
        ("when = { owns = 'mien' }", "did you mean mine?"),
        ("unless = { faction = 'Bleu' }", "did you mean Blue?"),
        ("points = 'lots'", "12.5%"),
        ("roll = 'terain'", "did you mean terrain?"),
        ("need = 9", "from 1 to 6"),
    ];
    club.write("club.toml", lines.map(|(line, _)| line).join("\n"));
    let before = club.read(SAVE);
    let said = club.refused(&format!("house {SAVE} --file club.toml --reason agreed"));
    for (index, (_, mend)) in lines.iter().enumerate().filter(|(_, (_, mend))| !mend.is_empty()) {
        assert!(said.contains(mend) && said.contains(&format!("club.toml:{}:", index + 1)), "{mend}\n{said}");
    }
    assert_eq!(club.read(SAVE), before);

    club.write("club.toml", "[[rule]]\nname = 'One'\npoints = 1\n".repeat(wartable::house::MOST_RULES + 1));
    assert!(club.refused(&format!("house {SAVE} --file club.toml --reason agreed")).contains("at most 500 rules"));
}

#[test]
fn a_map_has_places_and_the_club_sets_its_own_over_them() {
    let club = Club::new();
    let sections = "{ id = 1, borders = [2, 3] }, { id = 2, worth = 7, supports = 3, tags = ['fen'] }, { id = 3 }";
    club.write("map.toml", format!("name = 'Fen'\nsection = [{sections}]"));
    club.write(
        "club.toml",
        "places = { 2 = { worth = 9 } }\nrule = [{ name = 'Eels', when = { owns = 'fen' }, allowance = 2 }]",
    );
    let factions = "faction = [{ name = 'Red', hq = 1, sections = [2] }, { name = 'Blue', hq = 3 }]";
    club.write(
        "setup.toml",
        format!("name = 'T'\nrules = 'nordland'\nmap = 'map.toml'\nhouse = 'club.toml'\n{factions}"),
    );
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    let red = &club.position()["factions"]["red"];
    assert_eq!((&red["score"], &red["allowance"]), (&12.into(), &4.into()));
}

#[test]
fn the_manuals_examples_do_what_it_says() {
    let manual = std::fs::read_to_string(in_project("docs/house-rules.md")).unwrap();
    let examples: Vec<&str> = manual.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let [worth, banners, fear, flat, mines, teams, grades] = examples[..] else { panic!("an example has no test") };
    let under = |house: &str| {
        let club = Club::new();
        club.write("club.toml", house);
        let factions = "options = { points = 1500 }
faction = [
          { name = 'Red', hq = 7, sections = [41, 8, 9, 16, 10], banners = [16] },
          { name = 'Blue', hq = 59, banners = [15] },
          { name = 'Green', hq = 65 },
        ]";
        club.write(
            "setup.toml",
            format!("name = 'T'\nrules = 'nordland'\nmap = 'nordland'\nhouse = 'club.toml'\n{factions}"),
        );
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        club
    };
    let points = |house: &str| {
        let club = under(house);
        for line in ["order Red 1 fortify", "order Blue 1 move 16", "step --to battles"] {
            club.does(line);
        }
        club.position()["battles"]["16"]["sides"]["red-1"]["points"].clone()
    };
    assert_eq!(under(worth).position()["factions"]["red"]["score"], 1 + 10 + 1 + 5 + 2);
    assert_eq!(under(banners).position()["factions"]["red"]["allowance"], 2);
    assert_eq!(points(flat), 1700);
    assert_eq!(points(mines), 1500 + 150 + 200);

    assert_eq!(under(teams).position()["factions"]["red"]["allies"][0], "green");

    let club = under(grades);
    let result = "result 16 --winner Red --grade crushing";
    for line in ["order Blue 1 move 16", "step --to battles", result, "roll result/red 5", "step --to end --defaults"] {
        club.does(line);
    }
    assert!(club.does("report").contains("Red rolled 5 on Glory"));

    let club = under(fear);
    for line in ["order Red 1 move 8", "roll terrain/red-1 3", "step --to battles"] {
        club.does(line);
    }
    assert_eq!(club.position()["banners"]["red-1"]["at"], "16");
}

/// Every table of the rule set in a folder with a house file that names them, and a grade.
fn club_with_tables(info: &wartable::engine::Info) -> Club {
    let (club, id) = (Club::new(), info.id);
    std::fs::create_dir(club.path("club")).unwrap();
    let mut house = "[[grade]]\nname = 'rout'\nboth = 'loot.csv'\n[tables]\n".to_owned();
    for (name, text) in info.tables {
        club.write(&format!("club/{name}.toml"), text);
        house += &format!("{name} = '{name}.toml'\n");
    }
    club.write("club/loot.csv", "roll,text,do,amount\n1 to 6,Gold.,points,50\n");
    club.write("club/house.toml", house);
    club.write("setup.toml", format!("house = 'club/house.toml'\n{}", club.ok(&format!("example {id}"))));
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    club
}

#[test]
fn a_house_files_tables_are_found_beside_it_and_printed_whole() {
    for rules in rules::ALL {
        let club = club_with_tables(rules.info);
        let printed = club.does("house");
        for (name, _) in rules.info.tables {
            assert!(printed.contains(&format!("[tables.{name}]")), "{name}\n{printed}");
        }
        club.write("printed.toml", &printed);
        for file in ["printed.toml", "club/house.toml"] {
            let said = club.refused(&format!("house {SAVE} --file {file} --reason same"));
            assert!(said.contains("in force already"), "{said}");
        }
        club.write("next.toml", club.read("setup.toml").replace("club/house.toml", "printed.toml"));
        club.ok("new next --setup next.toml");
        assert_eq!(club.ok("house next").parse::<toml::Table>(), printed.parse());
    }
}

#[test]
fn tables_change_in_mid_campaign_and_stay_when_left_out() {
    let club = club_with_tables(rules::find("vogen").unwrap().info);
    let change = |house: &str| {
        club.write("club/house.toml", house);
        let ran = club.run(&format!("house {SAVE} --file club/house.toml --reason agreed"));
        (ran.out + &ran.err).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(change("tables.events = 'loot.csv'").contains("the grade rout is no longer used"));
    change("rule = [{ name = 'Bold', points = 50 }]");
    assert!(club.does("house").contains("Gold."));
    assert!(change("tables.events = 'none'").contains("events table is no longer used"));
    assert!(change("tables.sizes = 'events.toml'").contains("cannot be changed in mid-campaign"));
    club.does("undo");
    assert!(club.does("house").contains("Gold."));
}
