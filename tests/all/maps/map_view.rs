//! The map as the dashboard draws it.

use super::read_map;
use crate::support::{frozen_save, in_project, sampled, tries};
use itertools::Itertools;
use ratatui::{Frame, Terminal, backend::TestBackend, buffer::Buffer, layout::Rect, style::Color};
use std::collections::BTreeSet;
use wartable::{
    club::View,
    dice::Random,
    dice::Secret,
    document::Source,
    engine::Viewer,
    map::SectionId,
    rules, save,
    tui::{
        Theme,
        map_view::{Canvas, Heading, MapView, Shown},
    },
};

const COLOUR: Theme = Theme::USUAL;
const PLAIN: Theme = Theme { colour: false, ascii: true, ..Theme::USUAL };
/// The map's pane in a window of 160x48.
const WHOLE: [u16; 2] = [107, 34];
const HEADINGS: [Heading; 4] = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];

fn buffer(area: Rect, draw: impl FnOnce(&mut Frame)) -> Buffer {
    Terminal::new(TestBackend::new(area.width, area.height)).unwrap().draw(draw).unwrap().buffer.clone()
}

pub fn screen(area: Rect, draw: impl FnOnce(&mut Frame)) -> String {
    text(&buffer(area, draw))
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(usize::from(buffer.area.width).max(1));
    rows.map(|cells| cells.iter().map(|cell| cell.symbol()).join("").trim_end().to_owned()).join("\n")
}

fn drawn(atlas: &MapView, view: &View, [width, height]: [u16; 2], theme: Theme, selected: Option<SectionId>) -> Buffer {
    let area = Rect::new(0, 0, width, height);
    buffer(area, |frame| {
        let shown = Shown {
            title: "Map",
            described: true,
            names: &view.names,
            panes: &view.panes,
            selected,
            marked: &[],
            focused: true,
        };
        atlas.draw(&mut Canvas { frame, theme }, area, shown);
        theme.finish(frame.buffer_mut());
    })
}

fn frozen(rules: &str) -> View {
    let source = save::read_source(&frozen_save(rules)).unwrap();
    save::read(&source).unwrap().game().view(Viewer::Organizer)
}

/// A Nordland campaign at its start.
fn started(map: &str, hqs: [&str; 2]) -> View {
    let [red, blue] = hqs;
    let factions = format!("faction = [{{ name = 'Red', hq = '{red}' }}, {{ name = 'Blue', hq = '{blue}' }}]");
    let setup = Source::new("setup", format!("name = 'War'\nrules = 'nordland'\nmap = 'map'\n{factions}"));
    let campaign = rules::create(&setup, &|_, _| Ok(Source::new("map", map)), Secret::from_seed(1)).unwrap().value;
    campaign.game().view(Viewer::Organizer)
}

/// Borders at random and no coordinates: islands, crossings and crowds.
fn tangle(sections: usize, random: &mut Random) -> String {
    let section = |id: usize| {
        let borders = (0..random.below(4)).map(|_| random.below(sections)).collect_vec();
        format!("[[section]]\nid = {id}\nborders = [{}]\n", borders.iter().filter(|&&to| to != id).join(", "))
    };
    format!("name = 'Tangle'\n{}", (0..sections).map(section).join(""))
}

