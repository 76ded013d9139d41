//! Battle sheets, details and standings.

use super::{
    hints::{OrderNote, banner_hint, order_notes, section_hint},
    listed_battles,
    panes::status,
};
use crate::{
    house::Rule,
    rules::{
        nordland::{
            Nordland, Phase, World,
            battles::Battle,
            house::rule_book,
            sheet::{Sheet, Side, obstacle_words},
        },
        prelude::*,
    },
    text::{and_list, count},
};
use std::cmp::Reverse;

pub fn page(state: &Nordland, world: World, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => Some(section(state, world, at)),
        Focus::Subject(Subject::Piece(id)) => state.banners.contains_key(&id).then(|| banner(state, world, id)),
        Focus::Subject(Subject::Faction(id)) => Some(faction(state, world, id)),
        Focus::Battle(id) => {
            let listed = listed_battles(state, world).find(|(at, ..)| BattleId::At(*at) == id);
            listed.map(|(at, battle, sheet)| battle_sheet(state, world, at, battle, sheet))
        }
        Focus::Standings => Some(standings(state, world)),
    }
}

fn battle_sheet(state: &Nordland, world: World, at: SectionId, battle: &Battle, sheet: &Sheet) -> Page {
    let names = world.names;
    let mut page = Page::new(format!("Battle in {}, turn {}", world.map.title(at), sheet.turn));
    let columns = sheet.sides.each_ref().map(|side| say!(names, "{} {}", side.banner, side.banner.faction));
    let mut rows = Vec::new();
    let mut row = |label: String, cell: &dyn Fn(&Side) -> Option<String>| {
        let cells = sheet.sides.each_ref().map(cell);
        if cells.iter().any(Option::is_some) {
            rows.push(std::iter::once(label).chain(cells.map(|cell| cell.unwrap_or("-".into()))).collect());
        }
    };
    let role = |side: &Side| if battle.defender == Some(side.banner) { "defender" } else { "attacker" };
    row("Army".into(), &|side| state.army(side.banner).map(|army| army.to_string()));
    row("Role".into(), &|side| Some(role(side).into()));
    row("Base points".into(), &|_| Some(sheet.base.to_string()));
    for cause in
        sheet.sides.iter().flat_map(|side| &side.bonuses).map(|bonus| &bonus.0).unique_by(|cause| cause.words(names))
    {
        row(format!("  {}", cause.words(names)), &|side| {
            side.bonuses.iter().find(|bonus| bonus.0 == *cause).map(|bonus| bonus.words(sheet.base))
        });
    }
    row("  Herdstone raid".into(), &|side| (side.raided > 0).then(|| format!("-{}", side.raided)));
    row("  organizer's ruling".into(), &|side| {
        Some(side.overruled_by(sheet.base)).filter(|&change| change != 0).map(|change| format!("{change:+}"))
    });
    row("POINTS".into(), &|side| Some(side.points.to_string()));
    row("Special, at most".into(), &|side| Some(side.limits().special.to_string()));
    row("Rare, at most".into(), &|side| Some(side.limits().rare.to_string()));
    page.table(&["", &columns[0], &columns[1]], rows);

    let forest = if sheet.forest { "river and building results become forest" } else { "" };
    let banners = sheet.sides.each_ref().map(|side| side.banner.name(names));
    page.facts([
        ("Scenario", sheet.mission.as_deref().unwrap_or(sheet.scenario.term().help).into()),
        ("Rule", sheet.rule.clone().unwrap_or_default()),
        ("Terrain", forest.into()),
        (&banners[0], side_rules(&sheet.sides[0], battle, names)),
        (&banners[1], side_rules(&sheet.sides[1], battle, names)),
        ("Result", status(world, battle)),
    ]);
    page
}

fn side_rules(side: &Side, battle: &Battle, names: &Names) -> String {
    let obstacles = obstacle_words(&side.obstacles, side.own_barricades);
    let rules = [
        (!side.obstacles.is_empty()).then(|| format!("places {obstacles} after all other terrain")),
        (side.rerolls > 0).then(|| format!("has {} re-rolls", side.rerolls)),
        side.stavern_limits()
            .map(|limits| format!("Stavern: may raise Special to {} or Rare to {}", limits.special, limits.rare)),
        side.picks_deployment.then(|| "picks deployment zone and first turn".into()),
        side.hatred.then(|| say!(names, "knights have Hatred of {}", battle.foe_of(side.banner).faction)),
    ];
    rules.into_iter().flatten().chain(side.notes.iter().cloned()).join("; ")
}

