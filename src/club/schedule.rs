//! Deadlines, and what is agreed about each game. Nothing here resolves anything by itself.

use super::{
    Calendar, ClubChange, ClubGame,
    commands::{offered, remark},
    event::ClubEvent,
    zone_named,
};
use crate::{
    engine::{BattleView, Viewer},
    form::{BattleId, Choice, Form, FormId, Halt, Moment, Refusal, Term, terms},
    names::{FactionId, Named},
    text::count,
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

terms! {
    pub enum Task {
        Orders => Term::new("orders", "orders and answers").key('o').also(&["order", "answers"]),
        Games => Term::new("games", "the battles' results").key('g').also(&["game", "battles", "results"]),
    }
}

terms! {
    pub enum Detail {
        Date => Term::new("date", "when the game is to be played").key('d'),
        Players => Term::new("players", "who plays it").key('p'),
        Note => Term::new("note", "anything else").key('o'),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deadline {
    pub at: Timestamp,
    /// It was set while a general had a question to answer, and so is this turn's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    for_answers: bool,
}

/// A battle as the club sees it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    /// When it came up, if that is known, and in which turn.
    pub since: Option<Timestamp>,
    pub turn: u32,
    /// Two of those who fight, which tell it from a later battle with the same id.
    factions: Vec<FactionId>,
    pub date: Option<Timestamp>,
    pub players: Option<String>,
    pub note: Option<String>,
}

impl Fixture {
    pub fn days(&self, calendar: &Calendar, now: Moment) -> Option<usize> {
        Some(calendar.days_between(self.since?, now.at).try_into().unwrap_or(0))
    }

    /// "9 days old, from turn 3".
    pub fn age(&self, calendar: &Calendar, now: Moment) -> String {
        match self.days(calendar, now) {
            None => format!("from turn {} or before", self.turn),
            Some(0) => format!("under a day old, from turn {}", self.turn),
            Some(days) => format!("{} old, from turn {}", count(days, "day"), self.turn),
        }
    }
}

/// Where a campaign stood before a step, to tell what the step has finished.
pub struct BeforeStep {
    turn: u32,
    phase: &'static str,
    open: Vec<Task>,
}

pub fn zone_form(form: &mut Form) -> Result<String, Halt> {
    Ok(zone_named(&form.line("a zone such as Europe/London", None)?).map_err(Refusal::Unreadable)?)
}

pub fn deadline_form(form: &mut Form) -> Result<ClubChange, Halt> {
    let task = form.choose(Choice::<Task>::any("what is due"))?;
    Ok(ClubChange::Deadline(task, remark(form, "the time (fri 20:00, +7d, none)")?))
}

pub fn fixture_form(battles: &[BattleView], form: &mut Form) -> Result<ClubChange, Halt> {
    let names = form.names;
    let find = |id: &String| battles.iter().find(|battle| battle.id.name(names) == *id);
    let ids = offered(battles.iter().map(|battle| battle.id.name(names)), "there is no battle")?;
    let hint = |id: &String| find(id).map(|battle| battle.sides.clone()).unwrap_or_default();
    let battle = find(&form.choose(Choice::new("the battle", ids).hint(&hint).battle())?).ok_or(Halt::Paused)?.id;
    let detail = form.choose(Choice::<Detail>::any("what to note"))?;
    let prompt = match detail {
        Detail::Date => "the date (sat 14:00, 15 jan, none)",
        Detail::Players => "the players' names",
        Detail::Note => "the note",
    };
    Ok(ClubChange::Fixture(battle, detail, remark(form, prompt)?))
}

impl ClubGame {
    pub fn battles(&self) -> Vec<BattleView> {
        self.game.view(Viewer::Public).panes.battles
    }

    pub(super) fn set_zone(&mut self, zone: String) {
        self.club.zone = Some(zone.clone());
        self.announce(ClubEvent::ZoneSet { zone });
    }

    /// The time that `typed` means, and the same in full words.
    fn read_time(&self, typed: Option<&str>, now: Moment) -> Result<Option<(Timestamp, String)>, Refusal> {
        let Some(typed) = typed else { return Ok(None) };
        let calendar = self.club.calendar();
        let at = calendar.read(typed, now).map_err(Refusal::Unreadable)?;
        Ok(Some((at, calendar.written(at) + if at < now.at { ", which is past" } else { "" })))
    }

    pub(super) fn set_deadline(&mut self, task: Task, typed: Option<String>, now: Moment) -> Result<(), Refusal> {
        let (at, when) = self.read_time(typed.as_deref(), now)?.unzip();
        let for_answers = task == Task::Orders && self.questions().iter().any(|question| question.faction.is_some());
        let deadlines = &mut self.club.deadlines;
        match at {
            Some(at) => deadlines.insert(task, Deadline { at, for_answers }),
            None => deadlines.remove(&task),
        };
        self.announce(ClubEvent::DeadlineSet { task, when });
        Ok(())
    }

    pub(super) fn arrange(
        &mut self,
        battle: BattleId,
        detail: Detail,
        text: Option<String>,
        now: Moment,
    ) -> Result<(), Refusal> {
        let (date, when) = self.read_time(text.as_deref().filter(|_| detail == Detail::Date), now)?.unzip();
        let battle = battle.name(self.game.names());
        self.club.fixtures.entry(battle.clone()).and_modify(|fixture| match detail {
            Detail::Date => fixture.date = date,
            Detail::Players => fixture.players.clone_from(&text),
            Detail::Note => fixture.note.clone_from(&text),
        });
        self.announce(ClubEvent::Arranged { battle, detail, text: when.or(text) });
        Ok(())
    }

    /// Gives each new battle a fixture, and drops those of battles that are gone.
    pub(super) fn list_fixtures(&mut self, now: Moment) {
        let mut known = std::mem::take(&mut self.club.fixtures);
        for battle in self.battles() {
            let id = battle.id.name(self.game.names());
            let turn = self.turn();
            let same = |fixture: &Fixture| fixture.factions.iter().all(|faction| battle.factions.contains(faction));
            let fixture = known.remove(&id).filter(same).unwrap_or_else(|| Fixture {
                since: Timestamp::from_second(now.at.as_second()).ok().filter(|&since| since != Moment::EPOCH.at),
                turn,
                factions: battle.factions.iter().copied().take(2).collect(),
                date: None,
                players: None,
                note: None,
            });
            self.club.fixtures.insert(id, fixture);
        }
    }

    fn open_tasks(&self) -> Vec<Task> {
        let task = |form: &FormId| match form {
            FormId::Order(_) => Some(Task::Orders),
            FormId::Result(_) => Some(Task::Games),
            _ => None,
        };
        if self.club.deadlines.is_empty() { Vec::new() } else { self.forms().iter().filter_map(task).collect() }
    }

    pub(super) fn before_step(&self) -> BeforeStep {
        BeforeStep { turn: self.turn(), phase: self.phase(), open: self.open_tasks() }
    }

    /// A deadline lapses when what it was for can no longer be entered, or with its turn if it has passed.
    pub(super) fn lapse(&mut self, before: BeforeStep, now: Moment) {
        if (before.turn, before.phase) == (self.turn(), self.phase()) {
            return;
        }
        let open = self.open_tasks();
        let new_turn = before.turn != self.turn() || self.is_over();
        let club = &mut self.club;
        club.drop_old_notices(self.game.turn());
        club.deadlines.retain(|task, deadline| match (before.open.contains(task), open.contains(task)) {
            (true, still_open) => still_open,
            _ => !(new_turn && (deadline.for_answers || deadline.at < now.at)),
        });
        club.ready.clear();
        club.proposals.clear();
        if new_turn {
            club.covered.clear();
        }
    }
}
