//! The keys of the map and setup files that both tile campaigns have, and their guided set-up.

use super::{
    Board, Step, TileGame, Variant,
    effects::{Effect, Gift, Holder, Until},
    empires::{ARMIES, Army, Empires, Options, Realm, Special, Tile},
    expeditions::put_out,
    relations::Relation,
    results::MOST_POINTS,
    roster::{Fate, Hero, Unit, title},
    tables::{self, MOST_AMOUNT},
    view,
    vocabulary::Query,
};
use crate::{
    document::{Node, Table},
    engine::{Ask, Choice, Draft, FactionId, Form, Halt, Label, MOST_TURNS, Opening, Setup, Terms, Wait, say},
    map::{PerSection, SectionId},
    rules::armies::{Match, identify, near_miss_warning},
};
use std::{collections::BTreeMap, num::NonZeroU32};

const USUAL: Options = Options { points: 2000, seasons: 4, turns_per_season: NonZeroU32::new(3).unwrap() };
const MOST_SEASONS: u32 = 40;
const MOST_TURNS_A_SEASON: u32 = MOST_TURNS / MOST_SEASONS;

pub fn read_tile<V: Variant>(section: &Table) -> Tile {
    section.require("hex", "its coordinates, as in hex = [1, -2]");
    let mut tile = Tile {
        building: section.get("building").and_then(|node| node.one_of(V::BUILDINGS, Terms::id)),
        ..Tile::default()
    };
    if V::HAS_SPECIAL_TILES {
        tile.special = section.get("special").and_then(|node| node.one_of(Special::ALL, Special::id));
        tile.defence_lines = section.flag("defence_lines").unwrap_or(false);
    }
    if tile.special.is_some() && tile.building.is_some() {
        section.error("nothing can be built on a special tile (P2)");
    }
    tile
}

pub fn read<V: Variant>(setup: &Setup, tiles: PerSection<Tile>) -> Option<Opening<TileGame<V>>> {
    let number = |key, most| setup.option(key).and_then(|node| node.number(1..=most));
    let options = Options {
        points: number("points", MOST_POINTS).unwrap_or(USUAL.points),
        seasons: number("seasons", MOST_SEASONS).unwrap_or(USUAL.seasons),
        turns_per_season: number("turns_per_season", MOST_TURNS_A_SEASON)
            .and_then(NonZeroU32::new)
            .unwrap_or(USUAL.turns_per_season),
    };
    if let Some(node) = setup.file.get("turn").filter(|_| setup.turn > Some(options.last_turn())) {
        node.error(format!("the campaign has only {} turns", options.last_turn()));
    }
    let mut empires = Empires {
        options,
        last_battle: 0,
        last_effect: 0,
        clashed: Vec::new(),
        declined: Vec::new(),
        realms: setup.factions().map(|(faction, _)| (faction, Realm::default())).collect(),
        tiles,
        armies: BTreeMap::new(),
        battles: BTreeMap::new(),
    };
    for (faction, table) in setup.factions() {
        read_land::<V>(setup, faction, table, &mut empires);
        read_roster::<V>(setup, faction, table, &mut empires);
    }
    for (at, node) in setup.file.get("buildings").map(|node| node.entries()).unwrap_or_default() {
        match setup.names.map.find(at).map(|at| (at, node.one_of(V::BUILDINGS, Terms::id))) {
            Ok((at, _)) if empires.tiles[at].special.is_some() => {
                node.error("nothing can be built on a special tile (P2)")
            }
            Ok((at, building)) => empires.tiles[at].building = building,
            Err(fault) => node.error(fault),
        }
    }
    read_relations(setup, "alliances", Relation::Ally, &mut empires);
    let named = setup.file.get("tables").and_then(|node| node.open());
    let (tables, own) = (tables::read_all::<V>(setup, named.as_ref()), V::set_up(setup, named.as_ref(), &mut empires));
    named.inspect(|named| named.close(setup.file));
    let (tables, (data, own)) = (tables?, own?);
    Some(Opening {
        board: Board { tables, data },
        state: TileGame { empires, own, agenda: Vec::new() },
        turn: setup.turn.unwrap_or(0),
        last_turn: Some(options.last_turn()),
        phase: if setup.turn.is_some() { V::FIRST } else { V::SET_UP },
    })
}

pub fn read_relations(setup: &Setup, key: &'static str, relation: Relation, empires: &mut Empires) {
    for pair in setup.file.items(key).into_iter().filter_map(|node| setup.pair(node)) {
        empires.relate::<()>(pair, relation);
    }
}

