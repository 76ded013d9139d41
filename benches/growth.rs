//! How time and memory grow with the sections, the banners and the turns. `max alloc` is the heap's peak.

#[path = "core/on_disk.rs"]
mod on_disk;

use divan::{AllocProfiler, Bencher};
use mimalloc::MiMalloc;
use on_disk::{bench_opening, bench_ordering, order};
use wartable::{
    club::ClubGame,
    dice::Secret,
    document::Source,
    engine::Viewer,
    form::{Command, Issued, Moment},
    history::Campaign,
    rules,
};

#[global_allocator]
static ALLOCATOR: AllocProfiler<MiMalloc> = AllocProfiler::new(MiMalloc);

/// Sections, banners and turns: a usual campaign, ten and a hundred times its sections, ten times the banners, the turns.
const SIZES: [[usize; 3]; 5] = [[70, 34, 30], [700, 34, 30], [7000, 34, 30], [700, 340, 30], [70, 34, 300]];

/// A Nordland campaign on a long road, in which ten banners get an order each turn.
fn grown([sections, banners, turns]: [usize; 3]) -> Campaign {
    let road = (1..sections).map(|id| format!("[[section]]\nid = {id}\nborders = [{}]\n", id + 1)).collect::<String>();
    let map = Source::new("map", format!("name = 'Road'\n{road}[[section]]\nid = {sections}"));
    let held = Vec::from_iter(1..=banners);
    let setup = format!(
        "name = 'Long'\nrules = 'nordland'\nmap = 'road'\noptions = {{ turns = 1000, sections_per_banner = 1 }}\n\
         faction = [{{ name = 'Red', hq = 1, sections = {:?}, banners = {held:?} }}, {{ name = 'Blue', hq = {sections} }}]",
        &held[1..]
    );
    let found = rules::create(&Source::new("setup", setup), &|_, _| Ok(map.clone()), Secret::from_seed(1));
    let mut campaign = found.unwrap().value;
    for turn in 1..=turns as u32 {
        (1..=10).for_each(|banner| order(&mut campaign, &format!("Red {banner} hold")));
        let mut batch = campaign.batch(Issued::by_organizer(Moment::EPOCH));
        while batch.game().turn() == turn {
            batch.take_defaults().and_then(|()| batch.apply(&Command::Step)).unwrap();
        }
    }
    campaign
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn open(bencher: Bencher, size: [usize; 3]) {
    bench_opening(bencher, grown(size));
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn view(bencher: Bencher, size: [usize; 3]) {
    let campaign = grown(size);
    bencher.bench_local(|| campaign.game().view(Viewer::Organizer));
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn save_an_order(bencher: Bencher, size: [usize; 3]) {
    bench_ordering(bencher, grown(size));
}

/// Every banner moves one section on.
#[divan::bench(args = SIZES)]
fn execute(bencher: Bencher, size @ [_, banners, _]: [usize; 3]) {
    let mut campaign = grown(size);
    (1..=banners).for_each(|banner| order(&mut campaign, &format!("Red {banner} move {}", banner + 1)));
    order(&mut campaign, "step");
    let step = |game: &mut ClubGame| game.execute(Issued::by_organizer(Moment::EPOCH), &Command::Step).unwrap();
    bencher.with_inputs(|| campaign.game().clone()).bench_local_refs(step);
}

fn main() {
    divan::main();
}
