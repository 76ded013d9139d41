//! Exit statuses, messages and the commands that the rule cases do not reach.

mod first_turns;
mod manners;

use crate::support::{Club, SAVE};
use serde_json::{Value as Json, json};

#[test]
fn every_example_starts_a_campaign_that_is_then_known_by_name() {
    for rules in wartable::rules::ALL {
        let club = Club::new();
        club.write("setup.toml", club.ok(&format!("example {}", rules.info.id)));
        assert_eq!(club.run("new 'Winter War' --setup setup.toml").err, "");
        assert!(club.path("saves/winter-war.toml").exists());
        assert!(club.ok("show wint --json").contains(&format!("\"rules\": \"{}\"", rules.info.id)));
        assert!(club.refused("new winter-war --setup setup.toml").contains("exists already"));
        assert!(club.refused("show wintre-war").contains("did you mean winter-war?"));
    }
}

#[test]
fn a_setup_without_a_seed_gets_its_own_dice() {
    let club = Club::new();
    club.write("setup.toml", club.ok("example nordland"));
    let secret = |name: &str| {
        club.ok(&format!("new {name} --setup setup.toml"));
        club.read(name).lines().find(|line| line.starts_with("secret")).unwrap().to_owned()
    };
    assert_ne!(secret("a.toml"), secret("b.toml"));
}

#[test]
fn wrong_usage_exits_2() {
    let club = Club::with_skirmish();
    for line in [
        "step",
        "result S C3",
        "result S C3 --draw --massacre",
        "result S C3 --draw --postpone",
        "--nope",
        "shwo S",
        "simulate",
    ] {
        assert_eq!(club.run(line).status, 2, "{line}");
    }
}

#[test]
fn of_many_orders_the_good_are_kept_and_undone_together() {
    let club = Club::with_skirmish();
    let ran = club
        .call(&["order".into(), SAVE.into()], "# turn 1\nred-1 FORTIFY\n\nBlue 1 move A1\r\nb1 raze & move to c3\n");
    assert_eq!(ran.status, 4);
    assert_eq!(
        ran.err,
        "error: standard input, line 4: \"Blue 1 move A1\": B1 stands in D3, which does not border A1; it can move to D2, C3, E3 or D4 (N5) (did you mean: Blue 1: move D2)\n\
         2 orders kept, 1 refused.\n"
    );
    assert_eq!(club.position()["orders"], json!({ "red-1": "fortify", "blue-1": "raze and move C3" }));
    club.ok(&format!("undo {SAVE}"));
    assert_eq!(club.position()["orders"], json!({}));
    assert_eq!(club.run(&format!("order {SAVE}")).status, 1);
}

#[test]
fn a_bad_order_gets_its_cause_and_a_mend() {
    let club = Club::new();
    club.write("setup.toml", club.ok("example nordland").replace("hq = 7\n", "hq = 7\nbanners = [39]\n"));
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    for (order, cause) in [
        ("Red 1 move 83", "no section 83; did you mean 38?"),
        ("Red 1 move Hirshau", "no section Hirshau; did you mean Hirschau?"),
        ("Red 1 move 3 8", "R1 stands in 39, which does not border 3"),
        ("Red 1 fortfy", "\"fortfy\" cannot be the order; did you mean fortify?"),
        ("Rde 1 hold", "no faction \"Rde\"; did you mean Red?"),
        ("Red 2 hold", "there is no banner R2; Red has R1 (N5)"),
        ("Red hold", "which banner?"),
        ("Red 1 move", "the target is missing"),
        ("Red 1 hold 38", "R1 stands in 39 Eulenforst, not 38 Hirschau"),
        ("Red 99999999999 hold", "no banner \"Red 99999999999\""),
        ("'Red 1 \x1b[2J'", "\"?\" cannot be part of an order"),
    ] {
        let err = club.refused(&format!("order {SAVE} {order}"));
        assert!(err.contains(cause), "{order}: {err}");
    }
    assert_eq!(club.ok(&format!("order {SAVE} 'r ed' 1 move HIR")), "R1 is ordered: move 38. [N5]\n");
}

