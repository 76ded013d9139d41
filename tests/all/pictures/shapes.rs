//! Layouts and regions, on bundled maps and on random ones.

use crate::support::tries;
use diplomacy::{ShortName, geo::RegionKey};
use itertools::Itertools;
use kurbo::Point;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use spade::{DelaunayTriangulation, Point2, Triangulation};
use wartable::{
    document::Source,
    engine::{BareMap, Scenery},
    map::{
        Map,
        geometry::{bounds, distance_to, point},
        layout,
    },
    picture::{self, regions::Regions},
    rules,
};

/// In pixels: the least water between regions that do not border, and the shortest side that two may share.
const LEAST_GAP: f64 = 3.0;
const LEAST_SIDE: f64 = 6.0;

fn read(text: &str) -> BareMap {
    let source = Source::new("map.toml", text);
    rules::ALL.iter().find_map(|rules| source.read(rules.bare_map).ok()).expect(text).value
}

fn without_coordinates(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with("at ")).join("\n")
}

fn map_file(points: &[[f64; 2]], borders: &[[usize; 2]]) -> String {
    let onward = borders.iter().map(|&[from, to]| (from, to)).into_group_map();
    let section = |(id, [x, y]): (usize, &[f64; 2])| {
        format!("[[section]]\nid = {id}\nborders = {:?}\nat = [{x:?}, {y:?}]", onward.get(&id).unwrap_or(&Vec::new()))
    };
    format!("name = 'Test'\n{}", points.iter().enumerate().map(section).join("\n"))
}

/// A map that can be drawn flat, with about `kept` of its possible borders, and `stray` more between any two.
fn random_map(seed: u64, kept: f64, stray: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (count, mut points) = (random.random_range(2..40), Vec::<[f64; 2]>::new());
    let side = f64::sqrt(count as f64) * 1.1;
    while points.len() < count {
        let at = [random.random_range(0.0..side), random.random_range(0.0..side)];
        points.extend(points.iter().all(|&other| point(other).distance(point(at)) > 0.6).then_some(at));
    }
    let mut mesh = DelaunayTriangulation::<Point2<f64>>::new();
    for &at in &points {
        mesh.insert(at.into()).unwrap();
    }
    let near = mesh.undirected_edges().filter(|edge| edge.length_2() < 3.5 && random.random_bool(kept));
    let mut borders = near.map(|edge| edge.vertices().map(|end| end.index())).collect_vec();
    borders.extend((0..stray).map(|_| [0; 2].map(|_| random.random_range(0..count))).filter(|[from, to]| from != to));
    map_file(&points, &borders)
}

pub fn contains(outline: &[Point], at: Point) -> bool {
    let crossed = |(from, to): &(&Point, &Point)| {
        (from.y > at.y) != (to.y > at.y) && at.x < from.x + (to.x - from.x) * (at.y - from.y) / (to.y - from.y)
    };
    outline.iter().circular_tuple_windows().filter(crossed).count() % 2 == 1
}

fn distance(outline: &[Point], at: Point) -> f64 {
    outline.iter().circular_tuple_windows().map(|(&from, &to)| distance_to([from, to], at)).fold(f64::MAX, f64::min)
}

/// Measures the outlines as they are drawn. Returns the number of links.
fn assert_true_to(map: &Map, scenery: Scenery, case: &str) -> usize {
    let regions = Regions::of(map, scenery);
    let outlines = regions.each.iter().map(|(_, region)| region.outline().collect_vec()).collect_vec();
    for [first, second] in map.ids().array_combinations() {
        let pair = format!("{case}: {} and {}", map[first].id, map[second].id);
        let [one, other] = [first, second].map(|at| &outlines[at.index()]);
        let [one_box, other_box] =
            [first, second].map(|at| regions.each[at].interior.bounds.inflate(LEAST_GAP, LEAST_GAP));
        let near = one.iter().filter(|at| other_box.contains(**at)).map(|&at| (other, at));
        let near = near.chain(other.iter().filter(|at| one_box.contains(**at)).map(|&at| (one, at)));
        let mut touching = Vec::new();
        let mut gap = f64::MAX;
        for (outline, at) in near {
            let distance = distance(outline, at);
            assert!(distance < 0.5 || !contains(outline, at), "{pair} overlap");
            touching.extend((distance < 0.5).then_some(at));
            gap = gap.min(distance);
        }
        let linked = regions.links.contains(&[first, second]);
        let shared = bounds(touching).size().to_vec2().length();
        match map.border(first, second) {
            Some(_) => assert!(linked || shared > LEAST_SIDE, "{pair} share no side and no link"),
            None => assert!(!linked && gap > LEAST_GAP, "{pair} do not border, and are {gap:.1} apart"),
        }
    }
    regions.links.len()
}

