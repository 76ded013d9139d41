//! The colours of the paper, and of each faction on it.

use crate::names::{Colour, FactionId, Names};

pub const PAPER: Colour = Colour::hex(0xf6eeda);
pub const INK: Colour = Colour::hex(0x33281c);
pub const FAINT_INK: Colour = Colour::hex(0x6b5d48);
pub const RULING: Colour = Colour::hex(0xd9ccab);
pub const WHITE: Colour = Colour::hex(0xffffff);

/// Two colours that are nearer than this for some eyes cannot be relied on to differ.
const ALIKE: f64 = 48.0;

/// `share` of the way from one colour to the other.
pub fn mix(Colour(from): Colour, Colour(to): Colour, share: f64) -> Colour {
    Colour([0, 1, 2].map(|part| (f64::from(from[part]) * (1.0 - share) + f64::from(to[part]) * share).round() as u8))
}

/// How a faction is shown.
#[derive(Debug, Clone)]
pub struct FactionStyle {
    pub colour: Colour,
    pub tag: String,
    /// The slant of the lines across its land, if its colour could be taken for an earlier faction's.
    pub hatching: Option<u32>,
}

impl FactionStyle {
    /// For legends, where a thing is nobody's.
    pub fn sample() -> Self {
        Self { colour: Colour::hex(0x9a9484), tag: String::new(), hatching: None }
    }

    /// What can be read on its colour.
    pub fn text_colour(&self) -> Colour {
        let [red, green, blue] = linear(self.colour);
        if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.27 { INK } else { WHITE }
    }
}

pub struct FactionStyles(Vec<FactionStyle>);

impl FactionStyles {
    /// Each faction has the colour it chose, else the one in its name ("Red Hand"), else the first that is free.
    pub fn of(names: &Names) -> Self {
        let mut colours: Vec<Option<Colour>> = names.factions.iter().map(|faction| faction.colour).collect();
        for (index, faction) in names.factions.iter().enumerate() {
            let named = faction.id.split('-').find_map(Colour::named);
            colours[index] = colours[index].or(named.filter(|colour| !colours.contains(&Some(*colour))));
        }
        let mut styles: Vec<FactionStyle> = Vec::new();
        for (index, faction) in names.factions.iter().enumerate() {
            let clashes = |colour: Colour| colours.iter().flatten().filter(|other| alike(colour, **other)).count();
            let uses = |colour: Colour| colours.iter().filter(|other| **other == Some(colour)).count();
            let free = Colour::NAMED.map(|(_, colour)| colour).into_iter().min_by_key(|&it| (uses(it), clashes(it)));
            let colour = colours[index].or(free).unwrap_or(INK);
            colours[index] = Some(colour);
            let hatched = styles.iter().filter(|other| other.hatching.is_some()).count() as u32;
            let hatching = styles.iter().any(|other| alike(colour, other.colour)).then_some((hatched * 3 + 1) % 4 * 45);
            styles.push(FactionStyle { colour, tag: faction.tag.clone(), hatching });
        }
        Self(styles)
    }
}

impl std::ops::Index<FactionId> for FactionStyles {
    type Output = FactionStyle;

    fn index(&self, faction: FactionId) -> &FactionStyle {
        &self.0[faction.index()]
    }
}

fn linear(Colour(parts): Colour) -> [f64; 3] {
    parts.map(|part| (f64::from(part) / 255.0).powf(2.2))
}

/// Whether two colours are near for those who lack red cones or green ones, by Viénot, Brettel and Mollon's model.
fn alike(first: Colour, second: Colour) -> bool {
    const LACKING: [[f64; 2]; 2] = [[0.1124, 0.004], [0.2928, -0.0223]];
    LACKING.iter().any(|[red_share, leak]| {
        let [first, second] = [first, second].map(linear).map(|[red, green, blue]| {
            let seen = [red * red_share + green * (1.0 - red_share), blue + leak * (red - green)];
            seen.map(|part| part.clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0)
        });
        ((first[0] - second[0]) * 1.6).hypot(first[1] - second[1]) < ALIKE
    })
}
