//! Nordland: banners, secret simultaneous orders, five phases.
//!
//! `docs/nordland.md` has the rulings that the numbers N1 to N26 refer to.

mod appeal;
mod battles;
mod betrayals;
mod bot;
mod chase;
mod check;
mod club_events;
mod end;
mod event;
mod execute;
mod figures;
mod forecast;
mod house;
mod map_rules;
mod orders;
mod overrule;
mod precedence;
mod retreats;
mod rolls;
mod score;
mod sentences;
mod setup;
mod sheet;
mod state;
mod terrain;
mod throw;
mod view;
mod vocabulary;

pub use state::Nordland;

use crate::rules::prelude::*;
use battles::Battle;
use event::Event;
use state::{Board, Special};
use vocabulary::Phase;

type World<'a> = crate::engine::World<'a, Nordland>;
type Step<'a> = crate::engine::Step<'a, Nordland>;

pub enum Entry {
    Order(PieceId, orders::Order),
    Result(SectionId, Outcome<PieceId>),
}

impl Rules for Nordland {
    type Board = Board;
    type Features = setup::Features;
    type Phase = Phase;
    type Action = std::convert::Infallible;
    type Entry = Entry;
    type Event = Event;

    const INFO: &'static Info = &Info {
        id: "nordland",
        name: "Nordland",
        summary: "banners, secret simultaneous orders",
        pieces_title: "Banners",
        legend: "~ river  = bridge",
        without_orders: "A banner without one holds.",
        turns: Some(30),
        options: &[&setup::OPTIONS, &figures::Figures::OPTIONS],
        rulings: include_str!("../../../docs/nordland.md"),
        victory_rule: "N25",
        events_rule: "N26",
        maps: &[("nordland", include_str!("../../../maps/nordland.toml"))],
        has_massacres: true,
        verbs: &[orders::Verb::TERMS],
        rule_book: house::rule_book,
        example: include_str!("../../../saves/nordland-setup.toml"),
        demo: include_str!("../../../saves/nordland-demo.toml"),
        ..PLAIN_INFO
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::Before(Phase::Orders);

    fn features() -> Vec<Feature> {
        vec![word_feature("special", &["special section", "feature"], Special::ALL)]
    }

    fn armies() -> Vec<(String, String)> {
        house::rule_book().army_rules()
    }

    fn set_up(setup: &Setup, features: PerSection<setup::Features>) -> Option<Opening<Self>> {
        let board = Board::of(&setup.names.map, &features);
        let state = setup::read(setup, &board)?;
        Some(Opening { board, state, turn: setup.turn.unwrap_or(1), last_turn: None, phase: Phase::Orders })
    }

    fn check(&self, world: World) -> Result<(), String> {
        check::soundness(self, world)
    }

    fn special_of(features: &setup::Features) -> Option<&'static str> {
        features.special.map(Terms::id)
    }

    fn special_at(&self, board: &Board, at: SectionId) -> Option<&'static str> {
        board.special[at].map(Terms::id)
    }

    fn questions() -> Vec<Term> {
        [vocabulary::Query::TERMS, random_events::Query::TERMS].concat()
    }

    fn armies_in_play(&self) -> Vec<&str> {
        let of_banners = self.banners.values().map(|banner| &banner.army);
        self.realms.values().map(|realm| &realm.army).chain(of_banners).filter_map(Option::as_deref).collect()
    }

    fn owner_of(&self, at: SectionId) -> Option<FactionId> {
        self.sections[at].owner
    }

    fn is_razed(&self, at: SectionId) -> bool {
        self.sections[at].razed
    }

    fn scores(&self, world: World) -> Vec<Option<i64>> {
        let tallies = self.realms.values().zip(self.land_tallies(world));
        tallies.map(|(realm, tally)| (!realm.out).then_some(tally.score.into())).collect()
    }

    fn steps(phase: Phase) -> Steps<Self> {
        match phase {
            Phase::Orders => Steps {
                entering: &[("clear-orders", orders::clear), (random_events::STEP, random_events::roll_all)],
                resolving: &[],
            },
            Phase::Execute => Steps { entering: &[], resolving: execute::STEPS },
            // Execute's last step runs again, for a battle that an overruling has left without a sheet.
            Phase::Battles => Steps { entering: &[(execute::SHEETS, execute::draw_up)], resolving: &[] },
            Phase::Retreats => Steps {
                entering: &[],
                resolving: &[
                    ("settle", battles::settle),
                    ("retreat", retreats::retreat),
                    ("chase", chase::chase),
                    (grades::STEP, random_events::roll_earned),
                ],
            },
            Phase::End => Steps {
                entering: &[],
                resolving: &[("eliminate", end::eliminate), ("dissolve", end::dissolve), ("raise", end::raise)],
            },
        }
    }

    fn unplayed(&self, world: World) -> Vec<BattleId> {
        let open = self.battles.iter().filter(|(_, battle)| world.phase == Phase::Battles && battle.outcome.is_none());
        open.map(|(&at, _)| BattleId::At(at)).collect()
    }

    fn next(&self, world: World) -> Next<Phase> {
        Next::in_order(world.phase, Phase::Orders)
    }

    fn undecided(&self, _: World) -> Vec<BattleId> {
        self.battles.iter().filter(|(_, battle)| !battle.is_decided()).map(|(&at, _)| BattleId::At(at)).collect()
    }

    fn wind_up(&mut self, world: World) -> &'static [Phase] {
        match world.phase {
            _ if !self.battles.values().any(Battle::is_decided) => &[],
            Phase::Battles => &[Phase::Battles, Phase::Retreats],
            Phase::Retreats => &[Phase::Retreats],
            _ => &[],
        }
    }

    fn forms(&self, world: World) -> Vec<FormId> {
        match world.phase {
            Phase::Orders => self.fielded().map(|(banner, _)| FormId::Order(Subject::Piece(banner))).collect(),
            Phase::Battles => self.battles.keys().map(|&at| FormId::Result(BattleId::At(at))).collect(),
            _ => Vec::new(),
        }
    }

    fn order_form(&self, world: World, subject: Subject, form: &mut Form) -> Result<Entry, Halt> {
        orders::form(self, world, subject, form)
    }

    fn earned(&mut self) -> &mut Earned {
        &mut self.events.earned
    }

    fn result_form(&self, world: World, battle: BattleId, form: &mut Form) -> Result<Entry, Halt> {
        battles::form(self, world, battle, form)
    }

    fn roll_form(&self, world: World, form: &mut Form) -> Result<(Label, Face), Halt> {
        rolls::form(self, world, form)
    }

    fn enter(&mut self, _: World, entry: Entry, emit: &mut dyn FnMut(Event)) {
        emit(match entry {
            Entry::Order(banner, order) => {
                let replaces = self.banner_mut(banner).order.replace(order).filter(|earlier| *earlier != order);
                Event::Ordered { banner, order, replaces }
            }
            Entry::Result(at, outcome) => {
                self.battles.entry(at).and_modify(|battle| battle.outcome = Some(outcome));
                Event::Recorded { at, outcome }
            }
        });
    }

    fn appeal(&self, world: World, form: &FormId, field: &Field, option: &Value) -> u32 {
        appeal::appeal(self, world, form, field, option)
    }

    /// N5: orders are secret until Execute is resolved.
    fn redact(&mut self, world: World) {
        let is_secret = |id: PieceId| world.phase.has_orders_pending() && !world.knows(id.faction);
        self.change_banners(|id, banner| banner.order.is_some() && is_secret(id), |banner| banner.order = None);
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
