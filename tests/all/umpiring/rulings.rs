//! Rulings and forecasts on the command line, as an organizer gives them.

use crate::support::{Club, SAVE, sampled};
use serde_json::{Value as Json, json};
use wartable::rules;

impl Club {
    /// Runs a line on the campaign, and returns what it printed with single spaces.
    fn says(&self, task: &str, words: &str) -> String {
        self.ok(&format!("{task} {SAVE} {words}")).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn overrule(&self, words: &str) -> String {
        self.says("overrule", &format!("{words} --reason 'a slip'"))
    }
}

/// R1 attacks B1 in D3, with R2 to support it.
fn at_battle() -> Club {
    let club = Club::with_campaign(
        "faction = [
          { name = 'Red', hq = 'A1', sections = ['C3', 'D2'], banners = ['C3', 'D2'] },
          { name = 'Blue', hq = 'E5', sections = ['D3'], banners = ['D3', 'E5'] },
          { name = 'Green', hq = 'A5' },
        ]",
    );
    club.says("order", "Red 1 move D3");
    club.says("step", "--to battles");
    club
}

fn points(club: &Club, at: &str, banner: &str) -> Json {
    club.position()["battles"][at]["sides"][banner]["points"].clone()
}

#[test]
fn a_ruling_is_logged_with_its_reason_and_can_be_undone() {
    let club = Club::with_skirmish();
    let before = club.position();
    assert!(club.overrule("owner b2 blue").contains("B2 belongs to Blue. Reason: a slip"));
    assert_eq!(club.position()["sections"]["B2"]["owner"], "blue");
    assert!(club.says("log", "").contains("B2 belongs to Blue"));
    assert!(
        club.says("do", "overrule owner B2 neutral because it was, because of the fog")
            .ends_with("it was, because of the fog")
    );
    club.says("undo", "");
    club.says("undo", "");
    assert_eq!(club.position(), before);
}

#[test]
fn what_cannot_be_ruled_says_why_and_changes_nothing() {
    let club = at_battle();
    let (before, long) = (club.read(SAVE), "x".repeat(501));
    for (words, why) in [
        ("owner B2 Blue", "the reason"),
        ("owner B2 Blue --reason ' '", "the reason is empty"),
        ("owner B2 Blue --reason 'a\u{1b}[2J'", "control characters"),
        (&format!("owner B2 Blue --reason {long}"), "at most 500"),
        ("owner B2 Bleu --reason x", "did you mean Blue?"),
        ("owner B2 --reason x", "the owner is missing"),
        ("owner A1 Red --reason x", "stands already"),
        ("onwer B2 Blue --reason x", "did you mean owner?"),
        ("place Red 2 D3 --reason x", "no room beside R1 and B1"),
        ("remove Red 7 --reason x", "no banner R7"),
        ("allies Red Blue yes --reason x", "a battle to settle first"),
        ("result D3 winner Red masacre --reason x", "\"masacre\" at the end"),
        ("sheet D3 --reason x", "stands already"),
        ("option end-date soon --reason x", "not a date"),
        ("set banners.red-2.place.field D3 --reason x", "impossible position"),
        ("set banners.red-2.mood happy --reason x", "unknown field `mood`"),
    ] {
        let refusal = club.refused(&format!("overrule {SAVE} {words}"));
        assert!(refusal.contains(why), "{words}: {refusal}");
    }
    assert_eq!(club.read(SAVE), before);
}

#[test]
fn a_removed_banner_leaves_its_battle_and_the_sheet_that_it_supported() {
    let club = at_battle();
    assert_eq!(points(&club, "D3", "red-1"), 2200);
    assert!(club.overrule("remove Red 2").contains("R1 loses that support, and has 2000 points"));
    assert_eq!(points(&club, "D3", "red-1"), 2000);
    assert!(club.overrule("remove B1").contains("the battle in D3 is off"));
    let position = club.position().to_string();
    assert!(!position.contains("red-2") && !position.contains("blue-1"), "{position}");
    club.says("step", "--to orders --defaults");
}

#[test]
fn a_banner_put_beside_an_enemy_fights_it_this_turn() {
    let club = at_battle();
    club.says("result", "D3 --winner Red");
    club.overrule("move Green 1 E5");
    assert_eq!((points(&club, "E5", "blue-2"), points(&club, "E5", "green-1")), (json!(2200), json!(2000)));
    assert_eq!(club.position()["battles"]["E5"]["defender"], "blue-2");
    club.overrule("fortified Green 1 yes");
    assert_eq!(points(&club, "E5", "green-1"), 2200);
    assert_eq!(club.run(&format!("step {SAVE}")).status, 3);
    club.says("result", "E5 --draw");
    club.says("step", "");
}

