//! What is due from whom and when, and the people around the map.

use super::{
    pages::{asking, standing},
    results::side,
};
use crate::{
    club::{Calendar, Due, Owed, Seal, Task, View},
    engine::{BattleView, Page},
    form::Moment,
    names::{FactionId, Named, Names, Subject},
    text::and_list,
};
use itertools::Itertools;
use jiff::Timestamp;

/// For players to read. It holds no age and nothing overdue, so it reads the same on any day.
pub fn due(view: &View) -> Page {
    Schedule::of(view, None).dues(None)
}

/// Ready to paste, for all or `only` one faction.
pub fn reminder(campaign: &str, view: &View, only: Option<FactionId>, now: Moment) -> Page {
    let to = only.map(|faction| format!(" for {}", view.club.with_players(faction, &view.names)));
    let mut page = Page::new(format!("{campaign}: a reminder{}", to.unwrap_or_default()));
    page.text(format!("{}.", standing(view)));
    if view.winners.is_none() {
        page.blocks.extend(Schedule::of(view, Some(now)).dues(only).blocks);
    }
    page
}

/// Deadlines, players, absences, fixtures and proposals, as far as `view` has them. Empty if there are none.
pub fn club(view: &View, now: Moment) -> Page {
    let club = &view.club;
    let names = &view.names;
    let schedule = Schedule::of(view, Some(now));
    let mut page = Page::new("The club");
    let deadline = |task| schedule.deadline(task).map(|at| schedule.time(at)).unwrap_or_default();
    let seal = club.seal.map(|seal| sealed(seal, names));
    let facts = [
        ("Orders due", deadline(Task::Orders)),
        ("Games due", deadline(Task::Games)),
        ("Time zone", club.zone.clone().unwrap_or_default()),
        ("Ready", club.ready.iter().copied().collect_vec().name(names)),
        ("Sealed", seal.unwrap_or_default()),
    ];
    if facts.iter().any(|(_, value)| !value.is_empty()) {
        page.facts(facts);
    }
    let players = club.players.iter().sorted_by_key(|player| player.faction);
    let players = players.map(|player| {
        vec![player.faction.name(names), player.name.clone(), player.contact.clone().unwrap_or_default()]
    });
    let absent = club.absent.iter().map(|(faction, stand_in)| vec![faction.name(names), stand_in.words()]);
    page.listed("Players", players.collect());
    page.listed("Absent", absent.collect());
    page.listed("Games to be played", schedule.games(None));
    page.listed("Proposals", proposals(view).map(Vec::from).collect());
    page
}

pub(super) fn sealed(seal: Seal, names: &Names) -> String {
    match seal.own {
        Some(own) => format!("the organizer sees only those of {}", own.name(names)),
        None => "the organizer sees nobody's".into(),
    }
}

/// The number of each open proposal, and what it is.
pub(super) fn proposals(view: &View) -> impl Iterator<Item = [String; 2]> {
    view.club.proposals.iter().map(|proposal| {
        [proposal.number.to_string(), format!("{} proposes `{}`", proposal.by.name(&view.names), proposal.words)]
    })
}

struct Schedule<'a> {
    view: &'a View,
    calendar: Calendar,
    /// With it, games have ages and times can be overdue.
    now: Option<Moment>,
}

impl<'a> Schedule<'a> {
    fn of(view: &'a View, now: Option<Moment>) -> Self {
        Self { view, calendar: view.club.calendar(), now }
    }

    fn deadline(&self, task: Task) -> Option<Timestamp> {
        self.view.club.deadlines.get(&task).map(|deadline| deadline.at)
    }

    fn time(&self, at: Timestamp) -> String {
        let overdue = if self.now.is_some_and(|now| at < now.at) { " (OVERDUE)" } else { "" };
        self.calendar.written(at) + overdue
    }

    fn dues(&self, only: Option<FactionId>) -> Page {
        let Self { view, .. } = self;
        let dues = view.dues().into_iter().filter(|due| only.is_none_or(|only| due.faction == only));
        let owed = dues.filter_map(|due| Some((due.faction, self.owed(due)?))).into_group_map();
        let row = |faction| Some(vec![view.club.with_players(faction, &view.names), owed.get(&faction)?.join("; ")]);
        let owed = view.names.faction_ids().filter_map(row).collect_vec();
        let games = self.games(only);
        let mut page = Page::default();
        if owed.is_empty() && games.is_empty() {
            let from = only.map_or("the players".into(), |faction| faction.name(&view.names));
            page.text(format!("Nothing is needed from {from} just now."));
        }
        for (task, title, rows) in [(Task::Orders, "Orders and answers", owed), (Task::Games, "Games", games)] {
            match self.deadline(task) {
                Some(at) if rows.is_empty() => page.text(format!("{title} are due by {}.", self.calendar.written(at))),
                Some(at) => page.listed(&format!("{title}, by {}", self.time(at)), rows),
                None => page.listed(title, rows),
            }
        }
        page
    }

    /// `None` for a game, which is listed once for both its sides.
    fn owed(&self, due: Due) -> Option<String> {
        let names = &self.view.names;
        Some(match due.owed {
            Owed::Orders(subjects) => {
                let pieces = subjects.iter().filter(|subject| matches!(subject, Subject::Piece(_)));
                let has_pieces = !self.view.panes.factions.get(due.faction.index())?.pieces.is_empty();
                let capital =
                    (has_pieces && subjects.contains(&Subject::Faction(due.faction))).then(|| "the capital".into());
                match and_list(pieces.map(|piece| piece.name(names)).chain(capital)) {
                    whom if whom.is_empty() => "orders".into(),
                    whom => format!("orders for {whom}"),
                }
            }
            Owed::Answer(Some(question)) => {
                format!("{}. Reply with `{}: ANSWER`", asking(&question, names), question.label)
            }
            Owed::Answer(None) if self.view.to_go == Some(due.faction) => "its go".into(),
            Owed::Answer(None) => "an answer".into(),
            Owed::Throw(label) => format!("dice for {label}"),
            Owed::Confirmation(proposal) => {
                format!(
                    "yes or no to proposal {} of {}, `{}`",
                    proposal.number,
                    proposal.by.name(names),
                    proposal.words
                )
            }
            Owed::Game(_) => return None,
        })
    }

    fn games(&self, only: Option<FactionId>) -> Vec<Vec<String>> {
        let Self { view, .. } = self;
        let open = view.panes.to_play.iter().filter(|_| view.winners.is_none()).filter_map(|&id| view.battle(id));
        let own = open.filter(|battle| only.is_none_or(|only| battle.factions.contains(&only)));
        own.map(|battle| vec![format!("Battle {}", battle.id.name(&view.names)), self.game(battle)]).collect()
    }

    fn game(&self, battle: &BattleView) -> String {
        let club = &self.view.club;
        let names = &self.view.names;
        let named = |faction| club.with_players(faction, names);
        let mut sides = battle.rivals.iter().map(|rival| side(&rival.factions, named)).join(" against ");
        sides.extend(battle.at.map(|at| format!(", at {}", names.map.title(at))));
        let Some(fixture) = club.fixture(battle.id, names) else { return sides };
        let age = match self.now {
            Some(now) => Some(fixture.age(&self.calendar, now)),
            None => (fixture.turn < self.view.turn).then(|| format!("from turn {}", fixture.turn)),
        };
        let date = fixture.date.map(|at| format!("agreed for {}", self.time(at)));
        let players = fixture.players.as_ref().map(|players| format!("played by {players}"));
        [Some(sides), date, players, age, fixture.note.clone()].into_iter().flatten().join("; ")
    }
}
