//! Benchmarks of the pictures, on the Nordland demo's 70 sections unless they say otherwise.

use divan::Bencher;
use image::{Rgb, RgbImage};
use wartable::{
    document::Source,
    engine::Viewer,
    history::Campaign,
    map::{Map, layout},
    picture, rules, save,
    sim::{Simulation, Totals},
    trace::{Seed, trace},
};

fn demo() -> Campaign {
    save::read(&Source::new("the demo", rules::ALL[0].info.demo)).unwrap()
}

fn svg(campaign: &Campaign) -> String {
    picture::MapPainter::of(campaign).map_svg(campaign, campaign.game().turn(), Viewer::Public).unwrap()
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
    bencher.bench_local(|| picture::chart_svg(&campaign, campaign.game().turn()).unwrap());
}

/// 70 sections in 4 million pixels, and in a quarter of that.
#[divan::bench(sample_count = 5, args = [120, 240])]
fn trace_a_picture(bencher: Bencher, side: u32) {
    let pixels = RgbImage::from_fn(10 * side, 7 * side, |x, y| {
        let grain = ((x ^ y << 16).wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) >> 28) as u8;
        let wave = |along: u32| (6.0 + 6.0 * (along as f32 / 20.0).sin()) as u32;
        let is_line = (x + wave(y)) % side < 3 || (y + wave(x)) % side < 3;
        Rgb(if is_line { [30, 20, 20] } else { [190 + grain, 170 + grain, 120 + grain] })
    });
    let seed =
        |index: u32| Seed { id: Some(index.to_string()), at: [index % 10, index / 10].map(|at| at * side + side / 2) };
    let seeds: Vec<_> = (0..70).map(seed).collect();
    bencher.bench_local(|| picture::proof(&pixels, &trace(&pixels, &seeds).unwrap()).unwrap());
}

#[divan::bench(sample_count = 20)]
fn layout_without_coordinates(bencher: Bencher) {
    let lines = rules::ALL[0].info.maps[0].1.lines().filter(|line| !line.starts_with("at "));
    let source = Source::new("the map", lines.collect::<Vec<_>>().join("\n"));
    let map: Map = source.read(rules::ALL[0].bare_map).unwrap().value.map;
    bencher.bench_local(|| layout::positions(&map));
}
