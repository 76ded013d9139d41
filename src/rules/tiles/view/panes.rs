//! The rows of the dashboard's four panes.

use super::{
    super::{
        TileGame, Variant, World,
        empires::{Building, Special, Tile},
        war::Battle,
    },
    ground,
};
use crate::{
    engine::{
        BattleId, BattleView, Depicting, FactionView, Look, Marks, Named, Panes, PieceId, PieceView, Rival,
        SectionView, Site, Symbol, Terms, Viewer,
    },
    map::{DIRECTIONS, SectionId},
    text::capitalised,
};
use itertools::Itertools;

impl<V: Variant> Depicting for TileGame<V> {
    const LOOK: Look = V::LOOK;

    fn marks(tile: &Tile) -> Marks {
        let building = tile.building.map(|building| match building {
            Building::Mine => (Symbol::Mine, "Mine"),
            Building::Fortress => (Symbol::Fort, "Fortress"),
            Building::Tower => (Symbol::Tower, "Wizard's Tower"),
            Building::City => (Symbol::Town, "City"),
            Building::PowerStation => (Symbol::Power, "Power station"),
            Building::Bastion => (Symbol::Fort, "Command bastion"),
            Building::Shield => (Symbol::Shield, "Shield generator"),
            Building::Manufactorum => (Symbol::Factory, "Manufactorum"),
        });
        let special = tile.special.map(|special| match special {
            Special::Hive => (Symbol::Spire, "Hive City"),
            Special::Spaceport => (Symbol::Port, "Spaceport"),
        });
        let lines = tile.defence_lines.then_some((Symbol::Trenches, "Defence lines"));
        let sites = [building, special, lines].into_iter().flatten().map(|(symbol, name)| Site { symbol, name });
        Marks { sites: sites.collect(), ..Marks::default() }
    }
}

fn marks<V: Variant>(game: &TileGame<V>, at: SectionId) -> Marks {
    let tile = &game.empires.tiles[at];
    let mut marks = TileGame::<V>::marks(tile);
    marks.seat = tile.owner.filter(|owner| game.empires.realms[owner].capital == Some(at));
    if game.own.fastness() == Some(at) {
        marks.sites.push(Site { symbol: Symbol::FlyingCastle, name: "Flying Fastness" });
    }
    marks
}

pub fn panes<V: Variant>(game: &TileGame<V>, world: World<V>, viewer: Viewer) -> Panes {
    let (empires, map) = (&game.empires, world.map);
    let section = |id| SectionView {
        id,
        ground: (if game.own.fastness() == Some(id) { "^" } else { "" }).to_owned() + &ground(empires, map, id),
        owner: empires.tiles[id].owner,
        pieces: empires.armies_in(id).collect(),
        here: String::new(),
        borders: DIRECTIONS
            .iter()
            .enumerate()
            .filter_map(|(direction, name)| Some((*name, map.towards(id, direction)?)))
            .collect(),
        marks: marks(game, id),
    };
    let piece = |id: PieceId| {
        let army = empires.armies[&id];
        let status = [(army.at.is_none(), "off the map"), (army.driven_back, "driven back")]
            .into_iter()
            .find(|(applies, _)| *applies);
        PieceView { id, at: army.at, status: status.map_or("", |(_, words)| words).into() }
    };
    let factions = empires.realms.iter().map(|(&id, realm)| FactionView {
        id,
        army: realm.race.clone().unwrap_or_default(),
        score: empires.size(id) as i64,
        strength: "tiles".into(),
        allies: realm.allies.iter().copied().collect(),
        out: realm.out,
        pieces: empires.armies_of(id).map(piece).collect(),
    });
    let battles = empires.battles.iter().map(|(&number, fight)| battle(world, number, fight));
    let open = empires.battles.iter().filter(|(_, battle)| battle.report.is_none()).map(|(&number, _)| number);
    Panes {
        period: if world.turn == 0 { "set-up".into() } else { capitalised(empires.options.season(world.turn).id()) },
        sections: map.ids().map(section).collect(),
        factions: factions.collect(),
        orders: V::orders(game, world, viewer),
        battles: battles.chain(V::games(game, world)).collect(),
        to_play: open.chain(V::unplayed(game)).map(BattleId::Numbered).collect(),
        routes: V::routes(game, world, viewer),
        look: V::LOOK,
    }
}

fn battle<V: Variant>(world: World<V>, number: u32, battle: &Battle) -> BattleView {
    let points = battle
        .sheet
        .iter()
        .flat_map(|sheet| &sheet.sides)
        .map(|side| format!(" {}", side.points))
        .chain(std::iter::repeat(String::new()));
    let sides = battle.sides.iter().map(|army| army.name(world.names)).pad_using(2, |_| "garrison".into());
    BattleView {
        id: BattleId::Numbered(number),
        at: Some(battle.at),
        factions: battle.sides.iter().map(|army| army.faction).collect(),
        sides: sides.zip(points).map(|(side, points)| side + &points).join(" v "),
        rivals: (0..battle.sides.len().max(2))
            .map(|side| Rival {
                factions: battle.sides.get(side).map(|army| army.faction).into_iter().collect(),
                points: battle
                    .sheet
                    .as_ref()
                    .and_then(|sheet| sheet.sides.get(side))
                    .map_or(battle.size, |side| side.points),
            })
            .collect(),
        status: battle.report.as_ref().map_or_else(|| "to play".into(), |report| report.words(world.names)),
    }
}
