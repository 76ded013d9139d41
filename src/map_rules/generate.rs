//! A made-up map file for a rule set.

use super::{MapKit, ReadMap};
use crate::{
    dice::Random,
    document::{Source, from_json},
    engine::Info,
    map::{
        MOST_SECTIONS,
        generate::{Country, Grid, Sketch},
    },
};

/// Nearly every sketch will do, but a small one can be mostly river bank.
const SKETCHES: usize = 200;
/// The file lists fair starts for up to this many factions, while each has this many sections.
const MOST_LISTED: usize = 8;
const SECTIONS_EACH: usize = 7;

impl MapKit {
    /// What its generated maps are like.
    pub fn country(&self) -> Result<Country, String> {
        let keys = |text| toml::from_str::<serde_json::Map<_, _>>(text).map_err(|error| error.to_string());
        let mut country = keys(include_str!("country.toml"))?;
        country.extend(keys(self.country)?);
        from_json(&country.into(), &[]).map_err(|error| error.to_string())
    }

    /// A connected and named map with room to start on, or why there can be none.
    pub fn generate(&self, sections: usize, seed: u64) -> Result<Source, String> {
        self.generate_on(self.grid, sections, seed)
    }

    /// The same, where the rule set can do with either kind.
    pub fn generate_on(&self, grid: Grid, sections: usize, seed: u64) -> Result<Source, String> {
        let Info { id, name, .. } = *self.rules;
        let country = self.country()?;
        let fewest = country.fewest;
        if !(fewest..=MOST_SECTIONS).contains(&sections) {
            return Err(format!(
                "a generated {name} map has from {fewest} to {MOST_SECTIONS} sections, not {sections}"
            ));
        }
        let flag = if grid == self.grid { "" } else { " --hexes" };
        let heading = format!("# wartable map generate --rules {id} --sections {sections} --seed {seed}{flag}\n\n");
        let file = |sketch: &Sketch| {
            Source::new("the generated map", heading.clone() + &sketch.map.to_file(Some(id), &sketch.keys))
        };
        let most = (sections / SECTIONS_EACH).clamp(2, MOST_LISTED);
        let mut luck = Random::new(seed);
        for _ in 0..SKETCHES {
            let mut sketch = Sketch::new(grid, &country, sections, Random::new(luck.word()));
            sketch.furnish(&country, &(self.features)());
            // The rule set judges the map as it would any other: from its file.
            let starts = file(&sketch).read(|table| {
                let ReadMap { map, warnings, surveyor, .. } = (self.read)(table)?;
                let wanted = (sections / 3).clamp(2, 2 * MOST_LISTED).min(sections / self.start.size);
                let sound = warnings.is_empty() && map.lands().len() == 1 && self.room(&surveyor(&map, 2)) >= wanted;
                let fair =
                    |factions| Some((factions, surveyor(&map, factions).fair_starts(factions, 1).pop()?.sections()));
                Some(sound.then(|| (2..=most).filter_map(fair).collect()))
            });
            if let Some(starts) = starts.map_err(|faults| faults.to_string())?.value {
                sketch.map.starts = starts;
                return Ok(file(&sketch));
            }
        }
        Err(format!("this seed gives no playable map of {sections} sections; try another, or more sections"))
    }
}
