//! Nordland's Execute phase and whole campaigns, beside the `diplomacy` crate. Each counts orders as its items.

use diplomacy::judge::{MappedMainOrder, Rulebook, Submission};
use divan::{Bencher, black_box, counter::ItemsCount};
use itertools::Itertools;
use std::{cell::Cell, fmt};
use wartable::{
    dice::Secret,
    document::Source,
    form::{Command, Issued, Moment, Status, Word},
    game::Game,
    rules,
    sim::{Simulation, Totals},
};

const FACTIONS: [&str; 6] = ["Red", "Blue", "Green", "Yellow", "Purple", "Teal"];
const COLUMNS: usize = 10;
const BLOCK: usize = 70;
/// A bench takes turns among this many sets of dice.
const SECRETS: i128 = 64;

/// A map of blocks of 70 sections, the first of which each have the same 34 banners and orders.
#[derive(Clone, Copy)]
struct Size {
    blocks: usize,
    manned: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} banners, {} sections", self.banners().count(), self.blocks * BLOCK)
    }
}

impl Size {
    /// A lattice of triangles, with forests, marshes, mountains and a river.
    fn map(self) -> String {
        let section = |at: usize| {
            let onward = [(1, at % COLUMNS + 1 < COLUMNS), (COLUMNS, true), (COLUMNS - 1, !at.is_multiple_of(COLUMNS))];
            let borders = onward.into_iter().filter(|&(step, fits)| fits && at + step < self.blocks * BLOCK);
            let borders = borders.map(|(step, _)| at + step).collect_vec();
            let rivers = if at % BLOCK / COLUMNS == 3 && at % COLUMNS > 4 { vec![at + COLUMNS] } else { Vec::new() };
            let terrain = match at % 14 {
                3 | 9 => "forest",
                5 => "marsh",
                11 => "mountain",
                _ => "open",
            };
            format!("[[section]]\nid = {at}\nterrain = '{terrain}'\nborders = {borders:?}\nrivers = {rivers:?}\n")
        };
        format!("name = 'Lattice'\n{}", (0..self.blocks * BLOCK).map(section).join(""))
    }

    /// Each banner's section and faction.
    fn banners(self) -> impl Iterator<Item = (usize, usize)> {
        let manned = (0..self.manned * BLOCK).filter(|at| at % BLOCK < 68 && (at + at % BLOCK / 20).is_multiple_of(2));
        manned.map(|at| (at, at % BLOCK / 2 % FACTIONS.len()))
    }

    /// Three in four banners move, and many of them collide.
    fn order(self, at: usize) -> String {
        let (row, column) = (at % BLOCK / COLUMNS, at % COLUMNS);
        match at % BLOCK * 7 % 17 % 8 {
            0 => "fortify".into(),
            1 => "hold".into(),
            2 if column > 0 => format!("raze and move {}", at - 1),
            3 | 4 if row > 0 => format!("move {}", at - COLUMNS),
            5 | 6 if row < 6 => format!("move {}", at + COLUMNS),
            _ if column + 1 < COLUMNS => format!("move {}", at + 1),
            _ => format!("move {}", at - 1),
        }
    }

    /// The campaign in the Execute phase, with all orders given.
    fn ordered(self, house: &str) -> Box<dyn Game> {
        let posts = |faction| self.banners().filter(move |banner| banner.1 == faction).map(|(at, _)| at);
        let factions = FACTIONS.iter().enumerate().map(|(index, name)| {
            let posts = posts(index).collect_vec();
            format!("[[faction]]\nname = '{name}'\nhq = {}\nbanners = {posts:?}\n", index * 2)
        });
        let setup = format!("name = 'Bench'\nrules = 'nordland'\nmap = 'lattice'\n{}{house}", factions.format(""));
        let map = |_, name: &str| Ok(Source::new(name, self.map()));
        let campaign = rules::create(&Source::new("setup", setup), &map, Secret::from_seed(0)).unwrap().value;
        let mut game = campaign.game().bare().with_secret(Secret::from_seed(0));
        for (index, name) in FACTIONS.iter().enumerate() {
            for (number, at) in (1..).zip(posts(index)) {
                let order = game.read_order(&Word::split(&format!("{name} {number} {}", self.order(at))));
                game.execute(Issued::by_organizer(Moment::EPOCH), &order.unwrap()).unwrap();
            }
        }
        step(game.as_mut());
        assert_eq!(game.phase(), "execute");
        game
    }
}

fn step(game: &mut dyn Game) {
    assert_eq!(game.execute(Issued::by_organizer(Moment::EPOCH), &Command::Step), Ok(Status::Done));
}

/// The whole phase through the one door: dice, movement, control, events and battle sheets.
#[divan::bench(
    args = [Size { blocks: 1, manned: 1 }, Size { blocks: 10, manned: 1 }, Size { blocks: 10, manned: 10 }],
    sample_count = 2000,
)]
fn execute(bencher: Bencher, size: Size) {
    bench_execute(bencher, size, "");
}