#[test]
fn a_waiting_step_lists_what_it_waits_for() {
    let club = Club::with_skirmish();
    club.ok(&format!("order {SAVE} Blue 1 move C3"));
    let ran = club.run(&format!("step {SAVE} --to end"));
    assert_eq!((ran.status, ran.out.lines().last()), (3, Some("  C3  R1 2000 v B1 2000")));
    club.ok(&format!("result {SAVE} c3 --winner blue-1"));
    let ran = club.run(&format!("step {SAVE} --to end"));
    assert_eq!(ran.status, 3);
    assert!(
        ran.out.contains("retreat/red-1  Red: Where does R1 retreat to from C3? C2 or B3; default C2"),
        "{}",
        ran.out
    );
    assert!(club.refused(&format!("step {SAVE} --to battle")).contains("did you mean battles?"));
}

#[test]
fn undo_into_a_finished_turn_stays_on_record() {
    let club = Club::with_skirmish();
    club.ok(&format!("step {SAVE} --to orders"));
    club.ok(&format!("undo {SAVE}"));
    assert_eq!((&club.position()["turn"], &club.position()["phase"]), (&json!(1), &json!("orders")));
    club.ok(&format!("order {SAVE} Red 1 hold"));
    assert!(club.refused(&format!("redo {SAVE}")).contains("nothing to redo"));
    assert!(club.ok(&format!("log {SAVE}")).contains("On record: turn 1 was reopened by undo"));
}

#[test]
fn simulation_repeats_and_saves_an_ordinary_campaign() {
    let club = Club::new();
    let totals = |more: &str| {
        serde_json::from_str::<Json>(
            &club.ok(&format!("simulate --rules nordland --campaigns 2 --seed 9 --json {more}")),
        )
        .unwrap()
    };
    let plain = totals("");
    assert_eq!(plain, totals(&format!("--save {SAVE}")));
    assert_eq!((&plain["finished"], &plain["turns"]), (&json!(2), &json!(60)));
    assert!(plain["battles"].as_u64() > Some(10) && plain["orders"].as_u64() > Some(600), "{plain}");
    assert_eq!(club.position()["phase"], "over");
    assert!(!club.read(SAVE).contains(r#""since":"1970"#), "a simulated battle has no age");
    club.ok(&format!("undo {SAVE}"));
    assert_eq!(club.position()["phase"], "end");
}

#[test]
fn a_result_may_be_in_the_rule_sets_own_words_and_the_end_gives_the_standings() {
    let club = Club::with_skirmish();
    assert!(club.does("show").ends_with("`wartable step SAVE` resolves this phase.\n"));
    club.does("order Blue 1 move C3");
    club.does("step --to battles");
    assert!(!club.does("show").contains("wartable step"));
    club.does("result C3 winner Blue massacre");
    assert!(club.does("end").contains("== Final standings ==\n#"));
}

#[test]
fn a_ruling_is_found_by_its_number_alone() {
    let club = Club::new();
    assert_eq!(club.ok("rules nordland 8"), club.ok("rules nordland N8"));
    assert!(club.refused("rules badlands 1").contains("could be"));
    assert!(club.refused("rules nordland 999").contains("no ruling"));
}

#[test]
fn the_dashboard_says_that_it_needs_a_terminal() {
    assert!(Club::new().refused("demo").contains("needs a terminal"));
}

#[test]
fn result_takes_the_two_who_played_and_never_doubles_a_game() {
    let club = Club::at_free_games();
    assert!(club.does("show").contains("`wartable result SAVE Ann beat Bob` records a game"));
    assert!(club.does("result Ann beat Bob --grade 'solid win'").contains("Ann beat Bob (solid win)"));
    assert!(club.does("result Cat Bob --draw").contains("Bob and Cat drew"));
    assert!(club.does("result 2 --winner Cat").contains("Battle 2: Cat beat Bob"));
    assert_eq!(club.run(&format!("step {SAVE}")).status, 0);

    // The games have left the list, and a late report of one is still known for what it is.
    assert!(club.refused(&format!("result {SAVE} Bob lost to Ann")).contains("add \"second game\""));
    assert!(club.does("result Bob beat Ann, second game").contains("Battle 3: Bob beat Ann"));
    club.does("step --to games --defaults");
    assert!(club.refused(&format!("result {SAVE} Bob beat Ann")).contains("Bob won"));
    assert!(club.does("result Cat beat Bob").contains("Battle 4"));
}