/// The number of links when a map is drawn from these borders alone.
fn links_of(borders: &[[usize; 2]], case: &str) -> usize {
    let sections = vec![[0.0; 2]; borders.iter().flatten().max().unwrap() + 1];
    assert_true_to(&read(&without_coordinates(&map_file(&sections, borders))).map, Scenery::Country, case)
}

#[test]
fn every_border_of_a_bundled_map_is_a_shared_side_with_or_without_its_coordinates() {
    for (name, text) in rules::bundled_maps() {
        for text in [text.to_owned(), without_coordinates(text)] {
            let BareMap { map, look, .. } = read(&text);
            assert_eq!(assert_true_to(&map, look.scenery, name), 0, "{name}");
        }
    }
}

#[test]
fn generated_maps_are_drawn_truly() {
    let club = crate::support::Club::new();
    for (rules, seed) in itertools::iproduct!(rules::ALL, 1..=tries(2)) {
        let line = format!("map generate --rules {} --sections 40 --seed {seed}", rules.info.id);
        let bare = Source::new("map.toml", club.ok(&line)).read(rules.bare_map).unwrap().value;
        assert_true_to(&bare.map, bare.look.scenery, &line);
    }
}

#[test]
fn regions_touch_only_where_the_map_has_a_border_and_every_border_is_a_side_or_a_link() {
    for seed in 0..tries(90) as u64 {
        let text = random_map(seed, [1.0, 0.85, 0.5][seed as usize % 3], [0, 0, 2, 12][seed as usize % 4]);
        let scenery = if seed % 5 == 0 { Scenery::City } else { Scenery::Country };
        assert_true_to(&read(&text).map, scenery, &format!("seed {seed}"));
        assert_true_to(&read(&without_coordinates(&text)).map, scenery, &format!("seed {seed}, laid out"));
    }
}

#[test]
fn a_random_flat_map_is_laid_out_with_no_link() {
    for seed in 0..tries(40) as u64 {
        let map = read(&without_coordinates(&random_map(seed, [0.9, 0.6][seed as usize % 2], 0))).map;
        assert_eq!(assert_true_to(&map, Scenery::Country, &format!("seed {seed}")), 0, "seed {seed}");
    }
}

#[test]
fn a_generated_map_is_laid_out_with_no_link_but_for_a_tunnel() {
    for (rules, seed) in rules::ALL.iter().zip(1..) {
        let made = read(&rules.maps.generate(30, seed).unwrap().text).map;
        let borders = made.ids().flat_map(|from| made.neighbours(from).map(move |to| [from.index(), to.index()]));
        assert_eq!(links_of(&borders.collect_vec(), rules.info.id), 0, "{}", rules.info.id);
    }
    let across = (0..36).filter(|at| at % 6 < 5).map(|at| [at, at + 1]);
    let grid = across.chain((0..30).map(|at| [at, at + 6]));
    assert_eq!(links_of(&grid.chain([[7, 28]]).collect_vec(), "a tunnel"), 1);
}

#[test]
fn sections_within_triangles_of_others_are_laid_out_with_no_link() {
    for seed in 0..tries(20) as u64 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut triangles, mut borders) = (vec![[0, 1, 2]; 2], vec![[0, 1], [1, 2], [2, 0]]);
        for new in 3..random.random_range(4..24) {
            let [a, b, c] = triangles.swap_remove(random.random_range(0..triangles.len()));
            triangles.extend([[a, b, new], [b, c, new], [c, a, new]]);
            borders.extend([[a, new], [b, new], [c, new]]);
        }
        borders.retain(|_| seed.is_multiple_of(2) || random.random_bool(0.8));
        assert_eq!(links_of(&borders, &format!("seed {seed}")), 0, "seed {seed}");
    }
}

