//! What is due from whom and when, and the people around the map.

use super::{
    Wording,
    pages::{asking, game_example, standing},
    results::side,
};
use crate::{
    club::{Calendar, Due, Owed, Player, Seal, Task, View},
    engine::{BattleView, Page, Question, Rival},
    form::Moment,
    names::{FactionId, Named, Names, Subject},
    sorting::Ordered,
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
    let to = only.map(|faction| view.club.with_players(faction, &view.names));
    Schedule::of(view, Some(now)).reminder(campaign, to, only)
}

/// As for the player's faction, without what is due from the pieces of its other players.
pub fn player_reminder(campaign: &str, view: &View, player: &Player, now: Moment) -> Page {
    let to = addressee(view, player.faction, Some(&player.name));
    let schedule = Schedule { player: Some(&player.name), ..Schedule::of(view, Some(now)) };
    schedule.reminder(campaign, Some(to), Some(player.faction))
}

/// Whether the player's own reminder would ask for anything.
pub fn owes(view: &View, player: &Player) -> bool {
    let schedule = Schedule { player: Some(&player.name), ..Schedule::of(view, None) };
    let own = view.dues().into_iter().filter(|due| due.faction == player.faction && !matches!(due.owed, Owed::Game(_)));
    own.flat_map(|due| schedule.by_player(due)).any(|(whose, _)| schedule.concerns(whose))
        || !schedule.games(Some(player.faction)).is_empty()
}

/// "Red (Anna)": the piece's own player, or else all of the faction's.
fn addressee(view: &View, faction: FactionId, player: Option<&str>) -> String {
    match player {
        Some(player) => format!("{} ({player})", faction.name(&view.names)),
        None => view.club.with_players(faction, &view.names),
    }
}

pub(super) fn announcement(page: &mut Page, view: &View, turn: u32) {
    if let Some(text) = view.club.announcement(turn) {
        page.text(format!("From the organizer: {text}"));
    }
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
    let players = club.players.iter().ordered_by_key(|player| player.faction);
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
    /// The one player that it is for.
    player: Option<&'a str>,
}

impl<'a> Schedule<'a> {
    fn of(view: &'a View, now: Option<Moment>) -> Self {
        Self { view, calendar: view.club.calendar(), now, player: None }
    }

    fn reminder(&self, campaign: &str, to: Option<String>, only: Option<FactionId>) -> Page {
        let to = to.map(|to| format!(" for {to}")).unwrap_or_default();
        let mut page = Page::new(format!("{campaign}: a reminder{to}"));
        page.text(format!("{}.", standing(self.view)));
        if self.view.winners.is_none() {
            announcement(&mut page, self.view, self.view.turn);
            page.blocks.extend(self.dues(only).blocks);
            Wording::new(&self.view.club, self.view).reword(&mut page);
        }
        page
    }

    /// Whether what is due from a piece of `player` belongs here.
    fn concerns(&self, player: Option<&str>) -> bool {
        self.player.zip(player).is_none_or(|(reader, player)| reader == player)
    }

