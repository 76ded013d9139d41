//! The least that a rule set must supply, and what the defaults of `Bot` and `Forecasts` make of it.
//!
//! In Duel, two factions each order a stance in secret. The first picks the ground, and the bold field more points.

use crate::support::ORGANIZER;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::LazyLock};
use wartable::{
    bots::Bot,
    dice::{Face, Secret},
    document::Source,
    engine::{
        Ask, BattleView, Block, ClosingTime, Event, FactionView, Flow, Focus, Info, MapStyle, Next, NoBoard, Opening,
        OrderView, Outcome, Page, Panes, ResultForm, Rival, Rules, SectionView, Setup, Step, Steps, TableRules,
        Verdict, Viewer, Wait, World,
        alliances::{Alliances, Relation},
        grades::Earned,
    },
    forecast::Forecasts,
    form::{
        BattleId, Choice, Command, Field, Form, FormId, Halt, Label, Pick, Refusal, Term, Terms, Value, Word, not_now,
    },
    game::{Game, RuleSet},
    history::Campaign,
    house::{RuleBook, Vocabulary},
    map::{PerSection, SectionId},
    map_rules::MapRules,
    names::{FactionId, Named, Names, Subject},
    overrule::{Overrule, Ruling},
    sim::Simulation,
};

/// The library keeps its own macro to itself.
macro_rules! terms {
    ($name:ident { $($variant:ident => $id:literal),* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        enum $name { $($variant),* }

        impl Terms for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];
            const TERMS: &'static [Term] = &[$(Term::new($id, $id)),*];

            fn term(self) -> &'static Term {
                &Self::TERMS[self as usize]
            }
        }
    };
}

terms!(Phase { Orders => "orders", Battle => "battle" });
terms!(Stance { Bold => "bold", Wary => "wary", Flee => "flee" });
terms!(Query { Ground => "ground" });

const BATTLE: BattleId = BattleId::Numbered(1);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Duel {
    wins: BTreeMap<FactionId, i64>,
    stances: BTreeMap<FactionId, Stance>,
    /// Where the open battle is fought.
    ground: Option<SectionId>,
    earned: Earned,
}

enum Entry {
    Stance(FactionId, Stance),
    Result(Outcome),
}

#[derive(Clone, Serialize, Deserialize)]
struct Said(String);

impl Event for Said {
    fn tell(&self, _: &Names) -> (&'static str, String) {
        ("D1", self.0.clone())
    }
}

fn pick_ground(state: &mut Duel, step: &mut Step<Duel>) -> Result<Flow, Wait> {
    let ask = Ask { label: Label::new(Query::Ground, state.in_play()[0]), rule: "D1", text: &|| "Where?".into() };
    let map = step.world.map;
    state.ground = Some(step.choose(ask, || Choice::new("the ground", map.ids()))?);
    Ok(Flow::Done)
}

static BOOK: LazyLock<RuleBook> = LazyLock::new(|| RuleBook::new(Vocabulary::default(), "", ""));

impl Rules for Duel {
    type Board = NoBoard;
    type Features = ();
    type Phase = Phase;
    type Action = std::convert::Infallible;
    type Entry = Entry;
    type Event = Said;

    const INFO: &'static Info = &Info {
        id: "duel",
        name: "Duel",
        summary: "one battle a turn",
        pieces_title: "Factions",
        orders_title: "Stances",
        legend: "",
        directions: &[],
        without_orders: "",
        verbs: &[Stance::TERMS],
        pacts: &[],
        verdicts: &[Verdict::Winner],
        turns: Some(3),
        options: &[],
        rulings: "",
        victory_rule: "D1",
        events_rule: "",
        maps: &[("field", "")],
        tables: &[],
        table_rules: TableRules { fault: |_, _, _| None, are_published: false },
        has_massacres: false,
        rule_book: || &BOOK,
        styles: &[],
        example: "name = 'Test'\nmap = 'field'\nfaction = [{ name = 'Red' }, { name = 'Blue' }]",
        demo: "",
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::Before(Phase::Orders);

    fn questions() -> Vec<Term> {
        Query::TERMS.to_vec()
    }

    fn set_up(setup: &Setup, _: PerSection<()>) -> Option<Opening<Self>> {
        let state = Self { wins: setup.factions().map(|(id, _)| (id, 0)).collect(), ..Self::default() };
        Some(Opening { board: NoBoard {}, state, turn: 1, last_turn: None, phase: Phase::Orders })
    }

    fn armies_in_play(&self) -> Vec<&str> {
        Vec::new()
    }

    fn owner_of(&self, _: SectionId) -> Option<FactionId> {
        None
    }

