//! Teams: `[[team]]` in a file, the alliances that it makes, and which team leads.

use super::{
    Page, Panes,
    alliances::{Alliances, Relation},
};
use crate::{
    document::{Node, Table},
    names::{FactionId, Named, Names, Team, say},
    sorting::Ordered,
    text::fold,
};
use itertools::Itertools;
use std::cmp::Reverse;

/// How near a faction is to winning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub can_win: bool,
    /// The highest wins. The second figure breaks ties.
    pub figures: [i64; 2],
}

#[derive(Debug, Clone)]
pub struct TeamView {
    pub team: Team,
    pub score: i64,
    /// Those who tie share one.
    pub place: usize,
    pub out: bool,
}

/// Puts the factions into the file's teams, and notes every mistake.
pub fn read(file: &Table, names: &mut Names) {
    for node in file.items("team") {
        node.table(|keys| read_team(keys, names));
    }
}

fn read_team(keys: &Table, names: &mut Names) -> Option<()> {
    let title = keys.require("name", "name = \"Order\"");
    let name = title.and_then(|node| node.name());
    let list = keys.require("factions", "factions = [\"Red\", \"Blue\"]")?;
    let find = |node: Node| node.accept(names.find_faction(node.text()?));
    let listed = list.items();
    let members = listed.iter().filter_map(|&node| Some((node, find(node)?))).collect_vec();
    if list.is_list() && listed.is_empty() {
        list.error("a team needs at least one faction");
    }
    let (title, name) = title.zip(name)?;
    if names.factions.iter().filter_map(|faction| faction.team.as_ref()).any(|other| fold(other) == fold(&name)) {
        return title.refuse(format!("there is a team {name} already; list all its factions there"));
    }
    for &(node, faction) in &members {
        match &names.faction(faction).team {
            Some(team) => node.error(say!(names, "{} is in the team {team} already", faction)),
            None => names.set_team(faction, Some(name.clone())),
        }
    }
    if names.factions.iter().all(|faction| faction.team.as_ref() == Some(&name)) {
        return list.refuse(format!("the team {name} has every faction, and so nobody to fight"));
    }
    let own = members.iter().map(|&(_, faction)| faction).find(|&faction| names.team_of(faction) == name)?;
    names.team_error(own).map_or(Some(()), |error| title.refuse(error))
}

/// Every two team-mates who are both in the campaign.
pub fn pairs<R: Alliances>(state: &R, names: &Names) -> Vec<[FactionId; 2]> {
    let pairs = state.in_play().into_iter().tuple_combinations().map(|(first, second)| [first, second]);
    pairs.filter(|&pair| names.are_team_mates(pair)).collect()
}

/// Makes allies of the team-mates who are not yet, or says why two cannot be.
pub fn bind<R: Alliances>(state: &mut R, names: &Names) -> Result<(), String> {
    for pair in pairs(state, names) {
        match state.relation_of(pair) {
            Relation::Ally => {}
            _ if state.have_battle(pair) => {
                return Err(say!(names, "{} cannot be team-mates while they have a battle to settle", pair));
            }
            Relation::Enemy => return Err(say!(names, "{} cannot be both team-mates and enemies", pair)),
            Relation::Neutral => drop(state.set_relation(pair, Relation::Ally)),
        }
    }
    Ok(())
}

/// The sum of its factions'. It can win while any of them can.
fn merit_of(team: &Team, merits: &[Merit]) -> Merit {
    team.factions.iter().map(|faction| merits[faction.index()]).fold(Merit::default(), |sum, own| Merit {
        can_win: sum.can_win || own.can_win,
        figures: [0, 1].map(|index| sum.figures[index].saturating_add(own.figures[index])),
    })
}

/// The teams that can still win. `merits` are in faction order.
pub fn contenders(names: &Names, merits: &[Merit]) -> Vec<Team> {
    names.teams_of(names.faction_ids().filter(|faction| merits[faction.index()].can_win))
}

/// All factions of the best teams, even those that are out.
pub fn leaders(names: &Names, merits: &[Merit]) -> Vec<FactionId> {
    let best = contenders(names, merits).into_iter().max_set_by_key(|team| merit_of(team, merits));
    best.into_iter().flat_map(|team| team.factions).sorted().collect()
}

pub(super) fn score(team: &Team, panes: &Panes) -> i64 {
    team.factions.iter().map(|faction| panes.factions[faction.index()].score).fold(0, i64::saturating_add)
}

/// The best first.
pub(super) fn ranked(names: &Names, merits: &[Merit], panes: &Panes) -> Vec<TeamView> {
    let teams = names.teams().into_iter().map(|team| (merit_of(&team, merits), team));
    let teams = teams.ordered_by_key(|(merit, _)| Reverse(*merit)).collect_vec();
    let view = |(merit, team): &(Merit, Team)| TeamView {
        team: team.clone(),
        score: score(team, panes),
        place: 1 + teams.iter().filter(|(other, _)| other > merit).count(),
        out: team.factions.iter().all(|faction| panes.factions[faction.index()].out),
    };
    teams.iter().map(view).collect()
}

/// Adds the teams to the factions' standings. `unit` is what the score is called.
pub(crate) fn add_standings(page: &mut Page, teams: &[TeamView], unit: &str, names: &Names) {
    let row = |TeamView { team, score, place, out }: &TeamView| {
        let score = if *out { "out".into() } else { score.to_string() };
        vec![place.to_string(), team.name.clone(), score, team.factions.name(names)]
    };
    page.heading("Teams");
    page.table(&["#", "Team", unit, "Factions"], teams.iter().map(row));
}

/// Each `[[team]]` of a file that would make these teams.
pub(super) fn written(names: &Names) -> Vec<serde_json::Value> {
    let keys = |team: Team| {
        let factions = team.factions.iter().map(|faction| faction.name(names)).collect_vec();
        serde_json::json!({ "name": team.name, "factions": factions })
    };
    listed(names).into_iter().map(keys).collect()
}

/// Without the factions that play alone.
fn listed(names: &Names) -> Vec<Team> {
    names.teams_of(names.faction_ids().filter(|&faction| names.faction(faction).team.is_some()))
}

/// How the teams differ, in words.
pub(crate) fn changes(before: &Names, after: &Names) -> Vec<String> {
    let (old, new) = (listed(before), listed(after));
    let formed = new.iter().filter(|team| !old.contains(team));
    let formed = formed.map(|team| format!("the team {} is {}", team.name, team.factions.name(after)));
    let gone = old.iter().filter(|team| new.iter().all(|other| other.name != team.name));
    formed.chain(gone.map(|team| format!("the team {} is no more", team.name))).collect()
}
