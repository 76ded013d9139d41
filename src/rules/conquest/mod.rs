//! Conquest: no armies stand on the map. Players meet whom they like, and results win land.
//!
//! `docs/conquest.md` has the rulings C1 to C11. The two styles are only data: `credits.toml` and `tries.toml`.

mod bot;
mod draft;
mod event;
mod games;
mod market;
mod overrule;
mod pages;
mod pairing;
mod round;
mod setup;
mod spending;
mod state;
mod view;

pub use state::Conquest;

use crate::{
    engine::{BEAT, DREW, FeaturesOf, NoBoard, Style},
    house::{RuleBook, Vocabulary, spoils::Spoil},
    rules::prelude::*,
};
use event::Event;
use games::{Entry, Verb};
use serde::de::IgnoredAny;
use std::sync::LazyLock;

type World<'a> = crate::engine::World<'a, Conquest>;
type Step<'a> = crate::engine::Step<'a, Conquest>;

/// The step that sets a round's games.
const PAIRING: &str = "pairing";
/// Of a player's rolls that can be thrown ahead. With more, roll 1 and a die of 2 would read as roll 12.
const MOST_AHEAD: u32 = 9;

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Roll off, draft the land, and begin round 1."),
        Events => Term::new("events", "Roll the club's random events, if it has a table."),
        Income => Term::new("income", "Roll the gold that buildings bring, and set the round's games."),
        Games => Term::new("games", "Hand out what the results have earned. Games without a result lapse, unless they are postponed."),
        Spending => Term::new("spending", "Spend the credits and make the tries, smallest realm first."),
        End => Term::new("end", "See whether anybody has won, and begin the next round."),
    }
}

terms! {
    pub enum Action {
        Beat => BEAT,
        Drew => DREW,
    }
}

terms! {
    pub enum Query {
        Draft => Term::new("draft", "a section to start with"),
        Challenge => Term::new("challenge", "whom to play"),
        Spoils => Term::new("spoils", "what to do with its spoils").repeating(Spoil::TERMS),
    }
}

terms! {
    pub enum Roll {
        Draft => Term::new("draft", "the roll-off for the draft"),
        Deal => Term::new("deal", "the roll-off for the sections that are left over"),
        Pairing => Term::new("pairing", "its place in the draw for games"),
        Income => Term::new("income", "its buildings' gold, in map order"),
        Gold => Term::new("gold", "the gold that is raided or bought"),
        Try => Term::new("try", "for a rival's section"),
        Event => random_events::ROLL,
        Result => grades::ROLL,
    }
}

fn rule_book(text: &'static str) -> RuleBook {
    RuleBook::new(Vocabulary { rolls: &["try"], has_spoils: true, ..Vocabulary::default() }, text, "")
}

static CREDITS: LazyLock<RuleBook> = LazyLock::new(|| rule_book(include_str!("credits.toml")));
static TRIES: LazyLock<RuleBook> = LazyLock::new(|| rule_book(include_str!("tries.toml")));

const STYLES: &[Style] = &[
    Style {
        term: Term::new("credits", "results earn credits, which buy land and buildings"),
        rule_book: || &CREDITS,
        example: include_str!("../../../saves/conquest-setup.toml"),
    },
    Style {
        term: Term::new("tries", "the map is shared out, and a win rolls for the loser's land"),
        rule_book: || &TRIES,
        example: include_str!("../../../saves/conquest-tries-setup.toml"),
    },
];

impl MapRules for Conquest {
    const START: StartRule = StartRule {
        name: "start",
        rule: "C2",
        key: "sections",
        size: 1,
        size_option: Some("starting_sections"),
        elbow_room: 2,
        choosing: Choosing::Drafted,
    };
    const COUNTRY: &'static str = "usual = 60";

    fn seats(map: &Map, starts: &[SectionId], _: &serde_json::Value) -> Vec<serde_json::Value> {
        starts.iter().map(|&at| serde_json::json!([map[at].id])).collect()
    }
}

impl Rules for Conquest {
    type Board = NoBoard;
    type Features = IgnoredAny;
    type Phase = Phase;
    type Action = Action;
    type Entry = Entry;
    type Event = Event;

    const INFO: &'static Info = &Info {
        id: "conquest",
        name: "Conquest",
        summary: "no armies: results win land",
        orders_title: "Games and spoils",
        turns: Some(12),
        options: &[&setup::OPTIONS, &setup::Figures::OPTIONS],
        rulings: include_str!("../../../docs/conquest.md"),
        victory_rule: "C10",
        events_rule: "C11",
        maps: &[
            ("conquest", include_str!("../../../maps/conquest.toml")),
            ("conquest-hexes", include_str!("../../../maps/conquest-hexes.toml")),
        ],
        table_rules: random_events::RULES_WITH_BUILDINGS,
        verbs: &[Verb::TERMS, Action::TERMS],
        rule_book: STYLES[0].rule_book,
        styles: STYLES,
        example: STYLES[0].example,
        demo: include_str!("../../../saves/conquest-demo.toml"),
        ..PLAIN_INFO
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::Before(Phase::Games);
    const GO: Option<&'static Term> = Some(&Query::TERMS[Query::Spoils as usize]);
    const OWN_GRADES: bool = true;
    const FOREIGN_FEATURES: Option<FeaturesOf> = Some(|id| super::map_features(id.and_then(|id| super::find(id).ok())));

