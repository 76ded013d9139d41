//! Random overrulings at random moments of campaigns that bots play.

use super::{Luck, ORGANIZER, crowded, demo, found};
use crate::{random_bot::RandomBot, support::tries};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use wartable::{
    club::{ClubGame, read_command},
    document::Source,
    engine::{Focus, Viewer},
    form::{ClubCommand, Command, Field, Filler, FormId, Halt, Issued, Kind, Value, Word, print_command},
    history::{Campaign, History},
    names::{Names, Subject},
    save,
};

/// Far more than any of these campaigns needs.
const MOST_COMMANDS: usize = 6000;
/// Keys that a save leaves out while they have their usual value.
const HIDDEN_KEYS: [&str; 12] =
    ["out", "owner", "order", "outcome", "capital", "at", "fate", "report", "plan", "absence", "went", "defender"];

fn seeds() -> std::ops::Range<u64> {
    0..tries(2) as u64
}

/// Fills a form with any of the things that it offers.
struct Mischief<'a> {
    luck: &'a mut Luck,
    /// The path and the value for `set`.
    edit: [String; 2],
}

impl Filler for Mischief<'_> {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        let luck = &mut self.luck;
        Ok(match &field.kind {
            Kind::Choice { options: [], .. } => field.fallback()?,
            Kind::Choice { options, .. } => luck.pick(options),
            Kind::Amount(range) => {
                let near =
                    if let Some(Value::Amount(now)) = field.default { now + luck.below(9) as i64 - 4 } else { 0 };
                Value::Amount(
                    luck.pick(&[*range.start(), *range.end(), near, near]).clamp(*range.start(), *range.end()),
                )
            }
            _ => Value::Text(match field.prompt {
                "the path" => self.edit[0].clone(),
                "the value" => self.edit[1].clone(),
                "the newcomer's name" => luck.pick(&["Red", "Blue", "Teal", "Late \"Comers\"", "Grünwald"]).into(),
                _ => luck.pick(&["Ogres", "Skaven", "Daemons", "none", "2999-01-15", "a, \"b\" because c"]).into(),
            }),
        })
    }
}