#[divan::bench(args = [0, 50], sample_count = 2000)]
fn execute_with_house_rules(bencher: Bencher, rules: usize) {
    bench_execute(bencher, Size { blocks: 1, manned: 1 }, &house_rules(rules));
}

/// A mixture of conditions and effects. Three in five bear on sheets, and the rest on rolls.
fn house_rules(count: usize) -> String {
    let rule = |number: usize| {
        let (terrain, faction) = (["forest", "marsh", "mountain"][number % 3], FACTIONS[number % FACTIONS.len()]);
        let keys = match number % 5 {
            0 => format!("when = {{ in = '{terrain}', role = 'defender' }}\npoints = 50"),
            1 => format!("when = {{ faction = '{faction}' }}\nper = {{ owns = '{terrain}' }}\npoints = '1%'"),
            2 => format!("when = {{ rank = 'last', turns = [1, {number}] }}\nnote = 'Picks the table edge.'"),
            3 => format!("when = {{ faction = '{faction}', in = '{terrain}' }}\nroll = 'terrain'\nreroll = true"),
            _ => format!(
                "when = {{ in = '{number}' }}\nunless = {{ faction = '{faction}' }}\nroll = 'terrain'\nneed = 2"
            ),
        };
        format!("\n[[rule]]\nname = 'Rule {number}'\n{keys}\n")
    };
    (0..count).map(rule).collect()
}

fn bench_execute(bencher: Bencher, size: Size, house: &str) {
    let (game, round) = (size.ordered(house), Cell::new(0));
    bencher
        .counter(ItemsCount::new(size.banners().count()))
        .with_inputs(|| game.with_secret(Secret::from_seed(round.replace(round.get() + 1) % SECRETS)))
        .bench_local_refs(|game| step(game.as_mut()));
}

/// A middle game with every unit on the board: moves, supports, a convoy and several stand-offs.
const DIPLOMACY_ORDERS: &str = "\
    ENG: F nth convoys yor -> bel, ENG: A yor -> bel, ENG: F eng supports A yor -> bel, ENG: F nwy -> swe, \
    ENG: F iri -> mao, FRA: A pic -> bel, FRA: A bur supports A pic -> bel, FRA: F bre -> mao, FRA: A spa -> por, \
    FRA: A mar -> pie, GER: A hol holds, GER: A ruh -> bur, GER: A mun supports A ruh -> bur, GER: F den -> swe, \
    GER: F kie -> bal, ITA: A ven -> tri, ITA: A tyr supports A ven -> tri, ITA: F ion -> aeg, ITA: F tun -> ion, \
    AUS: A tri holds, AUS: A vie -> gal, AUS: A bud supports A vie -> gal, AUS: A ser -> bul, \
    AUS: F gre supports A ser -> bul, RUS: A war -> gal, RUS: A ukr supports A war -> gal, RUS: F swe holds, \
    RUS: F sev -> bla, RUS: A rum -> bud, RUS: A stp -> nwy, TUR: A bul holds, TUR: A con supports A bul, \
    TUR: F ank -> bla, TUR: F smy -> aeg";

/// Adjudication alone: the orders are parsed and checked beforehand.
#[divan::bench(sample_count = 2000)]
fn diplomacy_adjudicates(bencher: Bencher) {
    let orders: Vec<MappedMainOrder> = DIPLOMACY_ORDERS.split(", ").map(|order| order.parse().unwrap()).collect();
    let submission = Submission::with_inferred_state(diplomacy::geo::standard_map(), orders);
    let legal = submission.adjudicated_orders().count();
    assert_eq!(legal, 34);
    bencher.counter(ItemsCount::new(legal)).bench_local(|| black_box(&submission).adjudicate(Rulebook::default()));
}

/// The example setup, with six factions and 30 turns, on one thread.
#[divan::bench(sample_count = 3, sample_size = 1)]
fn a_thousand_nordland_campaigns(bencher: Bencher) {
    bench_campaigns(bencher, &Simulation::new(rules::find("nordland").unwrap(), 1).unwrap());
}

#[divan::bench(args = [0, 50], sample_count = 3, sample_size = 1)]
fn a_thousand_campaigns_with_house_rules(bencher: Bencher, count: usize) {
    let setup = Source::new("setup", rules::find("nordland").unwrap().info.example.to_owned() + &house_rules(count));
    let map = |_, name: &str| Ok(rules::bundled_map(name).unwrap());
    let campaign = rules::create(&setup, &map, Secret::from_seed(0)).unwrap().value;
    bench_campaigns(bencher, &Simulation::of(&campaign, 1));
}

pub fn bench_campaigns(bencher: Bencher, simulation: &Simulation) {
    let play = || {
        let mut totals = Totals::default();
        for number in 0..1000 {
            simulation.play(number, &mut totals);
        }
        totals
    };
    bencher.counter(ItemsCount::new(play().orders)).bench_local(play);
}
