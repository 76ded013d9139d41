//! Vogen: pins on a city map, placed in turn at a club evening.
//!
//! `docs/vogen.md` has the rulings that the numbers V1 to V11 refer to.

mod actions;
mod battles;
mod board;
mod bot;
mod check;
mod club_events;
mod event;
mod forecast;
mod goes;
mod house;
mod map_rules;
mod overrule;
mod setup;
mod state;
mod view;

pub use state::Vogen;

use crate::rules::prelude::*;
use actions::Action;
use board::{Board, Location, MOST_PRINTED_DOTS, MOST_VP};
use event::Event;

type World<'a> = crate::engine::World<'a, Vogen>;
type Step<'a> = crate::engine::Step<'a, Vogen>;

/// The step in which the players take their goes.
const GOES: &str = "goes";

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Draw a square on the city's edge for each player who has no pin yet, and begin turn 1."),
        Place => Term::new("place", "Open the next go, if one is left. Else end the turn: score it, and send the first player to the back. Open battles stay open."),
    }
}

terms! {
    pub enum Roll {
        Start => Term::new("start", "which free edge square, in map order"),
        Size => Term::new("size", "on the Game Size table"),
        Event => random_events::ROLL,
        Result => grades::ROLL,
    }
}

pub enum Entry {
    Result(u32, Outcome),
    Split(SectionId),
}

/// What a result has earned is rolled before the next go.
fn play(state: &mut Vogen, step: &mut Step) -> Result<Flow, Wait> {
    match random_events::roll_earned(state, step)? {
        Flow::Again => Ok(Flow::Again),
        Flow::Done => goes::play(state, step),
    }
}

impl Rules for Vogen {
    type Board = Board;
    type Features = Location;
    type Phase = Phase;
    type Action = Action;
    type Entry = Entry;
    type Event = Event;

    const INFO: &'static Info = &Info {
        id: "vogen",
        name: "Vogen",
        summary: "pins on a city map, placed in turn",
        orders_title: "Goes",
        legend: "* fortification dot  § location rule",
        options: &[&setup::OPTIONS, &house::Figures::OPTIONS],
        rulings: include_str!("../../../docs/vogen.md"),
        victory_rule: "V11",
        events_rule: "V12",
        maps: &[("vogen", include_str!("../../../maps/vogen.toml"))],
        tables: &[("sizes", Board::SIZES), random_events::TABLE],
        verbs: &[actions::Action::TERMS],
        verdicts: &[Verdict::Winner, Verdict::Draw],
        rule_book: || &house::RULE_BOOK,
        example: include_str!("../../../saves/vogen-setup.toml"),
        demo: include_str!("../../../saves/vogen-demo.toml"),
        ..PLAIN_INFO
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::After(Phase::Place);

    const GO: Option<&'static Term> = Some(&goes::Query::TERMS[goes::Query::Go as usize]);
    const STANDING_VERB: Option<&'static Term> = Some(&goes::Verb::TERMS[goes::Verb::Fortify as usize]);

    fn features() -> Vec<Feature> {
        vec![
            Feature { key: "vp", synonyms: &["victory points", "points", "value"], holds: Holds::Number(MOST_VP) },
            Feature {
                key: "dots",
                synonyms: &["dot", "fortifications"],
                holds: Holds::Number(MOST_PRINTED_DOTS.into()),
            },
            Feature { key: "rule", synonyms: &["location rule", "special rule"], holds: Holds::Prose },
            Feature { key: "mission", synonyms: &[], holds: Holds::Name },
            Feature { key: "assassins", synonyms: &["assassin"], holds: Holds::Flag },
        ]
    }

    fn set_up(setup: &Setup, locations: PerSection<Location>) -> Option<Opening<Self>> {
        setup::read(setup, locations)
    }

    fn check(&self, world: World) -> Result<(), String> {
        check::soundness(self, world)
    }

