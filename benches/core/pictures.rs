//! Benchmarks of the pictures, on the Nordland demo's 70 sections unless they say otherwise.

use divan::Bencher;
use wartable::{
    document::Source,
    engine::Viewer,
    history::Campaign,
    map::{Map, layout},
    picture, rules, save,
    sim::{Simulation, Totals},
};

fn demo() -> Campaign {
    save::read(&Source::new("the demo", rules::ALL[0].info.demo)).unwrap()
}

fn svg(campaign: &Campaign) -> String {
    picture::map_svg(campaign, campaign.game().turn(), Viewer::Public).unwrap()
}

#[divan::bench]
fn map_as_svg(bencher: Bencher) {
    let campaign = demo();
    bencher.bench_local(|| svg(&campaign));
}

#[divan::bench(sample_count = 20)]
fn map_as_png(bencher: Bencher) {
    let campaign = demo();
    bencher.bench_local(|| picture::png(&svg(&campaign)).unwrap());
}

#[divan::bench(sample_count = 20)]
fn chart_of_a_whole_campaign(bencher: Bencher) {
    let campaign = Simulation::new(rules::ALL[0], 1).unwrap().record(0, &mut Totals::default());
    bencher.bench_local(|| picture::chart_svg(&campaign).unwrap());
}

#[divan::bench(sample_count = 20)]
fn layout_without_coordinates(bencher: Bencher) {
    let lines = rules::ALL[0].info.maps[0].1.lines().filter(|line| !line.starts_with("at "));
    let source = Source::new("the map", lines.collect::<Vec<_>>().join("\n"));
    let map: Map = source.read(rules::ALL[0].bare_map).unwrap().value.map;
    bencher.bench_local(|| layout::positions(&map));
}
