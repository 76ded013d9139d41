//! Greyhawk 40K: points as garrisons, invasions, casualties, and books that always balance.
//!
//! `docs/greyhawk.md` has the rulings that the numbers G1 to G15 refer to.

mod actions;
mod aftermath;
mod bot;
mod cards;
mod casualties;
mod check;
mod club_events;
mod combat;
mod draft;
mod event;
mod falls;
mod forecast;
mod house;
mod invasion;
mod ledger;
mod map_rules;
mod movement;
mod overrule;
mod plan;
mod reinforcements;
mod results;
mod roster;
mod sentences;
mod setup;
mod state;
mod view;

pub use state::Greyhawk;

use crate::rules::prelude::*;
use actions::Action;
use event::Event;
use invasion::Invasion;

type World<'a> = crate::engine::World<'a, Greyhawk>;
type Step<'a> = crate::engine::Step<'a, Greyhawk>;

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Roll off; then each nation that has no land yet picks its territories and splits its points."),
        Reinforcements => Term::new("reinforcements", "Pay the income. It becomes troops, unless a nation has ordered otherwise."),
        Movement => Term::new("movement", "Carry out all moves at once, and declare the invasions."),
        Combat => Term::new("combat", "Roll for the casualties, settle the territories, bring the beaten home, and draw cards."),
        Resolution => Term::new("resolution", "Nations that have lost their Capital fall, and the turn ends."),
    }
}

impl Phase {
    fn takes_orders(self) -> bool {
        matches!(self, Self::Reinforcements | Self::Movement)
    }
}

terms! {
    pub enum Roll {
        Order => Term::new("order", "roll-off for the draft, or between invaders of one territory"),
        Resurrection => Term::new("resurrection", "a die a casualty, in the order entered, then any re-rolls"),
        Card => Term::new("card", "a secret draw"),
        Event => random_events::ROLL,
        Result => grades::ROLL,
    }
}

terms! {
    enum Query {
        Draft => Term::new("draft", "its first territories and their troops"),
        Second => Term::new("second", "whether to fight as the second invader"),
        CallUp => Term::new("call-up", "how much of its bank defends {}"),
        Retreat => Term::new("retreat", "where its survivors go from {}"),
        Discard => Term::new("discard", "which card to discard").secret(),
        Bequest => Term::new("bequest", "who inherits from it"),
    }
}

pub enum Entry {
    /// How much of each territory's bank and income becomes troops.
    Raise(FactionId, Vec<(SectionId, u32)>),
    Movement(FactionId, plan::Order),
    Result(u32, results::Report),
    Action(actions::Entry),
}

impl Rules for Greyhawk {
    type Board = cards::Deck;
    type Features = ();
    type Phase = Phase;
    type Action = Action;
    type Entry = Entry;
    type Event = Event;

    const INFO: &'static Info = &Info {
        id: "greyhawk",
        name: "Greyhawk",
        summary: "points garrisons, invasions, casualties",
        pieces_title: "Nations",
        legend: "* Capital  Here: troops+bank",
        without_orders: "Their income becomes troops, and their troops stay.",
        options: &[&setup::OPTIONS, &house::Figures::OPTIONS],
        rulings: include_str!("../../../docs/greyhawk.md"),
        victory_rule: "G14",
        events_rule: "G15",
        maps: &[("greyhawk", include_str!("../../../maps/greyhawk.toml"))],
        tables: &[("cards", cards::BUNDLED), random_events::TABLE],
        verbs: &[reinforcements::Verb::TERMS, movement::Verb::TERMS, actions::Action::TERMS],
        pacts: actions::PACTS,
        verdicts: &[Verdict::Winner, Verdict::Garrison, Verdict::Draw, Verdict::Postpone, Verdict::CallOff],
        rule_book: || &house::RULE_BOOK,
        example: include_str!("../../../saves/greyhawk-setup.toml"),
        demo: include_str!("../../../saves/greyhawk-demo.toml"),
        ..PLAIN_INFO
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::Before(Phase::Movement);

    fn set_up(setup: &Setup, _: PerSection<()>) -> Option<Opening<Self>> {
        setup::read(setup)
    }

    fn check(&self, world: World) -> Result<(), String> {
        check::soundness(self, world)
    }

    fn questions() -> Vec<Term> {
        [Query::TERMS, random_events::Query::TERMS].concat()
    }

    fn armies_in_play(&self) -> Vec<&str> {
        self.nations.values().filter_map(|nation| nation.army.as_deref()).collect()
    }

    fn owner_of(&self, at: SectionId) -> Option<FactionId> {
        self.lands[at].owner
    }

    fn scores(&self, world: World) -> Vec<Option<i64>> {
        self.nations.iter().map(|(&id, nation)| (!nation.out).then(|| self.score(world, id))).collect()
    }

    fn steps(phase: Phase) -> Steps<Self> {
        match phase {
            Phase::Setup => Steps { entering: &[], resolving: &[("draft", draft::pick)] },
            Phase::Reinforcements => Steps {
                entering: &[(random_events::STEP, random_events::roll_all)],
                resolving: &[("income", reinforcements::pay)],
            },
            Phase::Movement => Steps { entering: &[], resolving: &[("move", movement::carry_out)] },
            Phase::Combat => Steps {
                entering: &[("front", combat::bring_forward), ("call-up", combat::call_up)],
                resolving: &[
                    ("casualties", casualties::resurrect),
                    ("settle", aftermath::settle),
                    ("retreat", aftermath::retreat),
                    ("draw", cards::draw),
                    ("discard", cards::discard),
                    (grades::STEP, random_events::roll_earned),
                ],
            },
            Phase::Resolution => {
                Steps { entering: &[], resolving: &[("bequests", falls::bequeath), ("falls", falls::fall)] }
            }
        }
    }

