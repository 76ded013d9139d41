//! Who plays in which team. A faction in no team is a team of one.

use super::{FactionId, Named, Names};
use crate::text::{fold, fold_alike, name_error, quoted, slug, suggest_among};
use itertools::Itertools;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Team {
    pub id: String,
    pub name: String,
    pub factions: Vec<FactionId>,
}

impl Named for Team {
    /// "Order (Red and Green)", or a lone faction's name.
    fn name(&self, names: &Names) -> String {
        match self.factions.name(names) {
            factions if factions == self.name => factions,
            factions => format!("{} ({factions})", self.name),
        }
    }
}

impl Names {
    pub fn has_teams(&self) -> bool {
        self.factions.iter().any(|faction| faction.team.is_some())
    }

    /// The name of the faction's team, which is its own if it is in none.
    pub fn team_of(&self, faction: FactionId) -> &str {
        let faction = self.faction(faction);
        faction.team.as_ref().unwrap_or(&faction.name)
    }

    /// Whether two different factions are in one team.
    pub fn are_team_mates(&self, [first, second]: [FactionId; 2]) -> bool {
        let team = &self.faction(first).team;
        first != second && team.is_some() && *team == self.faction(second).team
    }

    /// In the order of their first factions.
    pub fn teams(&self) -> Vec<Team> {
        self.teams_of(self.faction_ids())
    }

    /// Each team that one of `factions` is in, with all its members.
    pub fn teams_of(&self, factions: impl IntoIterator<Item = FactionId>) -> Vec<Team> {
        let team = |first: FactionId| {
            let own = self.faction(first);
            let members = self.faction_ids().filter(|&other| other == first || self.are_team_mates([first, other]));
            Team {
                id: own.team.as_deref().map_or_else(|| own.id.clone(), slug),
                name: self.team_of(first).into(),
                factions: members.collect(),
            }
        };
        factions.into_iter().unique_by(|&faction| self.team_of(faction)).map(team).collect()
    }

    /// The team that `typed` names, or why there is none.
    pub fn find_team(&self, typed: &str) -> Result<Team, String> {
        let teams = self.teams();
        let known = teams.iter().map(|team| team.name.clone()).collect_vec();
        let found = teams.into_iter().find(|team| fold_alike(&team.name, typed));
        found.ok_or_else(|| format!("no team {}{}", quoted(typed), suggest_among(typed, &known)))
    }

    pub(crate) fn set_team(&mut self, faction: FactionId, team: Option<String>) {
        Arc::make_mut(&mut self.factions)[faction.index()].team = team;
    }

    /// Why the faction's team cannot have its name, if it cannot.
    pub(crate) fn team_error(&self, faction: FactionId) -> Option<String> {
        let name = self.faction(faction).team.as_ref()?;
        let mut outsiders =
            self.faction_ids().filter(|&other| other != faction && !self.are_team_mates([faction, other]));
        let is_namesake =
            |&other: &FactionId| [self.team_of(other), &self.faction(other).name].map(fold).contains(&fold(name));
        let clash = |_| format!("the team {name} has the name of another team, or of a faction that is not in it");
        name_error(name).or_else(|| outsiders.find(is_namesake).map(clash))
    }
}