fn section(state: &Nordland, world: World, at: SectionId) -> Page {
    let (names, land, standing) = (world.names, state.sections[at], state.occupancy(world.map));
    let mut page = Page::new(world.map.title(at));
    let razed = if land.razed { ", razed" } else { "" };
    let special = world.board.special[at].map(|special| format!("{}{razed}", special.id()));
    let own = state.place(world, at).into_iter().flat_map(|place| place.facts()).filter(|(label, _)| *label != "Worth");
    // An army's rule for a terrain is told with the army.
    let rules = world.house.rules_of_section(at).filter(|rule| !land.razed && rule.when.army.is_empty());
    let rules = rules.map(|rule| (rule.name.as_str(), rule.words(&rule_book().vocabulary, names)));
    let own: Vec<(&str, String)> = own.collect();
    page.facts(
        [
            ("Terrain", format!("{}{razed}", world.map[at].terrain.id())),
            ("Held by", land.owner.map_or_else(|| "nobody".into(), |owner| owner.name(names))),
            ("Worth", state.worth(world, at).to_string()),
            ("HQ of", state.hq_of(at).map(|faction| faction.name(names)).unwrap_or_default()),
            ("Special", special.unwrap_or_default()),
            ("Banners", standing[at].name(names)),
        ]
        .into_iter()
        .chain(own)
        .chain(rules),
    );
    let borders = world.map[at].borders.iter().map(|border| {
        let crossing = match border.river {
            true if state.bridged(world, at, border.to) => "bridge",
            true => "river",
            false => "",
        };
        vec![world.map.title(border.to), crossing.into(), section_hint(state, world, border.to, &standing[border.to])]
    });
    page.table(&["Borders", "Across", "There"], borders);
    page
}

fn army_words(world: World, army: Option<&str>) -> String {
    let Some(army) = army else { return String::new() };
    let words = |rule: &Rule| {
        let words = rule.words_for_army(&rule_book().vocabulary, world.names);
        if rule.when.army.contains(&rule.name) { words } else { format!("{} ({words})", rule.name) }
    };
    match world.house.rules_of_army(army).map(words).join("; ") {
        rules if rules.is_empty() => format!("{army}: no special rule"),
        rules => format!("{army}: {rules}"),
    }
}

fn banner(state: &Nordland, world: World, id: PieceId) -> Page {
    let (names, banner) = (world.names, &state.banners[&id]);
    let number = id.number;
    let mut page = Page::new(say!(names, "{}: banner {number} of {}", id, id.faction));
    let failures = banner.at().filter(|_| banner.failed_recoveries > 0).map(|at| {
        format!(
            "needs {}+ after {}",
            state.recovery(world, id, at).needed,
            count(banner.failed_recoveries.into(), "failure")
        )
    });
    let note = (world.phase == Phase::Orders)
        .then(|| order_notes(state, world, &state.occupancy(world.map), id).iter().map(OrderNote::text).join("; "));
    page.facts([
        ("Army", army_words(world, state.army(id))),
        ("Status", banner_hint(state, world, id)),
        ("Order", banner.order.map(|order| order.words(names)).unwrap_or_default()),
        ("Outlook", note.unwrap_or_default()),
        ("Recovery", failures.unwrap_or_default()),
        ("Last win", banner.won_in.map(|turn| format!("turn {turn}")).unwrap_or_default()),
    ]);
    if let Some(at) = banner.at() {
        page.heading(world.map.title(at));
        page.blocks.extend(section(state, world, at).blocks);
    }
    page
}

fn hq_words(state: &Nordland, world: World, faction: FactionId) -> String {
    let realm = state.realm(faction);
    match realm.hq_lost_for {
        _ if realm.out => "out".into(),
        _ if state.owns_hq(faction) => realm.hq.name(world.names),
        0 => say!(world.names, "{} lost", realm.hq),
        turns => say!(world.names, "{} lost {turns}/", realm.hq) + &state.figures.turns_to_fall.to_string(),
    }
}

fn faction(state: &Nordland, world: World, id: FactionId) -> Page {
    let (names, realm, tally) = (world.names, state.realm(id), state.tallies(world)[id.index()]);
    let mut page = Page::new(id.name(names));
    let owned = state.sections.iter().filter(|(_, land)| land.owner == Some(id));
    page.facts([
        ("Army", army_words(world, realm.army.as_deref())),
        ("HQ", hq_words(state, world, id)),
        ("Score", tally.score.to_string()),
        ("Allowance", format!("{}: {}", tally.allowance, state.allowance_words(world, id))),
        ("Allies", and_list(realm.allies.iter().map(|ally| ally.name(names)))),
        ("Betrayed by", and_list(realm.betrayed_by.iter().map(|traitor| traitor.name(names)))),
        ("Sections", owned.map(|(at, land)| at.name(names) + if land.razed { " (razed)" } else { "" }).join(", ")),
    ]);
    page.table(
        &[],
        state.banners_of(id).map(|(banner, _)| vec![banner.name(names), banner_hint(state, world, banner)]),
    );
    page
}

fn standings(state: &Nordland, world: World) -> Page {
    let (names, tallies) = (world.names, state.tallies(world));
    let rank = |faction: FactionId| (state.realm(faction).out, Reverse(tallies[faction.index()].score));
    Page::standings(names, rank, &["Army", "Score", "Banners", "HQ", "Allies"], |faction| {
        let (realm, tally) = (state.realm(faction), tallies[faction.index()]);
        vec![
            realm.army.as_deref().unwrap_or_default().into(),
            tally.score.to_string(),
            format!("{}/{}", state.banners_of(faction).count(), tally.allowance),
            hq_words(state, world, faction),
            realm.allies.iter().map(|&ally| &names.faction(ally).tag).join(" "),
        ]
    })
}