    fn unplayed(&self, world: World) -> Vec<BattleId> {
        let open = self.battles().filter(|(_, invasion)| world.phase == Phase::Combat && invasion.report.is_none());
        open.map(|(number, _)| BattleId::Numbered(number)).collect()
    }

    fn next(&self, world: World) -> Next<Phase> {
        match world.phase {
            // G7: a second invader's battle follows in the same phase.
            Phase::Combat if self.next_in_line().next().is_some() => Next::Phase(Phase::Combat),
            phase => Next::in_order(phase, Phase::Reinforcements),
        }
    }

    fn undecided(&self, _: World) -> Vec<BattleId> {
        let open = self.invasions.iter().filter(|(_, invasion)| !invasion.is_decided());
        open.map(|(&number, _)| BattleId::Numbered(number)).collect()
    }

    fn wind_up(&mut self, world: World) -> &'static [Phase] {
        let is_falling = self.living().any(|nation| self.is_falling(nation));
        let has_results = self.settling || self.invasions.values().any(Invasion::is_decided);
        match world.phase {
            Phase::Combat if is_falling => &[Phase::Combat, Phase::Resolution],
            Phase::Combat if has_results => &[Phase::Combat],
            Phase::Resolution if is_falling => &[Phase::Resolution],
            _ => &[],
        }
    }

    fn merits(&self, world: World) -> Vec<Merit> {
        falls::merits(self, world)
    }

    fn forms(&self, world: World) -> Vec<FormId> {
        let ordering = self.living().filter(|_| world.phase.takes_orders());
        let orders = ordering.map(|nation| FormId::Order(Subject::Faction(nation)));
        let results = self.open_battles(world).map(|(number, _)| FormId::Result(BattleId::Numbered(number)));
        orders.chain(results).chain(actions::open(self, world)).collect()
    }

    fn order_form(&self, world: World, subject: Subject, form: &mut Form) -> Result<Entry, Halt> {
        let (names, nation) = (world.names, subject.faction());
        if let Subject::Piece(_) = subject {
            let reason = say!(names, "orders are the nation's, as in \"{} move 3 4 500\"", nation);
            return Err(Refusal::Unreadable(reason).into());
        }
        match world.phase {
            _ if self.nations[&nation].out => not_now(say!(names, "{} is out of the campaign", nation)),
            Phase::Reinforcements => reinforcements::form(self, world, nation, form),
            Phase::Movement => movement::form(self, world, nation, form),
            phase => not_now(format!("the {} phase takes no orders", phase.id())),
        }
    }

    fn earned(&mut self) -> &mut Earned {
        &mut self.events.earned
    }

    fn result_form(&self, world: World, battle: BattleId, form: &mut Form) -> Result<Entry, Halt> {
        results::form(self, world, battle, form)
    }

    fn action_form(&self, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
        actions::form(self, world, action, form).map(Entry::Action)
    }

    fn roll_form(&self, world: World, form: &mut Form) -> Result<(Label, Face), Halt> {
        let order = self.living().map(|nation| Label::new(Roll::Order, nation));
        let sides = self.living().cartesian_product(self.living());
        let casualties = sides.map(|(side, invader)| Label::new(Roll::Resurrection, side).and(invader));
        let own = order.chain(casualties).map(|label| (label, 6));
        choose_roll::<Roll, Self>(form, world, own.chain(self.events.rolls(world)).collect())
    }

    fn enter(&mut self, world: World, entry: Entry, emit: &mut dyn FnMut(Event)) {
        emit(match entry {
            Entry::Raise(nation, amounts) => {
                amounts.iter().for_each(|&(at, amount)| self.lands[at].raise = Some(amount));
                Event::Allotted { nation, order: reinforcements::commands(&amounts, world.names) }
            }
            Entry::Movement(nation, order) => movement::enter(self, world, nation, order),
            Entry::Result(battle, report) => {
                self.invasions.entry(battle).and_modify(|invasion| invasion.report = Some(report.clone()));
                Event::Recorded { battle, report }
            }
            Entry::Action(action) => actions::enter(self, world, action),
        });
    }

    fn appeal(&self, _: World, _: &FormId, field: &Field, option: &Value) -> u32 {
        match option {
            Value::Term(term) if matches!(term.id, "invade" | "winner" | "raise") => 10,
            Value::Section(at) if self.lands[*at].owner.is_some() => 3 + self.lands[*at].troops / 200,
            Value::Skip => 1 + field.earlier.len() as u32 / 2,
            _ => 1,
        }
    }

    /// G4, G5 and G11: orders are secret until they are carried out, and cards until they are played.
    fn redact(&mut self, world: World) {
        let hidden = |nation: FactionId| !world.knows(nation);
        for (_, nation) in self.nations.iter_mut().filter(|(id, _)| hidden(**id)) {
            nation.plan = None;
            nation.cards.fill(cards::FACE_DOWN.into());
        }
        self.lands.values_mut().filter(|land| land.owner.is_some_and(hidden)).for_each(|land| land.raise = None);
    }

    /// Troops march only once.
    fn may_clash(&self, world: World, _: Subject, values: &[Value]) -> bool {
        world.phase == Phase::Movement && values.first() != Some(&movement::Verb::Hold.value())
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
