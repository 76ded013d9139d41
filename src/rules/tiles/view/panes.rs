//! The rows of the dashboard's four panes.

use super::compass;
use crate::{
    engine::Site,
    rules::tiles::{armies::Army, prelude::*, roster::title},
    text::capitalised,
};

impl<V: Variant> MapStyle for TileGame<V> {
    const LOOK: Look = V::LOOK;

    fn marks(tile: &Tile) -> Marks {
        let building =
            tile.building.map(|building| Site { symbol: building_symbol(building), name: building.title().into() });
        let special =
            tile.special.map(|special| Site { symbol: special_symbol(special), name: special.title().into() });
        let lines = tile.defence_lines.then_some(Site { symbol: Symbol::Trenches, name: "Defence Lines".into() });
        Marks { sites: [building, special, lines].into_iter().flatten().collect(), ..Marks::default() }
    }
}

fn building_symbol(building: Building) -> Symbol {
    match building {
        Building::Mine => Symbol::Mine,
        Building::Fortress | Building::Bastion => Symbol::Fort,
        Building::Tower => Symbol::Tower,
        Building::City => Symbol::Town,
        Building::PowerStation => Symbol::Power,
        Building::Shield => Symbol::Shield,
        Building::Manufactorum => Symbol::Factory,
    }
}

fn special_symbol(special: Special) -> Symbol {
    match special {
        Special::Hive => Symbol::Spire,
        Special::Spaceport => Symbol::Port,
    }
}

fn marks<V: Variant>(game: &TileGame<V>, at: SectionId) -> Marks {
    let tile = &game.empires.tiles[at];
    let mut marks = TileGame::<V>::marks(tile);
    marks.seat = tile.owner.filter(|_| game.empires.is_capital(at));
    if game.own.fastness() == Some(at) {
        marks.sites.push(Site { symbol: Symbol::FlyingCastle, name: "Flying Fastness".into() });
    }
    marks
}

pub fn panes<V: Variant>(game: &TileGame<V>, world: World<V>) -> Panes {
    let empires = &game.empires;
    let factions = empires.realms.iter().map(|(&id, realm)| FactionView {
        id,
        army: realm.race.clone().unwrap_or_default(),
        score: game.score(world, id) as i64,
        strength: String::new(),
        allies: realm.allies.iter().copied().collect(),
        out: realm.out,
        pieces: empires.armies_of(id).map(|army| piece::<V>(empires, army)).collect(),
    });
    let battles = empires.battles.iter().map(|(&number, fight)| battle(world, number, fight));
    Panes {
        games_are_set: false,
        period: if world.turn == 0 { "set-up".into() } else { capitalised(empires.options.season(world.turn).id()) },
        sections: world.map.ids().map(|at| section(game, world.map, at)).collect(),
        factions: factions.collect(),
        orders: Vec::new(),
        battles: battles.chain(V::games(game, world)).collect(),
        to_play: empires.open_battles().chain(V::unplayed(game)).map(BattleId::Numbered).collect(),
        routes: V::routes(game, world),
        strength_title: "",
        look: V::LOOK,
    }
}

/// What stands on a tile, else its terrain, after the marks that the legend explains.
fn ground<V: Variant>(game: &TileGame<V>, map: &Map, at: SectionId) -> String {
    let tile = game.empires.tiles[at];
    let feature = tile.special.map(Terms::term).or(tile.building.map(Terms::term));
    let fastness = if game.own.fastness() == Some(at) { "^" } else { "" };
    let star = if game.empires.is_capital(at) { "*" } else { "" };
    format!("{fastness}{star}{}", feature.map_or(map[at].terrain.id(), |term| term.label()))
}

fn section<V: Variant>(game: &TileGame<V>, map: &Map, at: SectionId) -> SectionView {
    let empires = &game.empires;
    SectionView {
        id: at,
        ground: ground(game, map, at),
        owner: empires.tiles[at].owner,
        pieces: empires.armies_in(at).collect(),
        here: String::new(),
        borders: compass(map, at).collect(),
        marks: marks(game, at),
    }
}

fn piece<V: Variant>(empires: &Empires, id: PieceId) -> PieceView {
    let army = empires.armies[&id];
    let status = match army {
        Army { at: None, .. } => "off the map",
        Army { driven_back: true, .. } => "driven back",
        _ => "",
    };
    PieceView {
        id,
        at: army.at,
        status: status.into(),
        commander: empires.commander(id).map(|(_, hero)| hero.name.clone()),
        rank: empires.commander(id).map(|(index, _)| title::<V>(index)),
    }
}

fn battle<V: Variant>(world: World<V>, number: u32, battle: &Battle) -> BattleView {
    let names = battle.side_names(world.names);
    let points = |side: usize| battle.columns().get(side).map(|column| column.points);
    let with_points = |(side, name): (usize, &String)| match points(side) {
        Some(points) => format!("{name} {points}"),
        None => name.clone(),
    };
    let rival = |side: usize| Rival {
        piece: battle.sides.get(side).copied(),
        factions: battle.sides.get(side).map(|army| army.faction).into_iter().collect(),
        points: points(side).unwrap_or(battle.size),
    };
    BattleView {
        id: BattleId::Numbered(number),
        at: Some(battle.at),
        factions: battle.sides.iter().map(|army| army.faction).collect(),
        sides: names.iter().enumerate().map(with_points).join(" v "),
        rivals: (0..names.len()).map(rival).collect(),
        status: battle.status(world.names),
    }
}
