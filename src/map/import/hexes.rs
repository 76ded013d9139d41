//! Works out where hexes lie from which of them touch.

use crate::map::{DIRECTIONS, Hex, Map, PerSection, SectionId};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A hex for each section, such that just those that border each other touch. Else a section that fits nowhere.
pub fn place(map: &Map) -> Result<PerSection<Option<Hex>>, SectionId> {
    let (mut placed, mut east) = (PerSection::new(map), 0);
    for land in map.lands() {
        let hexes = upright(lay(map, &land)?);
        // Each island lies to the east of the last, with a gap.
        let (west, far) = hexes.values().map(|hex| hex.0[0]).minmax().into_option().unwrap_or_default();
        hexes.into_iter().for_each(|(at, Hex([q, r]))| placed[at] = Some(Hex([q - west + east, r])));
        east += far - west + 2;
    }
    Ok(placed)
}

/// Always places the section with the most placed neighbours next, so that there is seldom a choice.
fn lay(map: &Map, land: &[SectionId]) -> Result<BTreeMap<SectionId, Hex>, SectionId> {
    let (mut hexes, mut taken) = (BTreeMap::<SectionId, Hex>::new(), BTreeMap::<Hex, SectionId>::new());
    if let Some(&crowded) = land.iter().find(|&&at| map[at].borders.len() > DIRECTIONS.len()) {
        return Err(crowded);
    }
    let mut waiting: BTreeSet<(usize, SectionId)> =
        land.iter().max_by_key(|&&at| map[at].borders.len()).map(|&at| (0, at)).into_iter().collect();
    while let Some((_, at)) = waiting.pop_last() {
        if hexes.contains_key(&at) {
            continue;
        }
        let anchors: BTreeSet<SectionId> = map.neighbours(at).filter(|next| hexes.contains_key(next)).collect();
        let fits = |hex: &Hex| {
            let touching: BTreeSet<SectionId> =
                hex.around().iter().filter_map(|next| taken.get(next).copied()).collect();
            !taken.contains_key(hex) && touching == anchors
        };
        let hex = anchors
            .first()
            .map_or(Some(Hex([0, 0])), |anchor| hexes[anchor].around().into_iter().find(fits))
            .ok_or(at)?;
        hexes.insert(at, hex);
        taken.insert(hex, at);
        for next in map.neighbours(at).filter(|next| !hexes.contains_key(next)) {
            waiting.insert((map.neighbours(next).filter(|other| hexes.contains_key(other)).count(), next));
        }
    }
    Ok(hexes)
}

/// Of the twelve ways to turn and mirror them, the one in which the map's order best reads like a page.
fn upright(hexes: BTreeMap<SectionId, Hex>) -> BTreeMap<SectionId, Hex> {
    let turned = |Hex([q, r]): Hex, turns: usize, mirrored: bool| {
        (0..turns).fold(Hex(if mirrored { [r, q] } else { [q, r] }), |Hex([q, r]), _| Hex([-r, q + r]))
    };
    let ways = (0..DIRECTIONS.len()).cartesian_product([false, true]);
    let in_order = |&(turns, mirrored): &(usize, bool)| {
        let places = hexes.values().map(|&hex| turned(hex, turns, mirrored)).map(|Hex([q, r])| (r, q));
        places.tuple_windows().filter(|(first, second)| first < second).count()
    };
    let (turns, mirrored) = ways.max_by_key(in_order).unwrap_or_default();
    hexes.iter().map(|(&at, &hex)| (at, turned(hex, turns, mirrored))).collect()
}