fn places(json: &Json, path: &str, all: &mut Vec<(String, Json)>) {
    let below: Vec<(String, &Json)> = match json {
        Json::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        Json::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    all.push((path.into(), json.clone()));
    below.into_iter().for_each(|(key, value)| places(value, &format!("{path}.{key}"), all));
}

/// A place in the saved state, and a value of the kind that stands in such places.
fn edit(game: &ClubGame, luck: &mut Luck) -> [String; 2] {
    let mut all = Vec::new();
    places(&game.position()["state"], "state", &mut all);
    let last = |path: &str| path.rsplit('.').next().unwrap().to_owned();
    // A key is picked before a place, or the many sections would crowd out all else.
    let key = luck.pick(&Vec::from_iter(BTreeSet::from_iter(all.iter().map(|(path, _)| last(path)))));
    let alike: Vec<&(String, Json)> = all.iter().filter(|(path, _)| last(path) == key).collect();
    let (mut path, old) = luck.pick(&alike).clone();
    if old.is_object() && luck.below(2) == 0 {
        path = format!("{path}.{}", luck.pick(&HIDDEN_KEYS));
    }
    let akin: Vec<&Json> = all.iter().filter(|(other, _)| last(other) == last(&path)).map(|(_, value)| value).collect();
    let value = match luck.below(5) {
        0 => return [path, luck.pick(&["none", "true", "false", "0", "1", "255", "65535", "4294967295", "[]"]).into()],
        1 if old.is_boolean() => json!(old == false),
        1 | 2 if !akin.is_empty() => luck.pick(&akin).clone(),
        _ => luck.pick(&all.iter().filter(|(_, value)| value.is_string()).collect::<Vec<_>>()).1.clone(),
    };
    [path, toml::Value::try_from(value).unwrap().to_string()]
}

fn any_ruling(game: &ClubGame, luck: &mut Luck) -> Option<Command> {
    let form = FormId::Club(match luck.below(16) {
        0 => ClubCommand::Admit,
        1 => ClubCommand::Withdraw,
        _ => ClubCommand::Overrule,
    });
    if luck.below(4) == 0 {
        let words = |luck: &mut Luck| {
            let fields = edit(game, luck).map(Word::whole).to_vec();
            [Word::split("set"), fields, Word::split("because why not")].concat()
        };
        return (0..8).find_map(|_| game.fill_from(FormId::Club(ClubCommand::Overrule), &words(luck)).ok());
    }
    let values = game.fill(&form, &mut Mischief { edit: edit(game, luck), luck }).ok()?;
    Some(Command::Enter { form, values })
}

/// Makes the ruling in a campaign with a history, and checks all that must hold of it.
fn rule(game: &ClubGame, command: &Command, reopen: bool) -> ClubGame {
    let words = print_command(command, game.names());
    assert_eq!(read_command(game, &Word::split(&words)).as_ref(), Ok(command));
    let mut campaign = Campaign::new("Test".into(), game.clone(), History::default());
    campaign.batch(ORGANIZER).apply(command).unwrap();
    let log = campaign.log(Viewer::Public, |_| true).unwrap();
    assert!(log[0].text.contains("ruling: ") && !log[0].text.contains("ruling: ."), "{}", log[0].text);

    // Writing and reading a whole save is most of this test's time.
    let mut opened =
        if reopen { save::read(&Source::new("save", save::write(&campaign))).unwrap() } else { campaign.clone() };
    assert_eq!(opened.game().position(), campaign.game().position());
    opened.undo(ORGANIZER).unwrap();
    assert_eq!(opened.game().position(), game.position());

    let after = campaign.game();
    let (was, is) = (game.view(Viewer::Organizer), after.view(Viewer::Organizer));
    let pieces = was.panes.factions.iter().flat_map(|faction| &faction.pieces);
    for piece in pieces.filter(|piece| is.piece(Subject::Piece(piece.id)).is_none()) {
        let (id, position) = (game.names().piece_id(piece.id), after.position().to_string());
        assert!(!position.contains(&format!("{id}\"")) && !position.contains(&format!("/{id}/")), "{id} in {position}");
    }
    for battle in is.unplayed.iter() {
        assert!(
            is.battle(*battle).is_some() || !is.questions.is_empty() || !is.rolls.is_empty(),
            "{battle:?} is hidden"
        );
    }
    let subjects = is.panes.factions.iter().map(|faction| Focus::Subject(Subject::Faction(faction.id)));
    for focus in subjects.chain(is.panes.battles.iter().map(|battle| Focus::Battle(battle.id))) {
        assert!(after.page(Viewer::Public, focus).is_some());
    }
    assert!(after.json(Viewer::Public).is_object() && !after.forecast(Viewer::Organizer).blocks.is_empty());
    after.clone()
}

/// Returns how many rulings were accepted.
fn play_with_rulings(mut game: ClubGame, seed: u64, pace: usize) -> usize {
    let (mut luck, mut bot, mut rulings) = (Luck::new(seed), RandomBot::new(seed, 0), 0);
    let last_turn = game.turn() + 6;
    for _ in 0..MOST_COMMANDS {
        if game.is_over() {
            return rulings;
        }
        if rulings < tries(30) && game.turn() < last_turn && luck.below(pace) == 0 {
            if let Some(command) = any_ruling(&game, &mut luck) {
                println!("{seed}: turn {} {}: {}", game.turn(), game.phase(), print_command(&command, game.names()));
                (game, rulings) = (rule(&game, &command, rulings % 8 == 0), rulings + 1);
            }
            continue;
        }
        let (by, command) = bot.next_command(game.bare());
        let held_up = !(game.questions().is_empty() && game.awaited_rolls().is_empty() && game.unplayed().is_empty());
        game.execute(Issued { by, ..ORGANIZER }, &command).unwrap();
        if command == Command::Step {
            assert!(!held_up, "nobody can give what is awaited in {}", game.json(Viewer::Organizer));
            game.at_position(&game.position()).unwrap();
            let close = format!("overrule option turns {} because it is late", game.turn());
            if let (true, Ok(close)) = (game.turn() >= last_turn, read_command(&game, &Word::split(&close))) {
                game.execute(ORGANIZER, &close).unwrap();
            }
        }
    }
    panic!("the campaign is stuck in {}", game.json(Viewer::Organizer));
}

/// Half of the campaigns go on from the demo, and half start from their set-up.
fn holds_in(rules: &str, pace: usize, options: Json) {
    let play = |seed: u64| {
        let (mut luck, dice) = (Luck::new(seed), if seed % 4 == 1 { "table" } else { "program" });
        let factions =
            [("Red", "Ogres"), ("Blue", "Daemons"), ("Green", "High Elves"), ("Dark Host", "Orks"), ("Rust", "VC")];
        let mut setup = json!({ "name": "Test", "rules": rules, "map": rules, "options": options });
        setup["faction"] = factions.map(|(name, army)| json!({ "name": name, "army": army })).into();
        setup["options"]["dice"] = dice.into();
        let setup = if rules == "nordland" { crowded(&mut luck, dice) } else { setup };
        play_with_rulings(if seed.is_multiple_of(2) { demo(rules, seed) } else { found(&setup, seed) }, seed, pace)
    };
    assert!(seeds().map(play).sum::<usize>() > seeds().count() * 5);
}

#[test]
fn nordland_plays_on_after_any_ruling() {
    holds_in("nordland", 4, json!({}));
}

#[test]
fn badlands_plays_on_after_any_ruling() {
    holds_in("badlands", 6, json!({ "turns_per_season": 2 }));
}

#[test]
fn planetary_plays_on_after_any_ruling() {
    holds_in("planetary", 7, json!({ "turns_per_season": 1, "starting_tiles": 7, "tiles_to_win": 30 }));
}

#[test]
fn vogen_plays_on_after_any_ruling() {
    holds_in("vogen", 2, json!({ "scoring": "first-claim" }));
}

#[test]
fn greyhawk_plays_on_after_any_ruling() {
    holds_in("greyhawk", 3, json!({ "territory_cap": 1500 }));
}

#[test]
fn conquest_plays_on_after_any_ruling() {
    for games in ["free", "challenge", "drawn"] {
        holds_in("conquest", 3, json!({ "games": games }));
    }
}