#[test]
fn each_rule_set_is_drawn() {
    for rules in rules::ALL.iter().map(|rules| rules.info.id) {
        let view = frozen(rules);
        let atlas = MapView::new(&view.names.map);
        let selected = view.panes.sections.iter().find(|section| section.owner.is_some()).map(|section| section.id);
        insta::assert_snapshot!(format!("{rules}_whole"), text(&drawn(&atlas, &view, WHOLE, COLOUR, selected)));
        let plain = drawn(&atlas, &view, [80, 19], PLAIN, selected);
        assert!(plain.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        insta::assert_snapshot!(format!("{rules}_ascii"), text(&plain));
    }
}

#[test]
fn a_large_window_shows_every_section_on_its_owners_colour() {
    for rules in rules::ALL.iter().map(|rules| rules.info.id) {
        let view = frozen(rules);
        let (map, atlas) = (&view.names.map, MapView::new(&view.names.map));
        let plain = drawn(&atlas, &view, WHOLE, COLOUR, None);
        let mut lands = BTreeSet::new();
        for section in sampled(&view.panes.sections) {
            let selected = drawn(&atlas, &view, WHOLE, COLOUR, Some(section.id));
            let bracket = selected.content.iter().position(|cell| cell.symbol() == "[").unwrap();
            let id = &map[section.id].id;
            assert_eq!(
                &plain.content[bracket + 1..][..id.len()].iter().map(|cell| cell.symbol()).join(""),
                id,
                "{rules}"
            );
            lands.insert((section.owner, plain.content[bracket + 1].bg.to_string()));
        }
        assert!(lands.iter().map(|(owner, _)| owner).all_unique(), "{rules}: {lands:?}");
        assert!(lands.iter().map(|(_, colour)| colour).all_unique(), "{rules}: {lands:?}");
    }
}

#[test]
fn the_arrow_keys_reach_every_section() {
    let mut random = Random::new(3);
    let tangles = [1, 2, 9, 40].map(|sections| tangle(sections, &mut random));
    let grid = std::fs::read_to_string(in_project("tests/cases/proving-ground.toml")).unwrap();
    let maps = rules::bundled_maps().map(|(_, text)| text).chain(tangles.iter().chain([&grid]).map(String::as_str));
    for map in maps.map(read_map) {
        let atlas = MapView::new(&map);
        let moves = map.ids().map(|at| HEADINGS.map(|heading| atlas.towards(at, heading))).collect_vec();
        for start in map.ids() {
            let (mut reached, mut open) = (BTreeSet::from([start]), vec![start]);
            while let Some(at) = open.pop() {
                open.extend(moves[at.index()].iter().flatten().filter(|&&next| reached.insert(next)));
            }
            assert_eq!(reached.len(), map.ids().len(), "from {} on {}", map.title(start), map.name);
        }
    }
}

#[test]
fn the_selection_stays_in_view_and_most_keys_change_few_cells() {
    for rules in rules::ALL.iter().map(|rules| rules.info.id) {
        let (view, mut random) = (frozen(rules), Random::new(1));
        let (map, atlas) = (&view.names.map, MapView::new(&view.names.map));
        let mut at = map.ids().next().unwrap();
        let (mut before, mut jumps) = (drawn(&atlas, &view, [80, 19], COLOUR, Some(at)), 0);
        for _ in 0..tries(100) {
            at = atlas.towards(at, HEADINGS[random.below(4)]).unwrap_or(at);
            let after = drawn(&atlas, &view, [80, 19], COLOUR, Some(at));
            assert!(text(&after).contains(&format!("[{}]", map[at].id)), "{}", text(&after));
            jumps += usize::from(before.diff(&after).len() > 100);
            before = after;
        }
        assert!(jumps <= tries(20), "{rules}: {jumps} of {} keys scrolled", tries(100));
    }
}

/// The pairs of sections that only a border or a river parts, found by following the land from each id.
fn touching(atlas: &MapView, view: &View) -> BTreeSet<[usize; 2]> {
    const LINES: [Color; 3] = [Color::Reset, Color::Indexed(39), Color::Indexed(214)];
    const BARRIER: Color = Color::Indexed(97);
    let picture = drawn(atlas, view, WHOLE, COLOUR, None);
    let colour = |[x, y]: [u16; 2]| {
        let cell = &picture[(x, y / 2)];
        if cell.symbol() == ["▀", "▄"][usize::from(y % 2)] { cell.fg } else { cell.bg }
    };
    let mut region = std::collections::BTreeMap::new();
    for at in view.names.map.ids() {
        let selected = drawn(atlas, view, WHOLE, COLOUR, Some(at));
        let (x, y) = selected.pos_of(selected.content.iter().position(|cell| cell.symbol() == "[").unwrap());
        let mut open = vec![[x + 1, 2 * y]];
        while let Some([x, y]) = open.pop() {
            let is_land = !LINES.contains(&colour([x, y])) && colour([x, y]) != BARRIER;
            if is_land && region.insert([x, y], at.index()).is_none() {
                open.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
            }
        }
    }
    let mut pairs = BTreeSet::new();
    for (&[x, y], &here) in &region {
        for (line, beyond) in [([x + 1, y], [x + 2, y]), ([x, y + 1], [x, y + 2])] {
            let there = region.get(&beyond).filter(|&&there| there != here && LINES.contains(&colour(line)));
            pairs.extend(there.map(|&there| [here.min(there), here.max(there)]));
        }
    }
    pairs
}

#[test]
fn drawn_regions_touch_only_where_the_map_has_a_border() {
    let nordland = rules::ALL[0];
    let generated = sampled(0..6).map(|seed| nordland.maps.generate(20 + 5 * seed as usize, seed).unwrap().text);
    for file in generated.chain([nordland.info.maps[0].1.into()]) {
        let map = read_map(&file);
        let view = started(&file, [0, 1].map(|faction| map[map.starts[&2][faction]].id.as_str()));
        let atlas = MapView::new(&map);
        let picture = text(&drawn(&atlas, &view, WHOLE, COLOUR, None));
        let borders = map.ids().flat_map(|at| map.neighbours(at).map(move |to| [at.index(), to.index()]));
        let borders: BTreeSet<[usize; 2]> = borders.filter(|[from, to]| from < to).collect();
        let seen = touching(&atlas, &view);
        assert_eq!(seen.difference(&borders).collect_vec(), Vec::<&[usize; 2]>::new(), "\n{picture}");
        assert!(seen.len() * 10 >= borders.len() * 9, "{} of {}\n{picture}", seen.len(), borders.len());
    }
}

#[test]
fn any_map_is_drawn_at_any_size() {
    let mut random = Random::new(8);
    let far = "name = 'Far'\nsection = [{ id = 0, name = '東の森', hex = [-10000, -10000] }, { id = 1, hex = [10000, 10000] }]";
    let heap =
        "name = 'Heap'\nsection = [{ id = 0, at = [1e300, 0] }, { id = 1, at = [0, 0] }, { id = 'sixteen-letters0' }]";
    for file in
        [tangle(2, &mut random), tangle(30, &mut random), tangle(tries(200), &mut random), far.into(), heap.into()]
    {
        let view = started(&file, ["0", "1"]);
        let (map, atlas) = (&view.names.map, MapView::new(&view.names.map));
        for size in sampled([0, 1, 2, 3, 5, 14, 40, 200].into_iter().cartesian_product([0, 1, 2, 3, 4, 14, 60])) {
            let at = random.pick(&map.ids().collect_vec()).unwrap();
            let picture = text(&drawn(&atlas, &view, size.into(), PLAIN, Some(at)));
            let id: String = map[at].id.chars().take(6).collect();
            assert!(size.0 < 40 || size.1 < 14 || picture.contains(&format!("[{id}")), "{picture}");
        }
    }
}
