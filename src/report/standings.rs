//! How the factions stand at a turn's end, beside how they stood at its start.

use crate::{
    club::View,
    engine::{Block, Focus, Look, Page, PieceView, SectionView, Viewer, teams::TeamView},
    history::Campaign,
    names::{FactionId, Named},
    text::and_list,
};
use itertools::Itertools;
use std::cmp::Ordering;

/// A position as everyone may see it.
pub struct Standing {
    pub view: View,
    page: Page,
    /// The leader first.
    pub places: Vec<(FactionId, usize)>,
}

impl Standing {
    pub fn of(campaign: &Campaign) -> Self {
        let view = campaign.game().view(Viewer::Public);
        let page = campaign.game().page(Viewer::Public, Focus::Standings).unwrap_or_default();
        Self { places: page.places.clone(), view, page }
    }

    fn score(&self, faction: FactionId) -> i64 {
        self.view.panes.factions.get(faction.index()).map_or(0, |faction| faction.score)
    }

    fn in_place(&self, wanted: usize) -> Vec<FactionId> {
        self.places.iter().filter(|(_, place)| *place == wanted).map(|(faction, _)| *faction).collect()
    }

    /// Who is ahead, in a sentence.
    pub fn race(&self, before: &Self) -> Option<String> {
        let names = &self.view.names;
        let leaders = self.in_place(1);
        if let Some(verdict) = self.view.verdict() {
            return Some(format!("{verdict}."));
        }
        if names.has_teams() {
            return self.team_race();
        }
        let score = self.score(*leaders.first()?);
        let who = leaders.name(names);
        let Some(&(second, place)) = self.places.get(leaders.len()) else {
            return Some(format!("All are level, on {score}."));
        };
        let next = self.in_place(place);
        let lead = match (&leaders[..], &before.in_place(1)[..]) {
            ([now], [then]) if now == then => "leads".into(),
            ([_], [then]) => format!("takes the lead from {}", then.name(names)),
            ([_], _) => "takes the lead".into(),
            _ => "share the lead".into(),
        };
        let unit = Some(self.view.panes.look.score).filter(|unit| *unit != Look::PLAIN.score);
        let unit = unit.map(|unit| format!("{unit}: ")).unwrap_or_default();
        let are = if next.len() > 1 { "are" } else { "is" };
        Some(format!("{unit}{who} {lead} with {score}; next {are} {} with {}.", next.name(names), self.score(second)))
    }

    fn team_race(&self) -> Option<String> {
        let places = self.view.teams.chunk_by(|first, next| first.place == next.place);
        let who = |teams: &[TeamView]| and_list(teams.iter().map(|each| each.team.name(&self.view.names)));
        let (first, next) = match places.collect_vec()[..] {
            [first, next, ..] => (first, next),
            _ => return Some(format!("All teams are level, on {}.", self.view.teams.first()?.score)),
        };
        let lead = if first.len() > 1 { "share the lead" } else { "leads" };
        let are = if next.len() > 1 { "are" } else { "is" };
        Some(format!("{} {lead} with {}; next {are} {} with {}.", who(first), first[0].score, who(next), next[0].score))
    }

    /// The rule set's standings, with a column for what changed since `before`.
    pub fn table(&self, before: &Self) -> Vec<Block> {
        const AFTER_THE_NAME: usize = 2;
        let mut blocks = self.page.blocks.clone();
        if let Some(Block::Table { header, rows }) = blocks.first_mut().filter(|_| !self.places.is_empty()) {
            header.insert(AFTER_THE_NAME, "Change".into());
            for (row, &(faction, place)) in rows.iter_mut().zip(&self.places) {
                row.insert(AFTER_THE_NAME, self.change(before, faction, place));
            }
            drop_empty_columns(header, rows);
        }
        blocks
    }

    /// "+2, up 1": in score, then in place.
    fn change(&self, before: &Self, faction: FactionId, place: usize) -> String {
        let Some(&(_, earlier)) = before.places.iter().find(|(other, _)| *other == faction) else {
            return "new".into();
        };
        let gain = self.score(faction).saturating_sub(before.score(faction));
        let climb = match place.cmp(&earlier) {
            Ordering::Less => Some(format!("up {}", earlier - place)),
            Ordering::Greater => Some(format!("down {}", place - earlier)),
            Ordering::Equal => None,
        };
        (gain != 0).then(|| format!("{gain:+}")).into_iter().chain(climb).join(", ")
    }

    /// What each faction holds and where its pieces stand: the map, for formats that have no pictures.
    pub fn holdings(&self) -> Vec<Vec<String>> {
        let names = &self.view.names;
        let panes = &self.view.panes;
        let row = |&(faction, _): &(FactionId, usize)| {
            let section = |section: &SectionView| match &section.here {
                here if here.is_empty() || *here == names.faction(faction).tag => section.id.name(names),
                here => format!("{} ({here})", section.id.name(names)),
            };
            let piece = |piece: &PieceView| {
                let at = piece.at.map(|at| format!("in {}", at.name(names)));
                let status = (!piece.status.is_empty()).then(|| format!("({})", piece.status));
                [piece.id.name(names)].into_iter().chain(at).chain(status).join(" ")
            };
            let held = panes.sections.iter().filter(|section| section.owner == Some(faction)).map(section).join(", ");
            let contested = panes
                .sections
                .iter()
                .filter(|section| section.owner.is_none() && section.marks.pins.contains(&faction));
            let contested = contested.map(|section| section.id.name(names)).join(", ");
            let pieces = panes.factions.get(faction.index())?.pieces.iter().map(piece).join(", ");
            let lists = [("", pieces), ("Holds ", held), ("Contests ", contested)]
                .into_iter()
                .filter(|(_, list)| !list.is_empty());
            let words = lists.map(|(verb, list)| format!("{verb}{list}")).join(". ");
            (!words.is_empty()).then(|| vec![faction.name(names), words + "."])
        };
        self.places.iter().filter_map(row).collect()
    }
}

fn drop_empty_columns(header: &mut Vec<String>, rows: &mut [Vec<String>]) {
    for column in (0..header.len()).rev() {
        if rows.iter().all(|row| row.get(column).is_some_and(String::is_empty)) {
            header.remove(column);
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
}
