//! Who stands in each section.

use crate::rules::prelude::*;

pub struct Occupancy(PerSection<Standing>);

/// Kept off the heap, since most steps count the whole map. `check` refuses a crowd, so three show it.
#[derive(Clone, Copy, Default)]
enum Standing {
    #[default]
    Nobody,
    One([PieceId; 1]),
    Two([PieceId; 2]),
    Crowd([PieceId; 3]),
}

impl Occupancy {
    pub fn empty(map: &Map) -> Self {
        Self(PerSection::new(map))
    }

    pub fn add(&mut self, banner: PieceId, at: SectionId) {
        self.0[at] = match self.0[at] {
            Standing::Nobody => Standing::One([banner]),
            Standing::One([first]) => Standing::Two([first, banner]),
            Standing::Two([first, second]) => Standing::Crowd([first, second, banner]),
            crowd => crowd,
        };
    }

    pub fn remove(&mut self, banner: PieceId, at: SectionId) {
        let before = std::mem::take(&mut self.0[at]);
        before.banners().iter().filter(|&&other| other != banner).for_each(|&other| self.add(other, at));
    }
}

impl Standing {
    fn banners(&self) -> &[PieceId] {
        match self {
            Self::Nobody => &[],
            Self::One(banners) => banners,
            Self::Two(banners) => banners,
            Self::Crowd(banners) => banners,
        }
    }
}

impl std::ops::Index<SectionId> for Occupancy {
    type Output = [PieceId];

    fn index(&self, section: SectionId) -> &[PieceId] {
        self.0[section].banners()
    }
}
