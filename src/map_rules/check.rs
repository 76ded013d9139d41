//! Checks a map file, and reports on it.

use super::{MapKit, ReadMap};
use crate::{
    document::Table,
    engine::Page,
    map::{Fairness, Feature, Map, Places, SectionId, Site, Start, Survey, Terrain},
    names::MOST_FACTIONS,
    text::{capitalised, count},
};
use itertools::Itertools;

/// What is asked about a map, beyond whether it is sound.
#[derive(Default)]
pub struct Inquiry {
    /// Starts to measure, as they were typed.
    pub starts: Vec<String>,
    /// A setup file has them already, and the rule set has passed it.
    pub accepted: bool,
    pub factions: Option<usize>,
}

/// Notes the map's faults in its file. Without a rule set, a section may have any of `any_features`.
pub fn check(table: &Table, maps: Option<&MapKit>, any_features: &[Feature], inquiry: &Inquiry) -> Option<Page> {
    let ReadMap { map, places, warnings, surveyor } = match maps {
        Some(maps) => (maps.read)(table)?,
        None => read_plainly(table, any_features)?,
    };
    let factions = inquiry.factions.unwrap_or(inquiry.starts.len().max(2));
    let checker = Checker { table, maps, survey: surveyor(&map, factions) };
    checker.islands(&places);
    map.one_sided(&places.borders).into_iter().for_each(|(node, warning)| node.warn(warning));
    if let Some(node) = table.get("name") {
        warnings.iter().for_each(|warning| node.warn(warning));
    }
    for (node, error) in places.starts.iter().filter_map(|(at, node)| Some((node, checker.bar(*at)?))) {
        node.error(error);
    }
    for (factions, _) in map.starts.iter().filter(|(_, listed)| !listed.iter().all_unique()) {
        table.error(format!("the `starts` for {factions} factions name a section twice"));
    }
    if let Some(error) =
        maps.filter(|_| !inquiry.accepted).and_then(|maps| maps.lack_of_room(&checker.survey, factions))
    {
        table.error(error);
    }
    let starts = checker.given_starts(inquiry);

    let mut page = checker.summary();
    match (&starts[..], inquiry.factions) {
        ([_, _, ..], _) => checker.measure(&mut page, "Given", &checker.survey.fairness(&starts)),
        ([only], _) => page.text(format!("{} is legal. Fairness takes two or more.", map.title(*only))),
        ([], None) => checker.listed_starts(&mut page),
        ([], Some(factions)) => {
            checker.survey.fair_starts(factions, 1).iter().for_each(|set| checker.measure(&mut page, "Suggested", set))
        }
    }
    Some(page)
}

fn read_plainly<'d>(table: &Table<'d>, features: &[Feature]) -> Option<ReadMap<'d>> {
    let (map, places) = Map::read_with_places(table, &mut |_, keys| drop(Feature::read_all(features, keys)))?;
    Some(ReadMap {
        map,
        places,
        warnings: Vec::new(),
        surveyor: Box::new(|map, _| Survey::new(map, |_| Site::default())),
    })
}

struct Checker<'a, 'd> {
    table: &'a Table<'d>,
    maps: Option<&'a MapKit>,
    survey: Survey<'a>,
}