#[test]
fn a_waiting_step_goes_on_without_the_banner_that_it_asked_about() {
    let club = Club::with_skirmish();
    club.says("order", "Blue 1 move C3");
    club.says("step", "--to battles");
    club.says("result", "C3 --winner Red");
    club.says("step", "");
    club.overrule("result C3 winner Blue");
    assert_eq!(club.run(&format!("step {SAVE}")).status, 3);
    assert!(club.position()["questions"]["retreat/red-1"].is_object());
    club.overrule("remove Red 1");
    assert_eq!(
        (&club.position()["questions"], &club.position()["sections"]["C3"]["owner"]),
        (&json!({}), &json!("blue"))
    );
}

#[test]
fn dice_go_over_to_the_table_only_before_the_program_has_rolled() {
    let club = Club::with_demo("badlands");
    assert!(club.refused(&format!("overrule {SAVE} option dice table --reason x")).contains("has rolled dice"));
    assert!(Club::with_skirmish().overrule("option dice table").contains("the option dice is table"));
}

#[test]
fn a_ruling_on_a_secret_keeps_it() {
    let club = Club::with_demo("greyhawk");
    for words in
        ["card Red loses Steady Nerves", "card Red gains Steady", "set nations.red.cards '[\"Steady Nerves\"]'"]
    {
        assert!(!club.overrule(words).contains("Steady"), "{words}");
    }
    assert_eq!(club.position()["factions"]["red"]["cards"], json!(["Steady Nerves"]));
    club.says("do", "seal");
    assert!(!club.says("overrule", "").contains("Steady"));
    assert!(club.refused(&format!("forecast {SAVE} --for Red")).contains("sealed"));
    assert!(!club.says("forecast", "").contains("invade"));
}

#[test]
fn a_seal_hides_the_words_of_earlier_rulings_on_secrets_and_of_no_others() {
    for (rules, words, sealed) in [
        ("nordland", "order Blue 2 fortify", "overrule order (sealed)"),
        ("badlands", "order Red 1 march 33", "overrule order (sealed)"),
        ("greyhawk", "card Red loses Steady", "overrule card (sealed)"),
        ("greyhawk", "set nations.red.cards []", "overrule set (sealed)"),
        ("nordland", "owner 25 Red", "overrule owner 25 red because \"a slip\""),
    ] {
        let club = Club::with_demo(rules);
        club.overrule(words);
        club.says("do", "seal");
        let listed = club.says("log", "--commands --search overrule");
        assert!(listed.ends_with(sealed), "{listed}");
    }
}

#[test]
fn greyhawks_books_take_in_a_ruling() {
    let club = Club::with_demo("greyhawk");
    let (before, troops) = (club.position(), club.position()["territories"]["11"]["troops"].as_u64().unwrap());
    assert!(club.overrule(&format!("troops 11 {}", troops - 300)).contains("the orders of Red lapse"));
    let lost = |position: &Json| position["factions"]["red"]["books"]["lost"].as_u64().unwrap();
    assert_eq!(lost(&club.position()), lost(&before) + 300);
}

#[test]
fn in_every_rule_set_the_listed_examples_work() {
    for rules in rules::ALL {
        let club = Club::with_demo(rules.info.id);
        let listing = club.ok(&format!("overrule {SAVE}"));
        let rows = listing.lines().skip(2).take_while(|line| !line.is_empty()).filter(|line| !line.starts_with(' '));
        let examples = rows.filter_map(|row| row.split("  ").next()).filter(|words| !words.ends_with("..."));
        // A long example is wrapped, which leaves its quotes open.
        let examples: Vec<&str> = examples.filter(|words| words.matches('"').count() % 2 == 0).collect();
        assert!(examples.len() > 8, "{listing}");
        for words in sampled(examples) {
            Club::with_demo(rules.info.id).overrule(words);
        }
    }
}

#[test]
fn in_every_rule_set_a_faction_joins_leaves_and_comes_back() {
    for rules in rules::ALL {
        let club = Club::with_demo(rules.info.id);
        let faction = |id: &str, key: &str| club.position()["factions"][id][key].clone();
        assert!(club.says("withdraw", "Red").contains("Red withdraws, and its land turns neutral"));
        assert_eq!((faction("red", "out"), faction("red", "score")), (json!(true), json!(0)));
        assert!(!club.position()["battles"].to_string().contains("\"red"));
        assert!(club.says("admit", "'Late Comers' --army Ogres").contains("Late Comers joins in"));
        assert!(faction("late-comers", "army").as_str().unwrap().starts_with("Ogre"));
        assert!(club.refused(&format!("admit {SAVE} blue")).contains("there is a faction Blue already"));
        let score = faction("late-comers", "score").as_i64().unwrap();
        club.says("withdraw", "Blue --to Late --reason 'moved away'");
        assert!(faction("late-comers", "score").as_i64().unwrap() > score, "{}", rules.info.id);
        club.says("admit", "Red");
        assert_eq!(faction("red", "out"), false);
    }
}

