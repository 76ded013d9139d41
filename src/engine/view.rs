//! A position as one viewer may see it, in the same shape for every rule set.

use super::{
    AwaitedRoll, BattleView, FactionView, Info, Panes, PieceView, Position, Question, Stage, Viewer,
    alliances::Alliances,
    event::verdict,
    secrets::mask_orders,
    teams::{self, TeamView},
};
use crate::{
    form::{BattleId, FormId, Term, Terms},
    map::SectionId,
    names::{FactionId, Named, Names, Subject},
};
use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

/// What a page can be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Section(SectionId),
    Subject(Subject),
    /// The battle's sheet.
    Battle(BattleId),
    Standings,
}

#[derive(Debug, Clone)]
pub struct GameView {
    pub info: &'static Info,
    pub viewer: Viewer,
    pub names: Names,
    pub turn: u32,
    pub last_turn: Option<u32>,
    pub end_date: Option<jiff::civil::Date>,
    pub phases: &'static [Term],
    /// The phase's id, or `over`.
    pub phase: &'static str,
    /// Answers have run the phase to its end, and stepping only leaves it.
    pub resolved: bool,
    pub winners: Option<Vec<FactionId>>,
    /// The best first. Empty in a campaign without teams.
    pub teams: Vec<TeamView>,
    pub panes: Panes,
    pub forms: Vec<FormId>,
    pub questions: Vec<Question>,
    pub rolls: Vec<AwaitedRoll>,
    pub unplayed: Vec<BattleId>,
    /// The hash of the closed orders, while it waits for a witness's word.
    pub unwitnessed: Option<String>,
    /// Those who have a question to answer, whether or not the viewer may read it.
    pub asked: Vec<FactionId>,
    /// Where players go by turns, whose go it is.
    pub to_go: Option<FactionId>,
    /// The verbs of a go, if it takes several answers. The last one ends it.
    pub go_verbs: &'static [Term],
}

impl GameView {
    pub(crate) fn of<R: Alliances>(position: &Position<R>, viewer: Viewer) -> Self {
        let progress = &position.progress;
        let (state, world) = position.seen_by(viewer);
        let mut panes = Panes { orders: state.orders(world), ..state.panes(world) };
        if viewer != Viewer::Organizer {
            panes.orders = mask_orders(position.state.orders(position.world()), panes.orders);
        }
        // Nobody is waited for in a finished campaign.
        panes.orders.retain(|line| line.order.is_some() || !position.is_over());
        let teams = world.names.has_teams().then(|| teams::ranked(world.names, &state.merits(world), &panes));
        Self {
            info: R::INFO,
            viewer,
            names: position.names.clone(),
            turn: progress.turn,
            last_turn: progress.settings.turns,
            end_date: progress.settings.end_date,
            phases: R::Phase::TERMS,
            phase: position.phase(),
            resolved: progress.stage == Stage::Resolved,
            winners: progress.winners.clone(),
            teams: teams.unwrap_or_default(),
            panes,
            forms: position.forms(),
            questions: progress.questions.iter().filter_map(|question| question.seen_by(viewer)).collect(),
            rolls: progress.awaited_rolls.clone(),
            unplayed: position.unplayed(),
            unwitnessed: progress.witnessing.awaited().filter(|_| !position.is_over()).map(String::from),
            asked: progress.questions.iter().filter_map(|question| question.faction).unique().collect(),
            to_go: position.whose_go(),
            go_verbs: R::GO.map_or(&[], |go| go.repeats_with),
        }
    }

    /// Those who could be given an order now, and have none.
    pub fn unordered(&self) -> impl Iterator<Item = Subject> {
        let blank = self.panes.orders.iter().filter(|line| line.order.is_none()).map(|line| line.subject);
        blank.filter(|&subject| self.forms.contains(&FormId::Order(subject)))
    }

    /// Whether this is the phase for games that need no announcing.
    pub fn is_open_for_games(&self) -> bool {
        self.takes_any_game() && self.forms.iter().any(|form| matches!(form, FormId::Order(_)))
    }

    pub fn battle(&self, id: BattleId) -> Option<&BattleView> {
        self.panes.battles.iter().find(|battle| battle.id == id)
    }