    /// A due for each player that it falls to. What no piece's own player owes falls to the whole faction.
    fn by_player(&self, due: Due) -> Vec<(Option<&'a str>, Due)> {
        let View { club, game, .. } = self.view;
        let player = |subject: Subject| match subject {
            Subject::Piece(piece) if piece.faction == due.faction => club.player_of(piece),
            _ => None,
        };
        let about = |label: &str| label.split('/').filter_map(|part| game.names.subject_with_id(part)).find_map(player);
        match &due.owed {
            Owed::Orders(subjects) => {
                let groups = subjects.iter().copied().into_group_map_by(|&subject| player(subject)).into_iter();
                groups.map(|(player, own)| (player, Due { owed: Owed::Orders(own), ..due.clone() })).collect()
            }
            Owed::Answer(Some(Question { label, .. })) | Owed::Throw(label) => vec![(about(label), due.clone())],
            _ => vec![(None, due.clone())],
        }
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
        let mut dues = view.dues().into_iter().filter(|due| only.is_none_or(|only| due.faction == only)).collect_vec();
        let all_orders = self.take_all_orders(&mut dues);
        let dues = dues.into_iter().flat_map(|due| self.by_player(due)).filter(|(player, _)| self.concerns(*player));
        let owed = dues.filter_map(|(player, due)| Some(((due.faction, player), self.owed(due)?))).into_group_map();
        let row = |((faction, player), owed): (_, Vec<String>)| vec![addressee(view, faction, player), owed.join("; ")];
        let owed = all_orders.into_iter().chain(owed.into_iter().sorted().map(row)).collect_vec();
        let games = self.games(only);
        let mut page = Page::default();
        if let Some(example) = game_example(view, only) {
            let lead = match view.panes.games_are_set {
                true => "Tell the organizer how each game went",
                false => "Play whom you like, and tell the organizer how it went",
            };
            page.text(format!("{lead}, as in \"{example}\"."));
        } else if owed.is_empty() && games.is_empty() {
            let from = self.player.map(String::from).or(only.map(|faction| faction.name(&view.names)));
            let from = from.unwrap_or("the players".into());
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

    /// While no order at all is given, a report has one row for them in place of every piece's name.
    fn take_all_orders(&self, dues: &mut Vec<Due>) -> Option<Vec<String>> {
        let Self { view, .. } = self;
        if self.now.is_some() || view.owed_orders().count() < view.panes.orders.len() {
            return None;
        }
        let orders = dues.extract_if(.., |due| matches!(due.owed, Owed::Orders(_)));
        let from = and_list(orders.map(|due| addressee(view, due.faction, None)));
        (!from.is_empty()).then(|| vec!["All orders".into(), format!("from {from}")])
    }

    /// `None` for a game, which is listed once for both its sides.
    fn owed(&self, due: Due) -> Option<String> {
        let names = &self.view.names;
        Some(match due.owed {
            Owed::Orders(subjects) => {
                let pieces = subjects.iter().filter_map(|&subject| self.view.piece(subject));
                let owes_capital =
                    self.view.has_pieces(due.faction) && subjects.contains(&Subject::Faction(due.faction));
                let capital = owes_capital.then(|| "the capital".into());
                match and_list(pieces.map(|piece| self.view.club.with_name(piece.id, names)).chain(capital)) {
                    whom if whom.is_empty() => "orders".into(),
                    whom => format!("orders for {whom}"),
                }
            }
            Owed::Answer(Some(question)) => {
                format!("{}. Reply with `{}: ANSWER`", asking(&question, names), question.label)
            }
            Owed::Answer(None) if self.view.to_go == Some(due.faction) => "goes now".into(),
            Owed::Answer(None) => "an answer".into(),
            Owed::Throw(label) => format!("dice for {label}"),
            Owed::Word(hash) => {
                format!(
                    "the orders are closed with the hash {hash}. As the witness, post any word that nobody could guess"
                )
            }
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
        let plays = |battle: &BattleView, only: FactionId| {
            let mut own = battle.rivals.iter().filter_map(|rival| rival.piece).filter(|piece| piece.faction == only);
            battle.factions.contains(&only) && own.all(|piece| self.concerns(view.club.player_of(piece)))
        };
        let own = open.filter(|battle| only.is_none_or(|only| plays(battle, only)));
        own.map(|battle| vec![format!("Battle {}", battle.id.name(&view.names)), self.game(battle)]).collect()
    }

    fn game(&self, battle: &BattleView) -> String {
        let club = &self.view.club;
        let names = &self.view.names;
        let player = |rival: &Rival| club.player_of(rival.piece?);
        let named = |rival: &Rival| side(&rival.factions, |faction| addressee(self.view, faction, player(rival)));
        let mut sides = battle.rivals.iter().map(named).join(" against ");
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