impl Checker<'_, '_> {
    fn start(&self) -> &'static str {
        self.maps.map_or("HQ", |maps| maps.start.name)
    }

    fn bar(&self, at: SectionId) -> Option<String> {
        let (bar, rule) = (self.survey.sites[at].bar?, self.maps?.start.rule);
        Some(format!("{} is {bar}, so it is no legal {} ({rule})", self.survey.map.title(at), self.start()))
    }

    /// A port on the mainland leads to every island, but only one on the island leads back.
    fn islands(&self, places: &Places) {
        let (map, lands) = (self.survey.map, self.survey.map.lands());
        let has_port = |land: &Vec<SectionId>| land.iter().any(|&at| self.survey.sites[at].port);
        let reachable = lands.first().is_some_and(has_port);
        for island in lands.iter().skip(1) {
            match island.iter().find_map(|at| places.ids[at.index()]) {
                Some(node) if self.maps.is_some_and(|maps| maps.takes_any_map) => node.warn(map.island_fault(island)),
                Some(node) if !reachable => node.error(map.island_fault(island)),
                Some(node) if !has_port(island) => node.warn(map.island_fault(island) + ", and no port leads back"),
                _ => {}
            }
        }
    }

    fn given_starts(&self, inquiry: &Inquiry) -> Vec<SectionId> {
        let (map, mut starts) = (self.survey.map, Vec::new());
        for typed in &inquiry.starts {
            let judged = map.find(typed).and_then(|at| match self.bar(at) {
                _ if starts.contains(&at) => {
                    Err(format!("{} is given twice; each faction needs its own", map.title(at)))
                }
                _ if starts.len() == MOST_FACTIONS => Err(format!("a campaign has at most {MOST_FACTIONS} factions")),
                Some(error) if !inquiry.accepted => Err(error),
                _ => Ok(at),
            });
            judged.map_or_else(|error| self.table.error(error), |at| starts.push(at));
        }
        starts
    }

    fn summary(&self) -> Page {
        let map = self.survey.map;
        let sides = || map.ids().flat_map(|at| &map[at].borders);
        let (rivers, bridges) =
            (sides().filter(|side| side.river).count() / 2, sides().filter(|side| side.bridge).count());
        let terrain = Terrain::ALL.map(|terrain| (map.ids().filter(|&at| map[at].terrain == terrain).count(), terrain));
        let terrain = terrain.iter().filter(|(sections, _)| *sections > 0);
        let mut page = Page::new(format!("{}: no faults", map.name));
        let mut facts = vec![
            ("Rules", self.maps.map_or("none named; --rules adds a rule set's checks", |maps| maps.rules.name).into()),
            ("Sections", map.ids().len().to_string()),
            ("Terrain", terrain.map(|(sections, terrain)| format!("{sections} {}", terrain.id())).join(", ")),
            ("Borders", format!("{}, {rivers} with a river; {}", sides().count() / 2, count(bridges, "bridge"))),
        ];
        let label = format!("Legal {}s", self.start());
        facts.extend(self.maps.map(|maps| {
            let (legal, room) = (self.survey.legal_starts().count(), maps.room(&self.survey));
            (label.as_str(), format!("{legal}, for up to {room} factions"))
        }));
        page.facts(facts);
        page
    }

    fn measure(&self, page: &mut Page, which: &str, fairness: &Fairness) {
        let (map, sites) = (self.survey.map, &self.survey.sites);
        let steps = |steps: Option<u32>| steps.map_or("-".into(), |steps| steps.to_string());
        let row = |Start { at, share, rival, prize }: &Start| {
            let (ways, note) = (map[*at].borders.len().to_string(), sites[*at].drawback.unwrap_or_default().into());
            vec![map.title(*at), format!("{share:.1}"), steps(*rival), steps(*prize), ways, note]
        };
        page.heading(format!("{which} {}s", self.start()));
        let header = [&capitalised(self.start()), "Share", "To rival", "To special", "Borders", ""];
        page.table(&header, fairness.starts.iter().map(row));
        page.text(format!("{}.", capitalised(&fairness.verdict())));
        page.text("A share is the worth of the sections that are fewest steps away, with ties split.");
    }

    fn listed_starts(&self, page: &mut Page) {
        let map = self.survey.map;
        let row = |&factions: &usize| {
            let fairness = self.survey.listed(factions)?;
            let ids = fairness.starts.iter().map(|start| &map[start.at].id).join(" ");
            Some(vec![factions.to_string(), ids, fairness.verdict()])
        };
        if !map.starts.is_empty() {
            page.heading("The map's starts");
            page.table(&["For", "Sections", "Verdict"], map.starts.keys().filter_map(row));
        }
    }
}
