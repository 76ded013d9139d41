//! What the tile campaigns say, where a rule case's JSON does not show it.

use crate::support::{Club, SAVE, club_for};

/// A campaign on the cases' map of its rule set, after `commands`. Those may wait for an answer.
fn after(keys: &str, commands: &[&str]) -> Club {
    let club = club_for(keys.parse().unwrap());
    club.does("new --setup setup.toml");
    for command in commands {
        let (task, rest) = command.split_once(' ').unwrap_or((command, ""));
        let ran = club.run(&format!("{task} {SAVE} {rest}"));
        assert!(matches!(ran.status, 0 | 3), "{command}: {}", ran.err);
    }
    club
}

/// With its spacing and line breaks evened out.
fn assert_says(printed: &str, phrases: &[&str]) {
    let printed = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(printed.contains(phrase), "no {phrase:?} in {printed}");
    }
}

/// What `show` prints once the event after this turn is arranged.
fn event_sheet(turn: u32) -> String {
    let keys = format!(
        "rules = 'planetary'
        map = 'planet.toml'
        turn = {turn}
        [[faction]]
        name = 'Red'
        capital = 11
        commanders = ['Gorz', {{ name = 'Uzz', rules = ['Rage'] }}, {{ name = 'Nog', dead = true }}]
        units = [{{ name = 'The Few', rules = ['Stealth'] }}]
        effects = [{{ misses = 1 }}]
        [[faction]]
        name = 'Blue'
        capital = 26"
    );
    after(&keys, &["roll measure/red/blue 3", "step --to event", "answer event play red"]).does("show")
}

#[test]
fn a_seasons_sheet_has_its_forces_its_prize_and_the_rosters() {
    let roster = "Red not Gorz, who misses this game; Uzz (Rage); The Few (Stealth)";
    assert_says(
        &event_sheet(3),
        &["the Spring battle", "2500 points", "Dawn of War", "an extra army", "Spring:", roster],
    );
    assert_says(&event_sheet(9), &["Apocalypse", "3000 points", "Alpha", "takes a loser's tile", "Autumn:", roster]);
    assert_says(
        &event_sheet(12),
        &["knockout", "Measure objectives", "Vanguard Strike", "Champion", "Winter:", roster],
    );
}

#[test]
fn a_kill_teams_sheet_lists_no_commander() {
    let sheet = event_sheet(6);
    assert_says(&sheet, &["Kill Team", "at least five models", "upload a virus", "up to D3 tiles", "Summer:"]);
    assert!(!sheet.contains("Veteran"), "{sheet}");
}

#[test]
fn a_march_names_what_changed_its_roll() {
    let keys = "rules = 'badlands'
        map = 'hexes.toml'
        turn = 2
        faction = [
          { name = 'Red', capital = 11, tiles = [12, 21, 22], armies = [11, 22] },
          { name = 'Blue', capital = 55, armies = [55] },
        ]";
    let events = ["roll event/red 5 2", "roll event/blue 1 4", "step --to plans --defaults"];
    let march = ["order Red 2 march 23 24 25", "roll move/red-2 1", "step --to war"];
    assert_says(
        &after(keys, &[events, march].concat()).does("log"),
        &["R2 marched from 22 to 24 (rolled a move of 1, +1 for The Old Kings' Road).", "the roster of Blue's General"],
    );
}

#[test]
fn a_seasons_game_is_told_as_drawn_or_as_not_played() {
    let keys = "rules = 'planetary'
        map = 'planet.toml'
        turn = 3
        faction = [{ name = 'Red', capital = 11 }, { name = 'Blue', capital = 26 }]";
    let club = after(keys, &["step --to event", "answer event play red"]);
    assert_says(&club.does("result 1 --draw"), &["Battle 1 was drawn."]);
    assert_says(&club.does("result 1 --postpone"), &["Battle 1 was not played."]);
}

#[test]
fn two_planetstrikes_take_a_tile_once() {
    let keys = "rules = 'planetary'
        map = 'planet.toml'
        turn = 2
        faction = [
          { name = 'Red', capital = 11, tiles = [41], armies = [41, 41, 11] },
          { name = 'Blue', capital = 26, tiles = [25, 36], armies = [26, 26] },
        ]";
    let commands = [
        "step",
        "answer go/red jump red-1 25",
        "answer go/blue done",
        "answer go/red jump red-2 25",
        "step --to battles --defaults",
        "do extra red-2 blue-2",
        "result 1 --winner Red",
        "result 2 --winner Red",
        "step --to expeditions --defaults",
    ];
    assert_eq!(after(keys, &commands).does("log").matches("Red took 25").count(), 1);
}

/// What `new` says to a Badlands setup whose events are this spreadsheet, and the save if it makes one.
fn with_spreadsheet(bytes: &[u8]) -> (String, Option<String>) {
    let keys = "rules = 'badlands'\nmap = 'hexes.toml'\nfaction = [{ name = 'Red' }, { name = 'Blue' }]";
    let club = club_for(format!("{keys}\ntables = {{ events = 'Omens.csv' }}").parse().unwrap());
    club.write("Omens.csv", bytes);
    let ran = club.run(&format!("new {SAVE} --setup setup.toml"));
    let table = |save: toml::Table| save["position"]["progress"]["house"]["tables"]["events"].to_string();
    (ran.err, (ran.status == 0).then(|| table(club.read(SAVE).parse().unwrap())))
}

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let clean =
        with_spreadsheet("roll,text,do,amount\n1-2,\"Gold, café\",points,1000\n3-6,Calm,,\n".as_bytes()).1.unwrap();
    assert!(clean.contains("Omens") && clean.contains("1000"), "{clean}");
    let saved: [&[u8]; 3] = [
        "\u{feff}sep=;\r\nOur events;;;\r\n\r\nD6;Effect;Do;Amount\r\n1 to 2;Gold, café;Points;1.000\r\n3–6;Calm\r\n;;;\r\n".as_bytes(),
        b"\tRoll\tText\tDo\tAmount\n\t1-2\t\"Gold,\ncaf\xe9\"\tpoints\t+1000\n\t3-6\tCalm\t\t",
        "roll, text, do, amount\n1-2,\"Gold, café\"\n,, points, 1000\n3-6, Calm\n".as_bytes(),
    ];
    for bytes in saved {
        let (said, table) = with_spreadsheet(bytes);
        assert_eq!(table.as_ref(), Some(&clean), "{said}");
    }
}

#[test]
fn a_spreadsheet_s_mistakes_are_shown_on_its_own_lines() {
    let (said, table) = with_spreadsheet(b"roll,text,do,on\n1-2,Gold,pionts,\n\n3-6,Theft,relic,rival\n");
    assert_says(&said, &["did you mean points? --> Omens.csv:2", "2 | 1-2,Gold,pionts,", "on a rival --> Omens.csv:4"]);
    assert_eq!(table, None);
    assert_says(&with_spreadsheet(b"roll,txet\n1-6,Gold, or so\n").0, &["did you mean text?", "under no heading"]);
    assert_says(&with_spreadsheet(b"1-6,Gold\n").0, &["no line has the columns' headings"]);
}