#[test]
fn trees_wheels_and_rings_are_laid_out_with_no_link() {
    let tree = (1..31).map(|at| [at, (at - 1) / 5]).collect_vec();
    let wheel = (0..20).flat_map(|at| [[at, 20], [at, (at + 1) % 20]]).collect_vec();
    let rings = (0..15).map(|at| [at, at / 3 * 3 + (at + 1) % 3]).chain((0..12).map(|at| [at, at + 3])).collect_vec();
    let five_but_one = (0..5).array_combinations().filter(|&ends| ends != [0, 4]).collect_vec();
    for (case, borders) in [("tree", tree), ("wheel", wheel), ("rings", rings), ("five but one", five_but_one)] {
        assert_eq!(links_of(&borders, case), 0, "{case}");
    }
}

#[test]
fn the_board_of_diplomacy_is_laid_out_with_no_link() {
    let board = diplomacy::geo::standard_map();
    let names = board.provinces().map(|province| province.short_name.as_str()).sorted().collect_vec();
    let index = |region: &RegionKey| names.binary_search(&&*region.province().short_name()).unwrap();
    let regions = board.regions().map(RegionKey::from).collect_vec();
    let borders = regions.iter().flat_map(|from| board.find_bordering(from).into_iter().map(move |to| [from, to]));
    let borders = borders.map(|ends| ends.map(index)).sorted().dedup().collect_vec();
    assert!(borders.len() > 390);
    assert_eq!(links_of(&borders, "Diplomacy"), 0);
}

#[test]
fn a_map_that_cannot_lie_flat_gets_few_links_and_says_what_they_are() {
    let all_of = |count| (0..count).array_combinations().collect_vec();
    assert_eq!(links_of(&all_of(5), "five that all border"), 1);
    assert_eq!(links_of(&all_of(6), "six that all border"), 3);
    assert_eq!(links_of(&itertools::iproduct!(0..3, 3..6).map(Into::into).collect_vec(), "three by three"), 1);
    let bare = read(&without_coordinates(&map_file(&[[0.0; 2]; 5], &all_of(5))));
    assert!(super::says(&picture::bare_map_svg(bare, None), "These also border"));
}

#[test]
fn coordinates_of_no_use_still_give_a_true_map() {
    let chain = [[0, 1], [1, 2], [2, 3]];
    let cases = [
        [[1.0, 1.0]; 4],
        [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [3.0, 0.0]],
        [[0.0, 0.0], [2.0, 0.0], [1.0, 0.0], [3.0, 0.0]],
        [[f64::MAX, f64::MIN], [f64::MIN, f64::MAX], [0.0, 0.0], [1.0, 1.0]],
        [[5e-324, 0.0], [0.0, 5e-324], [0.0, 0.0], [-0.0, 0.0]],
        [[0.0, 0.0], [1.0, 1e-200], [1.0, 1.0], [1e12, 0.0]],
    ];
    for (points, borders) in itertools::iproduct!(cases, [&chain[..], &[]]) {
        let map = read(&map_file(&points, borders)).map;
        assert_true_to(&map, Scenery::Country, &format!("{points:?}"));
        for [(_, &one), (_, &other)] in layout::positions(&map).iter().array_combinations() {
            assert!((layout::CLOSEST..30.0).contains(&one.distance(other)), "{points:?}");
        }
    }
    assert_true_to(&read(&map_file(&[[0.0; 2]], &[])).map, Scenery::Country, "one section");
}

#[test]
fn a_section_without_coordinates_goes_among_its_neighbours() {
    let square = [[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]];
    let text = map_file(&square, &[[0, 1], [1, 2], [2, 3], [3, 0]]) + "\n[[section]]\nid = 4\nborders = [0, 1, 2, 3]";
    let map = read(&text).map;
    assert_eq!(layout::positions(&map)[map.by_id("4").unwrap()], Point::new(0.5, 0.5));
}

#[test]
fn long_names_and_other_scripts_stay_inside_their_regions() {
    let names = ["The Very Long and Winding Road to the Old Mill by the Sea", &"W".repeat(60), "Новгород Великий", "Ι"];
    let mut text = random_map(7, 1.0, 0);
    for id in 0..40 {
        text = text.replace(&format!("id = {id}\n"), &format!("id = {id}\nname = '{}'\n", names[id % names.len()]));
    }
    super::assert_no_text_collides(&picture::bare_map_svg(read(&text), None));
}

#[test]
fn a_hub_with_thousands_of_spokes_is_drawn() {
    let spokes = (1..2000).map(|to| [0, to]).collect_vec();
    let svg = picture::bare_map_svg(read(&without_coordinates(&map_file(&[[0.0; 2]; 2000], &spokes))), None);
    assert!(super::says(&svg, "1999"));
}
