//! P7 and P8: what buildings are worth, by race, and the fortification save.

use super::{Event, Game, Planetary, Shared, missions::won_strike};
use crate::{
    dice::Face,
    document::{Node, Table},
    engine::{Ask, FactionId, Flow, Label, PieceId, Wait, say},
    map::{SectionId, Terrain},
    rules::tiles::{
        Step, World,
        empires::{Building, Special},
        expeditions::Save,
        sheet::Terms as SheetTerms,
        tables::MOST_AMOUNT,
        vocabulary::{Query, Roll, half},
        war::Battle,
    },
};
use serde::{Deserialize, Serialize};

pub const BUNDLED: &str = include_str!("tables/buildings.toml");
const KEYS: [&str; 4] = ["power", "shield", "shield_adjacent", "manufactorum"];
/// One for each of the `KEYS`.
pub const DICE: usize = KEYS.len();

#[derive(Clone, Copy)]
enum Stat {
    Power,
    Shield,
    ShieldAdjacent,
    Manufactorum,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Figure {
    /// 0, 3 or 6.
    die: u8,
    plus: u8,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Race {
    name: String,
    also: Vec<String>,
    figures: [Figure; DICE],
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    /// For a higher, a double and a triple total.
    manufactorum_points: [i32; 3],
    other: [Figure; DICE],
    races: Vec<Race>,
}

pub fn read(file: &Table) -> Option<Figures> {
    let points = file.require("manufactorum_points", "manufactorum_points = [50, 100, 150]").and_then(|node| {
        let points: Vec<i32> = node.items().iter().filter_map(|item| item.number(0..=MOST_AMOUNT)).collect();
        points.try_into().ok().or_else(|| node.refuse("give three numbers: for a higher, a double and a triple total"))
    });
    let other = file
        .require("other", "other = { ... } for races that are not listed")
        .and_then(|node| node.table(read_figures));
    let race = |row: &Table| {
        let (name, also) = (
            row.require("name", "name = \"Orks\"").and_then(|node| node.name()),
            row.items("also").iter().filter_map(Node::name).collect(),
        );
        read_figures(row).zip(name).map(|(figures, name)| Race { name, also, figures })
    };
    let races: Vec<Option<Race>> = file.items("race").iter().map(|node| node.table(race)).collect();
    Some(Figures { manufactorum_points: points?, other: other?, races: races.into_iter().collect::<Option<_>>()? })
}

fn read_figures(row: &Table) -> Option<[Figure; DICE]> {
    let figure = |node: Node| {
        let word = node.word()?.to_uppercase().replace(' ', "");
        let (die, plus) = [("D6", 6), ("D3", 3)]
            .into_iter()
            .find_map(|(name, die)| Some((die, word.strip_prefix(name)?)))
            .unwrap_or((0, &word));
        let plus = if die > 0 && plus.is_empty() {
            Some(0)
        } else {
            plus.parse().ok().filter(|_| die == 0 || plus.starts_with('+'))
        };
        plus.map(|plus| Figure { die, plus })
            .or_else(|| node.refuse("a figure is a number up to 255, or a roll such as \"D3\" or \"D6+5\""))
    };
    let [power, shield, adjacent, manufactorum] =
        KEYS.map(|key| row.require(key, &format!("{key} = 4")).and_then(figure));
    Some([power?, shield?, adjacent?, manufactorum?])
}

impl Figures {
    pub fn spellings(&self) -> Vec<(&str, &str)> {
        self.races
            .iter()
            .flat_map(|race| {
                std::iter::once(&race.name).chain(&race.also).map(|spelling| (race.name.as_str(), spelling.as_str()))
            })
            .collect()
    }

    pub fn summaries(&self) -> Vec<(String, String)> {
        let words = |Figure { die, plus }| match (die, plus) {
            (0, plus) => plus.to_string(),
            (die, 0) => format!("D{die}"),
            (die, plus) => format!("D{die}+{plus}"),
        };
        let summary = |[power, shield, adjacent, manufactorum]: [String; DICE]| {
            format!("power {power}, shield {shield}/{adjacent}, manufactorum {manufactorum}")
        };
        self.races.iter().map(|race| (race.name.clone(), summary(race.figures.map(words)))).collect()
    }

    fn of(&self, game: &Game, faction: FactionId) -> [Figure; DICE] {
        self.races.iter().find(|race| game.empires.is_race(faction, &race.name)).map_or(self.other, |race| race.figures)
    }
}

/// Once a turn, for each race whose figures are dice. Until then a die counts as a 1.
pub fn roll_works(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let figures = &step.world.board.data;
    let rollers =
        game.empires.living().filter(|&faction| figures.of(game, faction).iter().any(|figure| figure.die > 0));
    for (faction, rolled) in
        step.each(rollers, |step, faction| Ok((faction, step.dice(&Label::new(Roll::Works, faction), DICE, 6)?)))?
    {
        game.own.turn.works.insert(faction, rolled.clone());
        step.emit(Shared::Own(Event::Works { faction, rolled }));
    }
    Ok(Flow::Done)
}

fn worth(game: &Game, world: World<Planetary>, faction: FactionId, stat: Stat) -> i32 {
    let Figure { die, plus } = world.board.data.of(game, faction)[stat as usize];
    let face = game.own.turn.works.get(&faction).map_or(1, |faces| faces[stat as usize]);
    i32::from(plus)
        + match die {
            0 => 0,
            3 => half(face),
            _ => face.into(),
        }
}

/// Manufactorums and Power Stations, against the best of the other sides: higher, double or triple.
pub fn add_edge(game: &Game, world: World<Planetary>, battle: &Battle, army: PieceId, terms: &mut SheetTerms) {
    let edge = |building, stat| {
        let total = |side: PieceId| {
            game.empires.buildings_of(side.faction, building).count() as i64
                * i64::from(worth(game, world, side.faction, stat))
        };
        let (ours, theirs) = (total(army), battle.foes_of(army).map(total).max().unwrap_or(0));
        (ours > theirs).then(|| ours.checked_div(theirs).map_or(0, |times| times.min(3) as usize - 1))
    };
    let points =
        edge(Building::Manufactorum, Stat::Manufactorum).map(|edge| world.board.data.manufactorum_points[edge]);
    terms.bonuses.extend(points.map(|points| (army, "Manufactorums".into(), points.into())));
    let rolls = ["first turn", "first turn and deployment", "first turn, deployment and reserves"];
    terms.rules.extend(
        edge(Building::PowerStation, Stat::Power)
            .map(|edge| (army, format!("Power Stations: +1 to rolls for {}", rolls[edge]))),
    );
}

/// Once a turn, after the player's first battle that was played out.
pub fn promote(game: &mut Game, step: &mut Step<Planetary>, battle: u32, army: PieceId) -> Result<(), Wait> {
    let (faction, names) = (army.faction, step.world.names);
    let bastions = game.empires.buildings_of(faction, Building::Bastion).count() as Face;
    let forfeited =
        game.empires.battles.get(&battle).and_then(|battle| battle.report.as_ref()).is_none_or(|report| report.forfeit);
    if bastions == 0 || forfeited || !game.own.turn.promoted.insert(faction) {
        return Ok(());
    }
    let (rolled, needed) = (step.d6(&Label::new(Roll::Bastion, faction))?, Face::saturating_sub(5, bastions).max(1));
    step.emit(Shared::Own(Event::Bastion { army, rolled, needed }));
    if rolled >= needed {
        let spare = game.empires.spare_name::<Planetary>(faction);
        let text = &|| {
            say!(
                names,
                "The Command Bastion rolled {rolled}. Which surviving unit of {} becomes a Veteran unit (or \"none\")? One with a Special Character cannot.",
                army
            )
        };
        let unit = step.ask(Ask { label: Label::new(Query::Veteran, faction), rule: "P7", text }, |form| {
            form.text("its name", Some(&spare))
        })?;
        if !unit.eq_ignore_ascii_case("none") {
            game.empires.enrol(step, army, &unit);
        }
    }
    Ok(())
}

pub fn save(game: &Game, world: World<Planetary>, attacker: PieceId, at: SectionId) -> Option<Save> {
    let (empires, tile) = (&game.empires, game.empires.tiles[at]);
    let owner =
        tile.owner.filter(|_| tile.special.is_none_or(|special| special == Special::Spaceport && world.turn > 1))?;
    let bordering = world.map.neighbours(at).filter(|&next| empires.owns(attacker.faction, next)).count() as i32;
    let shields = || empires.buildings_of(owner, Building::Shield);
    let modifiers = [
        (true, "bordering tiles", -bordering),
        (won_strike(game, attacker), "Planetstrike", -5),
        (tile.defence_lines, "Defence Lines", 1),
        (world.map[at].terrain == Terrain::Mountain || tile.special.is_some(), "mountain or spaceport", 2),
        (
            shields().any(|site| world.map.border(site, at).is_some()),
            "Shield nearby",
            worth(game, world, owner, Stat::ShieldAdjacent),
        ),
        (shields().any(|site| site == at), "Shield", worth(game, world, owner, Stat::Shield)),
    ];
    Some(Save::new(true, modifiers))
}