    fn special_of(location: &Location) -> Option<&'static str> {
        location.assassins.then_some(house::ASSASSINS)
    }

    fn special_at(&self, board: &Board, at: SectionId) -> Option<&'static str> {
        Self::special_of(&board.locations[at])
    }

    fn questions() -> Vec<Term> {
        [goes::Query::TERMS, random_events::Query::TERMS].concat()
    }

    fn armies_in_play(&self) -> Vec<&str> {
        self.players.values().filter_map(|player| player.army.as_deref()).collect()
    }

    fn owner_of(&self, at: SectionId) -> Option<FactionId> {
        self.holder(at)
    }

    fn scores(&self, world: World) -> Vec<Option<i64>> {
        self.players.iter().map(|(&id, player)| (!player.out).then(|| self.score(world, id).into())).collect()
    }

    fn steps(phase: Phase) -> Steps<Self> {
        match phase {
            Phase::Setup => Steps { entering: &[], resolving: &[("starts", goes::draw_starts)] },
            // Goes are played on stepping too, for a newcomer and for a campaign that is taken over.
            Phase::Place => Steps {
                entering: &[(random_events::STEP, random_events::roll_all), (GOES, play)],
                resolving: &[(GOES, play)],
            },
        }
    }

    fn leave(&mut self, world: World, emit: &mut dyn FnMut(Event)) {
        if world.phase == Phase::Place {
            goes::close_turn(self, world, emit);
        }
    }

    fn next(&self, _: World) -> Next<Phase> {
        Next::Turn(Phase::Place)
    }

    fn forms(&self, _: World) -> Vec<FormId> {
        self.battles
            .keys()
            .map(|&number| FormId::Result(BattleId::Numbered(number)))
            .chain(actions::open(self))
            .collect()
    }

    fn order_form(&self, _: World, _: Subject, _: &mut Form) -> Result<Entry, Halt> {
        illegal(
            "V3",
            match self.whose_go() {
                Some(_) => "players go by turns: answer the open question, as in `answer go/red place 12`",
                None => "every player has had this turn's go",
            },
        )
    }

    fn earned(&mut self) -> &mut Earned {
        &mut self.events.earned
    }

    fn result_form(&self, _: World, battle: BattleId, form: &mut Form) -> Result<Entry, Halt> {
        battles::form(self, battle, form)
    }

    fn action_form(&self, world: World, Action::Split: Action, form: &mut Form) -> Result<Entry, Halt> {
        actions::split_form(self, world, form)
    }

    fn roll_form(&self, world: World, form: &mut Form) -> Result<(Label, Face), Halt> {
        let edges = self.free_edges(world.map).len().max(1) as Face;
        let starts = self
            .living()
            .filter(|player| !self.players[player].arrived)
            .map(|player| (Label::new(Roll::Start, player), edges));
        let sizes = self
            .living()
            .cartesian_product(world.map.ids())
            .map(|(player, at)| (Label::new(Roll::Size, player).and(at), 6));
        choose_roll::<Roll, Self>(form, world, starts.chain(sizes).chain(self.events.rolls(world)).collect())
    }

    fn standing_targets(&self, world: World, player: FactionId) -> Vec<SectionId> {
        self.fortifiable(world, player).collect()
    }

    fn enter(&mut self, world: World, entry: Entry, emit: &mut dyn FnMut(Event)) {
        match entry {
            Entry::Result(battle, outcome) => battles::settle(self, world, battle, outcome, emit),
            Entry::Split(at) => battles::split(self, at).into_iter().for_each(emit),
        }
    }

    fn appeal(&self, world: World, _: &FormId, _: &Field, option: &Value) -> u32 {
        match option {
            Value::Term(term) if matches!(term.id, "place" | "winner") => 12,
            Value::Section(at) => 1 + 2 * world.vp(*at),
            Value::Skip => 6,
            _ => 1,
        }
    }

    fn panes(&self, world: World) -> Panes {
        view::panes(self, world)
    }

    fn orders(&self, world: World) -> Vec<OrderView> {
        view::orders(self, world)
    }

    fn page(&self, world: World, focus: Focus) -> Option<Page> {
        view::page(self, world, focus).map(|page| self.events.shown_on(page, focus))
    }

    fn json(&self, world: World) -> serde_json::Value {
        view::json(self, world)
    }
}