    fn scores(&self, _: World<Self>) -> Vec<Option<i64>> {
        self.wins.values().copied().map(Some).collect()
    }

    fn steps(phase: Phase) -> Steps<Self> {
        match phase {
            Phase::Orders => Steps { entering: &[], resolving: &[] },
            Phase::Battle => Steps { entering: &[("ground", pick_ground)], resolving: &[] },
        }
    }

    fn unplayed(&self, _: World<Self>) -> Vec<BattleId> {
        self.ground.iter().map(|_| BATTLE).collect()
    }

    fn next(&self, world: World<Self>) -> Next<Phase> {
        if world.phase == Phase::Orders { Next::Phase(Phase::Battle) } else { Next::Turn(Phase::Orders) }
    }

    fn forms(&self, world: World<Self>) -> Vec<FormId> {
        match world.phase {
            Phase::Orders => self.wins.keys().map(|&id| FormId::Order(Subject::Faction(id))).collect(),
            Phase::Battle => self.unplayed(world).into_iter().map(FormId::Result).collect(),
        }
    }

    fn order_form(&self, _: World<Self>, subject: Subject, form: &mut Form) -> Result<Entry, Halt> {
        Ok(Entry::Stance(subject.faction(), form.choose(Choice::new("the stance", Stance::ALL.iter().copied()))?))
    }

    fn earned(&mut self) -> &mut Earned {
        &mut self.earned
    }

    fn result_form(&self, _: World<Self>, battle: BattleId, form: &mut Form) -> Result<Entry, Halt> {
        let verdicts = Self::INFO.verdicts;
        ResultForm { rule: "D1", battle, sides: &self.in_play(), verdicts, hints: &[] }
            .ask(form, &[])
            .map(Entry::Result)
    }

    fn roll_form(&self, _: World<Self>, _: &mut Form) -> Result<(Label, Face), Halt> {
        not_now("nothing is rolled")
    }

    fn enter(&mut self, _: World<Self>, entry: Entry, _: &mut dyn FnMut(Said)) {
        match entry {
            Entry::Stance(faction, stance) => _ = self.stances.insert(faction, stance),
            Entry::Result(outcome) => {
                *self.wins.entry(outcome.winner().unwrap()).or_default() += 1;
                self.stances.clear();
                self.ground = None;
            }
        }
    }

    fn appeal(&self, _: World<Self>, _: &FormId, _: &Field, option: &Value) -> u32 {
        match Stance::from_value(option) {
            Some(Stance::Bold) => 3,
            Some(Stance::Flee) => 0,
            _ => 1,
        }
    }

    fn redact(&mut self, world: World<Self>) {
        self.stances.retain(|&faction, _| world.phase == Phase::Battle || world.knows(faction));
    }

    fn panes(&self, world: World<Self>) -> Panes {
        let faction = |(&id, &score): (&FactionId, &i64)| FactionView {
            id,
            army: String::new(),
            score,
            strength: String::new(),
            allies: Vec::new(),
            out: false,
            pieces: Vec::new(),
        };
        let rival = |id: &FactionId| {
            let points = if self.stances.get(id) == Some(&Stance::Bold) { 1500 } else { 1000 };
            Rival { factions: vec![*id], piece: None, points }
        };
        let battle = |&at: &SectionId| BattleView {
            id: BATTLE,
            at: Some(at),
            factions: self.in_play(),
            sides: self.wins.keys().map(|id| id.name(world.names)).join(" v "),
            rivals: self.wins.keys().map(rival).collect(),
            status: String::new(),
        };
        Panes {
            sections: world.map.ids().map(|at| SectionView::new(world.map, at, None)).collect(),
            factions: self.wins.iter().map(faction).collect(),
            battles: self.ground.iter().map(battle).collect(),
            to_play: self.unplayed(world),
            ..Panes::default()
        }
    }

    fn orders(&self, _: World<Self>) -> Vec<OrderView> {
        let order = |id| self.stances.get(id).map(|stance| stance.id().into());
        self.wins.keys().map(|id| OrderView::new(Subject::Faction(*id), order(id), "")).collect()
    }

    fn page(&self, _: World<Self>, _: Focus) -> Option<Page> {
        None
    }
}

impl Alliances for Duel {
    const ALLIANCE_RULE: &'static str = "D1";

    fn in_play(&self) -> Vec<FactionId> {
        self.wins.keys().copied().collect()
    }

    fn relation_of(&self, _: [FactionId; 2]) -> Relation {
        Relation::Neutral
    }

    fn set_relation(&mut self, _: [FactionId; 2], _: Relation) -> Said {
        Said("Duellists stay rivals.".into())
    }

