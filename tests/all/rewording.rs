//! No logic reads a sentence: with all of them reworded, replay, search, corrections and the seal work as before.

use crate::support::{ORGANIZER, in_project, sampled};
use serde_json::Value as Json;
use wartable::{
    bots::DueGame,
    club::{ClubGame, read_command},
    dice::{Face, Secret},
    document::Fault,
    engine::{AwaitedRoll, EventText, Focus, GameView, Info, Page, Question, Roll, SavedPosition, Viewer, Witnessing},
    form::{
        BattleId, ClubCommand, Command, Field, Filler, Form, FormId, Halt, Issued, Kind, Label, Moment, Refusal,
        Status, Term, Value, Word,
    },
    game::Game,
    history::{Amendment, Campaign, EntryForm, History, Line, LogFilter, Target},
    map::SectionId,
    names::{FactionId, Names, Subject},
    rules, save,
};

const OTHER_WORDS: &str = "other words";

/// A game whose prompts, events and battles all say the same.
struct Reworded(Box<dyn Game>);

fn reworded(game: Box<dyn Game>) -> Box<dyn Game> {
    Box::new(Reworded(game))
}

macro_rules! unchanged {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)+) => {
        $(fn $name(&self, $($argument: $kind),*) -> $result { self.0.$name($($argument),*) })+
    };
}

impl Game for Reworded {
    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        self.0.fill(form, &mut OtherPrompts(filler))
    }
    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<EventText>, String> {
        Ok(self.0.tell(event, viewer)?.map(|told| EventText { text: OTHER_WORDS.into(), ..told }))
    }
    fn view(&self, viewer: Viewer) -> GameView {
        let mut view = self.0.view(viewer);
        for battle in &mut view.panes.battles {
            battle.sides = OTHER_WORDS.into();
            battle.status = OTHER_WORDS.into();
        }
        view.questions.iter_mut().for_each(|question| question.text = OTHER_WORDS.into());
        view
    }
    fn redacted(&self, viewer: Viewer) -> Box<dyn Game> {
        reworded(self.0.redacted(viewer))
    }
    fn at_position(&self, position: SavedPosition) -> Result<Box<dyn Game>, Fault> {
        self.0.at_position(position).map(reworded)
    }
    fn with_secret(&self, secret: Secret) -> Box<dyn Game> {
        reworded(self.0.with_secret(secret))
    }
    fn overrule(&self, command: ClubCommand, viewer: Viewer, form: &mut Form) -> Result<Box<dyn Game>, Halt> {
        self.0.overrule(command, viewer, form).map(reworded)
    }
    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.0.execute(issued, command)
    }
    fn answer_by_bot(&mut self, luck: u64) -> Option<bool> {
        self.0.answer_by_bot(luck)
    }
    fn take_word(&mut self, word: String) {
        self.0.take_word(word);
    }
    fn close_as(&mut self, orders: Option<Vec<String>>) {
        self.0.close_as(orders);
    }
    fn set_absent(&mut self, absent: Vec<FactionId>) {
        self.0.set_absent(absent);
    }
    fn roll(&mut self, label: String, sides: Face) -> Roll {
        self.0.roll(label, sides)
    }
    unchanged! {
        fn info() -> &'static Info;
        fn names() -> &Names;
        fn turn() -> u32;
        fn last_turn() -> Option<u32>;
        fn phase() -> &'static str;
        fn phases() -> &'static [Term];
        fn actions() -> Vec<&'static Term>;
        fn questions() -> &[Question];
        fn whose_go() -> Option<FactionId>;
        fn awaited_rolls() -> &[AwaitedRoll];
        fn witnessing() -> &Witnessing;
        fn unplayed() -> Vec<BattleId>;
        fn is_out(faction: FactionId) -> bool;
        fn leaders() -> Vec<FactionId>;
        fn forms() -> Vec<FormId>;
        fn subjects() -> Vec<wartable::names::Subject>;
        fn is_order(command: &Command) -> bool;
        fn standing_targets(faction: FactionId) -> Option<(&'static Term, Vec<SectionId>)>;
        fn draws_starts() -> bool;
        fn account() -> (Vec<Json>, Vec<Json>);
        fn page(viewer: Viewer, focus: Focus) -> Option<Page>;
        fn json_of(view: &GameView) -> Json;
        fn forecast(viewer: Viewer) -> Page;
        fn house_file() -> String;
        fn house_page() -> Page;
        fn ruling(number: &str) -> Option<Page>;
        fn house_line(source: &wartable::document::Source, load: &wartable::engine::Loader) -> Result<String, wartable::document::Diagnosis>;
        fn house_changes(line: &str) -> Result<Vec<String>, wartable::form::Refusal>;
        fn may_clash(subject: Subject, values: &[Value]) -> bool;
        fn bot_commands(faction: FactionId, luck: u64) -> Vec<Command>;
        fn appeal(form: &FormId, field: &Field, option: &Value) -> u32;
        fn games_due() -> Vec<DueGame>;
        fn rehearsal(secret: Secret, last_turn: u32) -> Box<dyn Game>;
        fn secret() -> &Secret;
        fn board() -> Json;
        fn position() -> Json;
    }
}

struct OtherPrompts<'a>(&'a mut dyn Filler);