/// Reads each faction's `army`, under its usual name if it is one of `known`.
pub fn read_races(setup: &Setup, known: &[(&str, &str)], empires: &mut Empires) {
    for (faction, node) in setup.factions().filter_map(|(faction, table)| Some((faction, table.get("army")?))) {
        empires.realm_mut(faction).race = node.name().map(|name| match identify(&name, known.iter().copied()) {
            Match::Is(race) => race.into(),
            Match::Near(race) => {
                node.warn(near_miss_warning(&name, race));
                name
            }
            Match::Other => name,
        });
    }
}

fn read_land<V: Variant>(setup: &Setup, faction: FactionId, table: &Table, empires: &mut Empires) {
    let capital = if setup.turn.is_some() {
        table.require("capital", "capital = 5, since `turn` takes a campaign over")
    } else {
        table.get("capital")
    };
    let placed = |node| Some((node, setup.section(node)?));
    let capital = capital.and_then(placed);
    empires.realm_mut(faction).capital = capital.map(|(_, at)| at);
    for (node, at) in table.items("tiles").into_iter().filter_map(placed).chain(capital) {
        match empires.tiles[at].owner.replace(faction) {
            Some(other) if other != faction => {
                node.error(say!(setup.names, "{} has {} already; a tile has one owner (T1)", other, at))
            }
            _ if setup.turn.is_none() && empires.tiles[at].special.is_some() => {
                node.error("nobody starts with a special tile (P1)")
            }
            _ => {}
        }
    }
    empires.armies.extend((1..=ARMIES).map(|number| (faction.piece(number), Army::default())));
    for (number, node) in (1..).zip(table.items("armies")) {
        let army = match node.is_table() {
            _ if setup.turn.is_none() => {
                node.refuse("armies are placed as the season begins; to take a campaign over, give `turn` too")
            }
            _ if number > V::MOST_ARMIES => node.refuse("this is one army too many"),
            true => node.table(|keys| {
                Some(Army {
                    built: keys.flag("built").unwrap_or(false),
                    at: keys.get("at").and_then(|at| setup.section(at)),
                    ..Army::default()
                })
            }),
            false => setup.section(node).map(|at: SectionId| Army { at: Some(at), ..Army::default() }),
        };
        empires.armies.extend(army.map(|army| (faction.piece(number), army)));
    }
}

fn names(table: &Table, key: &'static str) -> Vec<String> {
    table.items(key).iter().filter_map(Node::name).collect()
}

fn read_roster<V: Variant>(setup: &Setup, faction: FactionId, table: &Table, empires: &mut Empires) {
    let mut realm = std::mem::take(empires.realm_mut(faction));
    let mut effects = Vec::new();
    let mut rules = |keys: &Table, holder: Holder| {
        effects.extend(names(keys, "rules").into_iter().map(|rule| (Gift::Rule(rule), holder.clone(), Until::Campaign)))
    };
    let listed = table.items("commanders");
    let mut general_costs = None;
    for (index, army) in (1..=ARMIES).enumerate().filter(|_| !listed.is_empty() || setup.turn.is_some()) {
        let plain = |name| Hero { name, army, wargear: Vec::new(), fate: None };
        let detailed = |keys: &Table| {
            rules(keys, Holder::Hero(index));
            let cost = keys.number("points", 1..=MOST_POINTS);
            if index > 0
                && V::LIEUTENANTS_COST_LESS
                && cost.is_some()
                && general_costs.is_some()
                && cost >= general_costs
            {
                keys.error(format!("a {} must cost less than the {} (P1)", V::RANKS[1], V::RANKS[0]));
            }
            general_costs = if index == 0 { cost } else { general_costs };
            let fate = keys
                .get("held_by")
                .and_then(|node| setup.faction(node))
                .map(Fate::HeldBy)
                .or(keys.flag("dead").and_then(|dead| dead.then_some(Fate::Dead)));
            Some(Hero {
                wargear: names(keys, "wargear"),
                fate,
                ..plain(keys.require("name", "name = \"Aldric\"")?.name()?)
            })
        };
        let hero = listed
            .get(index)
            .and_then(|node| if node.is_table() { node.table(detailed) } else { node.name().map(plain) });
        realm.heroes.push(hero.unwrap_or_else(|| plain(title::<V>(index))));
    }
    listed.get(usize::from(ARMIES)).inspect(|node| node.error("a player has three commanders"));
    let unit = |node: &Node| {
        node.table(|keys| {
            let (army, name) = (
                keys.number("army", 1..=ARMIES).unwrap_or(1),
                keys.require("name", "name = \"The Old Guard\"").and_then(|node| node.name()),
            );
            rules(keys, Holder::Unit(name.clone().unwrap_or_default()));
            Some(Unit { name: name?, army })
        })
    };
    realm.units = table.items("units").iter().filter_map(unit).collect();
    (realm.relics, realm.spare_names) = (names(table, "relics"), names(table, "spare_names"));
    effects.extend(table.items("effects").iter().filter_map(|node| node.table(read_effect)));
    for (gift, holder, until) in effects {
        empires.last_effect += 1;
        realm.effects.push(Effect {
            id: empires.last_effect,
            gift,
            holder,
            until,
            against: None,
            flaw: false,
            from: "the setup file".into(),
        });
    }
    *empires.realm_mut(faction) = realm;
}

