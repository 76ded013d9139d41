//! The guided set-up: options, then each faction's name, army and HQ.

use super::{
    Nordland,
    army::Race,
    setup::{MOST_POINTS, USUAL_POINTS, hq_fault, near_edge, usual_sections_per_banner},
    state::{Overflow, Special},
};
use crate::{game::offered_starts, map_rules::MapRules, rules::prelude::*, text::count};

terms! {
    enum Tuning {
        Usual => Term::new("usual", "elimination on; new banners wait for a free HQ"),
        Choose => Term::new("choose", "set elimination, overflow and sections per banner"),
    }
}

terms! {
    enum Elimination {
        On => Term::new("on", "three turns without its HQ put a faction out"),
        Off => Term::new("off", "nobody is put out"),
    }
}

pub fn ask(form: &mut Form, special: &PerSection<Option<Special>>, draft: &mut Draft) -> Result<(), Halt> {
    let map = &form.names.map;
    let mut free: Vec<SectionId> = map.ids().filter(|&at| hq_fault(map, special, at).is_none()).collect();
    if free.len() < 2 {
        return illegal("N1", "this map has fewer than two legal HQs");
    }
    draft.option("points", form.amount("the points of a battle", 1..=MOST_POINTS, USUAL_POINTS)?);
    draft.option("turns", form.amount("the number of turns", 1..=MOST_TURNS, Nordland::INFO.turns.unwrap_or(1))?);
    let most = free.len().min(MOST_FACTIONS) as u8;
    let factions = usize::from(form.amount("the number of factions", 2..=most, most.min(4))?);
    if form.choose(Choice::<Tuning>::any("the other options"))? == Tuning::Choose {
        let elimination = form.choose(Choice::<Elimination>::any("elimination"))?;
        draft.option("elimination", elimination == Elimination::On);
        draft.option("overflow", form.choose(Choice::<Overflow>::any("what happens when the HQ is full"))?);
        draft.option(
            "sections_per_banner",
            form.amount("the sections per banner", 1..=99, usual_sections_per_banner(factions))?,
        );
    }

    let fair = offered_starts(&Nordland::survey(map, special, factions), factions, 1).pop();
    let fair = fair.map(|set| set.sections()).unwrap_or_default();
    let (near_edge, _) = near_edge(map, factions);
    let mut taken: Vec<SectionId> = Vec::new();
    for _ in 0..factions {
        let name = draft.faction(form)?;
        match form.maybe("another army", Choice::<Race>::any(&format!("the army of {name}")))? {
            Some(race) => draft.faction_key("army", race.id()),
            None => draft.faction_key("army", form.text("the army's name", Some("Orcs & Goblins"))?),
        }
        let steps = map.distances(taken.iter().copied());
        // Fair places first, then the farthest from those taken.
        free.sort_by_key(|at| (!fair.contains(at), near_edge.contains(at), std::cmp::Reverse(steps[*at]), *at));
        let hint = |at: &SectionId| {
            let rival = steps[*at].map(|steps| format!("{} from a rival", count(steps as usize, "step")));
            let verdict = [(fair.contains(at), "a fair start"), (near_edge.contains(at), "legal, but near the edge")];
            let words = verdict.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.to_owned());
            words.chain([map[*at].terrain.id().into()]).chain(rival).collect::<Vec<_>>().join(", ")
        };
        let hq = form.choose(Choice::new(&format!("the HQ of {name}"), free.clone()).hint(&hint))?;
        draft.faction_key("hq", &map[hq].id);
        free.retain(|&at| at != hq);
        taken.push(hq);
    }
    Ok(())
}