impl Filler for OtherPrompts<'_> {
    fn hear(&mut self, question: &Label) {
        self.0.hear(question);
    }
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        let kind = match &field.kind {
            &Kind::Choice { domain, options, .. } => Kind::Choice { domain, options, hint: &|_| OTHER_WORDS.into() },
            Kind::Amount(range) => Kind::Amount(range.clone()),
            Kind::Text => Kind::Text,
            Kind::Dice => Kind::Dice,
        };
        self.0.fill(&Field { prompt: OTHER_WORDS, kind, default: field.default.clone(), ..*field }, names)
    }
    fn finish(&mut self) -> Result<(), Halt> {
        self.0.finish()
    }
}

/// The sentences that a save holds: of questions, of table rows that were rolled, and of overrulings.
fn reword(json: &mut Json) {
    for (beside, key) in [("label", "text"), ("rolled", "text"), ("reason", "what")] {
        if json.get(beside).and(json.get(key)).is_some() {
            json[key] = OTHER_WORDS.into();
        }
    }
    match json {
        Json::Array(items) => items.iter_mut().for_each(reword),
        Json::Object(fields) => fields.values_mut().for_each(reword),
        _ => {}
    }
}

/// Each rule set's frozen campaign, as it is and reworded.
fn pairs() -> impl Iterator<Item = [Campaign; 2]> {
    rules::ALL.iter().map(|rules| {
        let path = in_project(&format!("tests/saves/format-4-{}.toml", rules.info.id));
        let campaign = save::read(&save::read_source(&path).unwrap()).unwrap();
        let line = |line: &Line| {
            let mut json = serde_json::from_str(line.json()).unwrap();
            reword(&mut json);
            Line::new(line.turn, json.to_string())
        };
        let lines = Vec::from_iter(campaign.history().lines.iter().map(line)).into();
        let mut position = campaign.game().position();
        reword(&mut position);
        let game = ClubGame::open(&position, |saved| campaign.game().bare().at_position(saved).map(reworded)).unwrap();
        let other = Campaign::new(campaign.name.clone(), game, History { lines, ..campaign.history().clone() });
        [campaign, other]
    })
}

fn commands(campaign: &Campaign, filter: &LogFilter) -> Vec<String> {
    campaign.commands(filter).unwrap().into_iter().map(|command| command.words).collect()
}

#[test]
fn a_correction_and_its_replay_come_to_the_same() {
    for pair in sampled(pairs()) {
        let given = pair[0].commands(&LogFilter::default()).unwrap();
        let result = given.iter().find(|command| matches!(command.form, EntryForm::Result(_)));
        let result = result.or(given.iter().find(|command| command.is_correctable())).unwrap();
        let first = given.iter().find(|command| command.is_correctable()).unwrap();
        let words = Word::split(&pair[0].history().done()[first.number - 1].entry().unwrap().command);
        let again = Amendment::new(Target::Command(first.number), words, String::new());
        let by_turn = Amendment::new(Target::Turn(result.turn), Word::split(&result.words), String::new());
        let dropped =
            Amendment { defaults: true, ..Amendment::new(Target::Command(first.number), Vec::new(), String::new()) };
        for (amendment, is_whole) in [(again, true), (by_turn, true), (dropped, false)] {
            let [plain, other] = pair.each_ref().map(|campaign| {
                let corrected = campaign.corrected(&amendment, Moment::EPOCH).unwrap().campaign;
                (commands(&corrected, &LogFilter::default()), corrected.game().position()["state"].take())
            });
            assert_eq!(plain, other);
            assert!(!is_whole || plain.0.len() == given.len(), "{}", pair[0].name);
        }
    }
}

#[test]
fn a_search_finds_the_same() {
    for pair in pairs() {
        let view = pair[0].game().view(Viewer::Public);
        let faction = view.names.faction_ids().nth(1).unwrap();
        let section = view.panes.sections.iter().find(|section| section.owner == Some(faction)).unwrap().id;
        for filter in [
            LogFilter { faction: Some(faction), ..LogFilter::default() },
            LogFilter { section: Some(section), ..LogFilter::default() },
            LogFilter { piece: Some(faction.piece(1)), turn: Some(1), ..LogFilter::default() },
        ] {
            let [plain, other] = pair.each_ref().map(|campaign| {
                let found = campaign.search(Viewer::Organizer, &filter).unwrap();
                (Vec::from_iter(found.into_iter().map(|told| (told.rule, told.about))), commands(campaign, &filter))
            });
            assert_eq!(plain, other);
            assert!(filter.faction.is_none() || plain.0.len() > 10);
        }
    }
}

#[test]
fn the_seal_hides_the_same() {
    for pair in pairs() {
        let [plain, other] = pair.map(|mut campaign| {
            if let Ok(seal) = read_command(campaign.game(), &Word::split("seal")) {
                campaign.batch(ORGANIZER).apply(&seal).unwrap();
            }
            let [seen, all] = [campaign.game().club().organizer(), Viewer::Organizer]
                .map(|viewer| campaign.log(viewer, |_| true).unwrap().len());
            (commands(&campaign, &LogFilter::default()), all - seen)
        });
        assert_eq!(plain, other);
        assert!(plain.0.iter().any(|words| words.ends_with("(sealed)")));
    }
}