    fn questions() -> Vec<Term> {
        [Query::TERMS, random_events::Query::TERMS].concat()
    }

    fn set_up(setup: &Setup, _: PerSection<IgnoredAny>) -> Option<Opening<Self>> {
        setup::read(setup)
    }

    fn check(&self, world: World) -> Result<(), String> {
        setup::check(self, world)
    }

    fn armies_in_play(&self) -> Vec<&str> {
        self.players.values().filter_map(|player| player.army.as_deref()).collect()
    }

    fn owner_of(&self, at: SectionId) -> Option<FactionId> {
        self.plots[at].owner
    }

    fn is_marked(&self, world: World, at: SectionId, mark: &str) -> bool {
        self.building(world, at).is_some_and(|building| building.marks().contains(&mark))
    }

    fn scores(&self, world: World) -> Vec<Option<i64>> {
        self.players.iter().map(|(&id, player)| (!player.out).then(|| self.score(world, id))).collect()
    }

    fn steps(phase: Phase) -> Steps<Self> {
        match phase {
            Phase::Setup => Steps { entering: &[], resolving: &[("draft", draft::play)] },
            Phase::Events => Steps { entering: &[], resolving: &[(random_events::STEP, random_events::roll_all)] },
            Phase::Income => Steps { entering: &[], resolving: &[("income", round::pay_income)] },
            Phase::Games => Steps {
                entering: &[("line-up", round::line_up), (PAIRING, pairing::play)],
                resolving: &[("rewards", round::reward), (grades::STEP, random_events::roll_earned)],
            },
            // Goes are played on stepping too, for credits that an overruling has given.
            Phase::Spending => Steps {
                entering: &[("line-up", round::line_up), ("goes", spending::play)],
                resolving: &[("goes", spending::play)],
            },
            Phase::End => Steps { entering: &[], resolving: &[("end", round::end)] },
        }
    }

    fn next(&self, world: World) -> Next<Phase> {
        match world.phase {
            Phase::End if !round::at_target(self, world).is_empty() => Next::Over,
            phase => Next::in_order(phase, Phase::Events),
        }
    }

    fn merits(&self, world: World) -> Vec<Merit> {
        let reached = round::at_target(self, world);
        let merit = |(id, score): (FactionId, Option<i64>)| Merit {
            can_win: score.is_some() && (reached.is_empty() || reached.contains(&id)),
            figures: [score.unwrap_or(0), 0],
        };
        world.names.faction_ids().zip(self.scores(world)).map(merit).collect()
    }

    fn forms(&self, world: World) -> Vec<FormId> {
        games::forms(self, world)
    }

    fn order_form(&self, world: World, subject: Subject, form: &mut Form) -> Result<Entry, Halt> {
        games::order_form(self, world, subject, form)
    }

    fn earned(&mut self) -> &mut Earned {
        &mut self.events.earned
    }

    fn result_form(&self, world: World, battle: BattleId, form: &mut Form) -> Result<Entry, Halt> {
        games::result_form(self, world, battle, form)
    }

    fn action_form(&self, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
        games::action_form(self, world, action, form)
    }

    fn roll_form(&self, world: World, form: &mut Form) -> Result<(Label, Face), Halt> {
        let of_player = |player| {
            let plain = [Roll::Draft, Roll::Deal, Roll::Pairing, Roll::Income].map(|kind| Label::new(kind, player));
            let plain = plain.into_iter().filter(|label| (world.turn == 0) == (label.kind() < Some(Roll::Pairing)));
            let (left, games) = (self.players[&player].round.left(), self.figures.games_per_round);
            let coming =
                |spoil, held: u32| (0..held.max(games).min(MOST_AHEAD)).map(move |it| self.roll(player, spoil, it));
            plain.chain(coming(Spoil::Raid, left.credits)).chain(coming(Spoil::Try, left.tries)).map(|label| (label, 6))
        };
        choose_roll::<Roll, Self>(
            form,
            world,
            self.living().flat_map(of_player).chain(self.events.rolls(world)).collect(),
        )
    }

    fn enter(&mut self, world: World, entry: Entry, emit: &mut dyn FnMut(Event)) {
        games::enter(self, world, entry, emit);
    }

    fn appeal(&self, _: World, _: &FormId, _: &Field, option: &Value) -> u32 {
        if matches!(option, Value::Term(term) if matches!(term.id, "done" | "postpone" | "forfeit")) { 1 } else { 6 }
    }

    fn panes(&self, world: World) -> Panes {
        view::panes(self, world)
    }

    fn orders(&self, world: World) -> Vec<OrderView> {
        view::orders(self, world)
    }

    fn page(&self, world: World, focus: Focus) -> Option<Page> {
        pages::page(self, world, focus).map(|page| self.events.shown_on(page, focus))
    }

    fn json(&self, world: World) -> serde_json::Value {
        view::json(self, world)
    }
}