    /// The piece that `subject` is, if it is one.
    pub fn piece(&self, subject: Subject) -> Option<&PieceView> {
        self.panes
            .factions
            .get(subject.faction().index())?
            .pieces
            .iter()
            .find(|piece| Subject::Piece(piece.id) == subject)
    }

    /// The faction itself and those of its pieces that can be given an order now.
    pub fn subjects_of(&self, faction: FactionId) -> impl Iterator<Item = Subject> {
        self.forms.iter().filter_map(FormId::subject).filter(move |subject| subject.faction() == faction)
    }

    pub fn has_pieces(&self, faction: FactionId) -> bool {
        self.panes.factions.get(faction.index()).is_some_and(|own| !own.pieces.is_empty())
    }

    /// Whether a game can be recorded that nobody announced.
    pub fn takes_any_game(&self) -> bool {
        self.forms.iter().any(FormId::records_game)
    }

    /// Whether the question is a go that is asked again after each answer.
    pub fn repeats(&self, question: &Question) -> bool {
        let is_verb = |option: &String| self.go_verbs.iter().any(|verb| verb.id == option);
        self.to_go.is_some() && question.faction == self.to_go && question.options.iter().any(is_verb)
    }

    /// Whether `step` would only wait.
    pub fn is_held_up(&self) -> bool {
        !(self.questions.is_empty() && self.rolls.is_empty() && self.unplayed.is_empty() && self.unwitnessed.is_none())
    }

    /// "Turn 4/30".
    pub fn calendar(&self) -> String {
        let last = self.last_turn.map_or_else(String::new, |last| format!("/{last}"));
        let period = if self.panes.period.is_empty() { String::new() } else { format!(" ({})", self.panes.period) };
        format!("Turn {}{last}{period}", self.turn)
    }

    /// "Red wins", once the campaign is over.
    pub fn verdict(&self) -> Option<String> {
        self.winners.as_ref().map(|winners| verdict(winners, &self.names))
    }

    /// The keys that every rule set has, around the rule set's `own`. Call it inside [`Names::scope`].
    pub(crate) fn json(&self, mut own: Json) -> Json {
        for FactionView { id, army, score, allies, out, .. } in &self.panes.factions {
            let faction = self.names.faction(*id);
            let army = Some(army).filter(|army| !army.is_empty());
            let shared = json!({ "name": faction.name, "tag": faction.tag, "army": army, "score": score, "allies": allies, "out": out });
            let entry = &mut own["factions"][&faction.id];
            *entry = joined([shared, entry.take()]);
        }
        for battle in &self.panes.battles {
            let entry = &mut own["battles"][battle.id.name(&self.names)];
            if entry.is_null() {
                *entry = json!({ "at": battle.at, "factions": battle.factions });
            }
        }
        let questions =
            self.questions.iter().map(|Question { label, faction, text, rule, options, default, .. }| {
                (
                    label.clone(),
                    json!({ "options": options, "default": default, "faction": faction, "text": text, "rule": rule }),
                )
            });
        let rolls = self.rolls.iter().map(|AwaitedRoll { label, sides, dice, entered, .. }| {
            (label.clone(), json!({ "sides": sides, "dice": dice, "entered": entered }))
        });
        let teams = self.names.teams().into_iter().map(|team| {
            let score = teams::score(&team, &self.panes);
            (team.id, json!({ "name": team.name, "score": score, "factions": team.factions }))
        });
        let head = json!({ "rules": self.info.id, "turn": self.turn, "phase": self.phase });
        let tail = json!({
            "teams": Map::from_iter(teams),
            "questions": Map::from_iter(questions),
            "rolls": Map::from_iter(rolls),
            "winners": self.winners.as_deref().unwrap_or_default(),
        });
        joined([head, own, tail])
    }
}

/// One object with the keys of all `parts`.
fn joined(parts: impl IntoIterator<Item = Json>) -> Json {
    let fields = |part| if let Json::Object(fields) = part { fields } else { Map::new() };
    Json::Object(parts.into_iter().flat_map(fields).collect())
}

/// An object for [`Rules::json`], with ids or numbers as its keys.
pub fn keyed<K: serde::Serialize>(entries: impl IntoIterator<Item = (K, Json)>) -> Json {
    let text = |key| if let Json::String(id) = key { id } else { key.to_string() };
    Json::Object(entries.into_iter().map(|(key, value)| (text(json!(key)), value)).collect())
}