#[test]
fn a_forecast_follows_a_chain_of_moves_and_warns() {
    let club = Club::with_campaign(
        "alliances = [['Red', 'Green']]
        faction = [
          { name = 'Red', hq = 'A1', banners = ['C1', 'B1', 'A1', 'C3', 'B4'] },
          { name = 'Blue', hq = 'E5', banners = ['D1', 'A2'] },
          { name = 'Green', hq = 'A5', sections = ['B3'] },
        ]",
    );
    for order in ["1 move D1", "2 raze and move C1", "3 move B1", "4 move B3 claim", "5 move B3"] {
        club.says("order", &format!("Red {order}"));
    }
    let forecast = club.says("forecast", "");
    for line in [
        "R1 move D1 67% river; against B1",
        "R2 raze and move C1 44% razing; only if R1 gets away",
        "R3 move B1 44% only if R2 gets away",
        "R4 move B3 claim 50%",
        "D1 R1 v B1 67%",
        "R4 betrays Green",
        "R4 and R5 are sent to one section, B3",
        "The HQ of Red, A1, is left open (44%); next to it: B2",
    ] {
        assert!(forecast.contains(line), "{line} in {forecast}");
    }
    assert!(!club.says("forecast", "--for Blue").contains("R1"));
}

#[test]
fn set_tells_no_secret_with_or_without_a_seal() {
    let club = Club::with_demo("nordland");
    let said = club.overrule("set banners.green-1.order '{ raze-and-move = { to = \"2\" } }'");
    assert!(said.contains("banners.green-1.order is changed") && !said.contains("raze"), "{said}");
    let said = club.overrule("set banners.green-1.order.raze-and-move.claim true");
    assert!(said.contains("banners.green-1.order is changed") && !said.contains("raze"), "{said}");

    club.says("do", "seal");
    let refusal = |words: &str| club.refused(&format!("overrule {SAVE} set {words} --reason x"));
    assert!(refusal("banners.green-2.order fortify").contains("sealed"));
    // The first of these banners razes and the second does not, which the refusals must not show.
    let probe = |banner: &str| refusal(&format!("banners.{banner}.order.move.to 42")).replace(banner, "");
    assert_eq!(probe("green-1"), probe("green-2"));
    assert!(club.overrule("set banners.green-2.won_in 1").contains("is set to 1"));

    let club = Club::with_demo("greyhawk");
    assert!(!club.overrule("set nations.red.cards.0 '\"Stolen March\"'").contains("Stolen"));
    club.says("do", "seal");
    for words in ["cards []", "cards.0 none", "cards.0 '\"Stolen March\"'"] {
        assert!(club.refused(&format!("overrule {SAVE} set nations.red.{words} --reason x")).contains("sealed"));
    }
}

#[test]
fn every_declared_option_can_be_overruled_and_is_saved_where_it_says() {
    use wartable::engine::{OptionKind, Scale};
    for rules in rules::ALL {
        let club = Club::with_demo(rules.info.id);
        for table in rules.info.options {
            for option in table.options.iter().filter(|option| !option.is_fixed) {
                let saved = || {
                    let save: Json = toml::from_str(&club.read(SAVE)).unwrap();
                    let values = save["position"]["state"].pointer(table.saved_at).unwrap_or(&Json::Null);
                    // An option that came later is left out while it has its default.
                    let scale = Scale { sections: 0, factions: 0, values: Default::default() };
                    values.get(option.key).cloned().unwrap_or_else(|| option.default(&scale))
                };
                let before = saved();
                let value = match &option.kind {
                    OptionKind::Flag(_) => json!(before == false),
                    OptionKind::Choice(terms) => json!(terms.iter().find(|term| before != term.id).unwrap().id),
                    OptionKind::Limit(range) | OptionKind::Schedule(range, _) => json!(range.end()),
                    OptionKind::Table { example, .. } if example.starts_with('[') => {
                        serde_json::from_str(example).unwrap()
                    }
                    OptionKind::Table { .. } => json!({ "base": 1, "every": 2 }),
                    _ => json!(before.as_u64().unwrap() + 1),
                };
                let typed = if value.is_object() || value.is_array() {
                    format!("'{}'", wartable::document::inline(&value))
                } else {
                    value.to_string()
                };
                club.overrule(&format!("option {} {typed}", option.term.id));
                let now = saved();
                assert_eq!(
                    now.as_array().filter(|_| !value.is_array()).map_or(&now, |schedule| &schedule.last().unwrap()[1]),
                    &value,
                    "{}",
                    option.key
                );
            }
        }
    }
}
