//! What is awaited from whom, and by when.

use super::{ClubGame, Proposal, Task, View};
use crate::{
    engine::{Focus, OrderView, Page, Question},
    form::{BattleId, FormId, Moment},
    names::{FactionId, Subject},
    sorting::OrderBy,
};
use itertools::Itertools;
use jiff::Timestamp;

#[derive(Debug, Clone)]
pub struct Due {
    pub faction: FactionId,
    pub owed: Owed,
    pub by: Option<Timestamp>,
}

#[derive(Debug, Clone)]
pub enum Owed {
    Orders(Vec<Subject>),
    /// `None` where the viewer may not read the question.
    Answer(Option<Question>),
    /// Dice to throw by hand, by their label.
    Throw(String),
    /// A witness's word, for the orders with this hash.
    Word(String),
    Game(BattleId),
    Confirmation(Proposal),
}

impl Due {
    pub fn is_overdue(&self, now: Moment) -> bool {
        self.by.is_some_and(|by| by < now.at)
    }
}

impl View {
    /// A game's agreed date, or else the deadline for all games.
    pub fn game_due(&self, battle: BattleId) -> Option<Timestamp> {
        let agreed = self.club.fixture(battle, &self.names).and_then(|fixture| fixture.date);
        agreed.or(self.club.deadlines.get(&Task::Games).map(|deadline| deadline.at))
    }

    /// A battle's sheet, with what has been agreed about the game.
    pub fn sheet(&self, game: &ClubGame, battle: BattleId, now: Moment) -> Option<Page> {
        let mut page = game.page(self.viewer, Focus::Battle(battle))?;
        let calendar = self.club.calendar();
        let Some(fixture) = self.club.fixture(battle, &self.names) else { return Some(page) };
        let is_open = self.panes.to_play.contains(&battle);
        let late = |due: Timestamp| if due < now.at && is_open { ", overdue" } else { "" };
        let due = if is_open { self.game_due(battle) } else { fixture.date };
        let due = due.map(|due| calendar.written(due) + late(due));
        page.facts([
            ("Age", fixture.since.filter(|_| is_open).map(|_| fixture.age(&calendar, now)).unwrap_or_default()),
            (if fixture.date.is_some() { "Agreed" } else { "Due" }, due.unwrap_or_default()),
            ("Players", fixture.players.clone().unwrap_or_default()),
            ("Note", fixture.note.clone().unwrap_or_default()),
        ]);
        Some(page)
    }

    /// In faction order. A game is due from each side.
    pub fn dues(&self) -> Vec<Due> {
        let by = self.club.deadlines.get(&Task::Orders).map(|deadline| deadline.at);
        let mut dues = Vec::new();
        let mut owes = |faction, owed, by| dues.push(Due { faction, owed, by });
        let unordered = self.owed_orders().into_group_map_by(|subject| subject.faction());
        unordered.into_iter().for_each(|(faction, subjects)| owes(faction, Owed::Orders(subjects), by));
        for question in &self.questions {
            question.faction.into_iter().for_each(|faction| owes(faction, Owed::Answer(Some(question.clone())), by));
        }
        let unseen = |faction: &&FactionId| !self.questions.iter().any(|question| question.faction == Some(**faction));
        self.asked.iter().filter(unseen).for_each(|&faction| owes(faction, Owed::Answer(None), by));
        for roll in &self.rolls {
            roll.faction.into_iter().for_each(|faction| owes(faction, Owed::Throw(roll.label.clone()), None));
        }
        self.witness().into_iter().for_each(|(faction, hash)| owes(faction, Owed::Word(hash.into()), None));
        for battle in
            self.panes.battles.iter().filter(|battle| self.panes.to_play.contains(&battle.id) && self.winners.is_none())
        {
            battle.factions.iter().for_each(|&faction| owes(faction, Owed::Game(battle.id), self.game_due(battle.id)));
        }
        for proposal in &self.club.proposals {
            proposal.to.iter().for_each(|&faction| owes(faction, Owed::Confirmation(proposal.clone()), None));
        }
        dues.order_by_key(|due| due.faction);
        dues
    }

    /// Those without an order, or whose last one was lost, and whose general is neither ready nor absent.
    pub fn owed_orders(&self) -> impl Iterator<Item = Subject> {
        let excused = |faction| self.club.ready.contains(&faction) || self.club.absent.contains_key(&faction);
        let lacks = |line: &&OrderView| {
            (line.order.is_none() || self.lost.iter().any(|lost| lost.subject == Some(line.subject)))
                && self.forms.contains(&FormId::Order(line.subject))
        };
        self.panes
            .orders
            .iter()
            .filter(lacks)
            .map(|line| line.subject)
            .filter(move |subject| !excused(subject.faction()))
    }
}