    fn have_battle(&self, _: [FactionId; 2]) -> bool {
        self.ground.is_some()
    }
}

impl Overrule for Duel {
    fn set_owner(&mut self, _: SectionId, _: Option<FactionId>) {}

    fn cancel(&mut self, _: &mut Ruling<Self>, _: BattleId, _: &mut Form) -> Result<String, Halt> {
        Err(Refusal::Forbidden.into())
    }

    fn set_army(&mut self, _: World<Self>, _: FactionId, _: String) {}

    fn admit(&mut self, _: &mut Ruling<Self>, faction: FactionId, _: SectionId) {
        self.wins.insert(faction, 0);
    }

    fn withdraw(&mut self, faction: FactionId, _: Option<FactionId>) {
        self.wins.remove(&faction);
    }
}

impl Bot for Duel {}
impl Forecasts for Duel {}
impl MapRules for Duel {}
impl MapStyle for Duel {}

fn campaign() -> Campaign {
    let setup = Source::new("setup", Duel::INFO.example);
    let map = "name = 'Field'\nsection = [{ id = 1, borders = [2] }, { id = 2, borders = [3] }, { id = 3 }]";
    let load = |_, name: &str| Ok(Source::new(name, map));
    setup.read(|file| Campaign::create(RuleSet::of::<Duel>(), file, &load, Secret::from_seed(0))).unwrap().value
}

/// With the factions, after these orders.
fn ordered(orders: &[&str]) -> (Box<dyn Game>, [FactionId; 2]) {
    let mut game = campaign().game().bare().with_secret(Secret::from_seed(0));
    for order in orders {
        game.execute(ORGANIZER, &game.read_order(&Word::split(order)).unwrap()).unwrap();
    }
    let factions = game.names().faction_ids().collect_array().unwrap();
    (game, factions)
}

/// How often, in 400 times, a bot's only command begins with each word.
fn choices(game: &dyn Game, faction: FactionId) -> BTreeMap<String, usize> {
    let choice = |luck| match &game.bot_commands(faction, luck)[..] {
        [Command::Enter { values, .. }] => values[0].id(game.names()),
        other => panic!("{other:?}"),
    };
    (0..400).map(choice).counts().into_iter().collect()
}

fn forecast_rows(game: &dyn Game, viewer: Viewer) -> Vec<String> {
    let rows = |block| if let Block::Table { rows, .. } = block { rows } else { Vec::new() };
    game.forecast(viewer).blocks.into_iter().flat_map(rows).map(|row| row.join(" ").trim().into()).collect()
}

#[test]
fn a_bot_orders_by_appeal_and_only_what_is_lacking() {
    let (game, [red, blue]) = ordered(&["Blue flee"]);
    let stances = choices(game.as_ref(), red);
    assert_eq!(stances.keys().collect_vec(), ["bold", "wary"]);
    assert!((270..330).contains(&stances["bold"]), "{stances:?}");
    assert_eq!(game.bot_commands(blue, 1), []);
}

#[test]
fn a_bot_answers_at_random() {
    let (mut game, [red, _]) = ordered(&[]);
    game.execute(ORGANIZER, &Command::Step).unwrap();
    let grounds = choices(game.as_ref(), red);
    assert!(grounds.len() == 3 && grounds.values().all(|&times| times > 100), "{grounds:?}");
}

#[test]
fn a_simulation_plays_every_battle() {
    let totals = Simulation::of(&campaign(), 1).run(0..20, &|| ());
    assert_eq!([totals.finished, totals.turns, totals.orders, totals.battles], [20, 60, 120, 60]);
}

#[test]
fn a_forecast_has_the_orders_that_the_viewer_may_read_and_the_open_battles() {
    let (mut game, [red, _]) = ordered(&["Red bold", "Blue wary"]);
    assert_eq!(forecast_rows(game.as_ref(), Viewer::Organizer), ["Red bold 100%", "Blue wary 100%"]);
    assert_eq!(forecast_rows(game.as_ref(), Viewer::Faction(red)), ["Red bold 100%"]);

    game.execute(ORGANIZER, &Command::Step).unwrap();
    game.execute(ORGANIZER, &game.read_answer("ground/red", &Word::split("2")).unwrap()).unwrap();
    assert_eq!(forecast_rows(game.as_ref(), Viewer::Public), ["2 Red v Blue 100% battle 1 is open"]);
    let due = game.games_due();
    assert_eq!(due.iter().flat_map(|game| &game.rivals).map(|rival| rival.points).collect_vec(), [1500, 1000]);
}