/// `{ points = 50, army = 1 }`, `{ rule = "Hatred", until = "season" }`, `{ misses = 2 }`.
fn read_effect(keys: &Table) -> Option<(Gift, Holder, Until)> {
    let amount = |key| keys.number(key, -MOST_AMOUNT..=MOST_AMOUNT);
    let holder = keys.number("army", 1..=ARMIES).map_or(Holder::Player, Holder::Army);
    let until = keys.get("until").and_then(|node| node.one_of(Until::ALL, Until::id));
    let rule = keys.get("rule").and_then(|node| node.name()).map(Gift::Rule);
    let gifts = [
        amount("points").map(Gift::Points),
        rule,
        amount("save").map(Gift::Save),
        amount("movement").map(Gift::Movement),
    ];
    match (gifts.into_iter().flatten().collect::<Vec<_>>().as_slice(), keys.number("misses", 1..=usize::from(ARMIES))) {
        ([], Some(commander)) => Some((Gift::Miss, Holder::Hero(commander - 1), Until::Battle)),
        ([gift @ (Gift::Save(_) | Gift::Movement(_))], None) => {
            Some((gift.clone(), holder, until.unwrap_or(Until::Turn)))
        }
        ([gift], None) => Some((gift.clone(), holder, until.unwrap_or(Until::Battle))),
        _ => {
            keys.error("an effect has one of `points`, `rule`, `save`, `movement` and `misses`");
            None
        }
    }
}

/// Turn 0: the capital that the setup file gave, or else the player's pick. The default is a fair start of the
/// map, else the tile farthest from other empires. On a full map there is none, and the player is out.
pub fn pick_capital<V: Variant>(
    game: &mut TileGame<V>,
    step: &mut Step<V>,
    faction: FactionId,
) -> Result<Option<SectionId>, Wait> {
    let (empires, world) = (&game.empires, step.world);
    if let given @ Some(_) = empires.realms[&faction].capital {
        return Ok(given);
    }
    let fair = world.map.starts.get(&empires.realms.len()).map_or(&[][..], Vec::as_slice);
    let steps = world.map.distances(world.map.ids().filter(|&at| empires.tiles[at].owner.is_some()));
    let mut tiles: Vec<SectionId> =
        if empires.size(faction) > 0 { empires.tiles_of(faction).collect() } else { empires.free_tiles().collect() };
    tiles.sort_by_key(|at| (!fair.contains(at), std::cmp::Reverse(steps[*at])));
    let hint = |at: &SectionId| {
        format!("{}{}", if fair.contains(at) { "a fair start; " } else { "" }, view::tile_hint(game, world, *at))
    };
    let text = &|| say!(world.names, "Where is the capital of {}?", faction);
    let capital = step.pick(
        Ask { label: Label::new(Query::Capital, faction), rule: V::SET_UP_RULE, text },
        "the capital",
        &tiles,
        &hint,
    )?;
    game.empires.realm_mut(faction).capital = capital;
    match capital {
        Some(at) => game.empires.tiles[at].owner = Some(faction),
        None => put_out(&mut game.empires, step, faction),
    }
    Ok(capital)
}

/// Capitals, realms and rosters are not asked for here: they are played out in turn 0.
pub fn guide<V: Variant>(form: &mut Form, draft: &mut Draft) -> Result<(), Halt> {
    draft.option("points", form.amount("the usual points of a battle", 1..=MOST_POINTS, USUAL.points)?);
    draft.option("seasons", form.amount("the number of seasons", 1..=MOST_SEASONS, USUAL.seasons)?);
    draft.option(
        "turns_per_season",
        form.amount("the turns in a season", 1..=MOST_TURNS_A_SEASON, USUAL.turns_per_season.get())?,
    );
    let races = V::guide(form, draft)?;
    let most = (form.names.map.ids().len() / 4).clamp(2, 16) as u8;
    for _ in 0..form.amount("the number of players", 2..=most, most.min(4))? {
        let name = draft.faction(form)?;
        let hint = |race: &String| {
            races.iter().find(|(known, _)| known == race).map(|(_, rule)| rule.clone()).unwrap_or_default()
        };
        let picked = form.maybe(
            "another army",
            Choice::new(&format!("the army of {name}"), races.iter().map(|(race, _)| race.clone())).hint(&hint),
        )?;
        draft.faction_key("army", picked.map_or_else(|| form.text("the army's name", Some("Mercenaries")), Ok)?);
    }
    Ok(())
}
