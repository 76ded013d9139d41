//! Opening, changing and correcting saves, and how that grows with the sections, the banners and the turns.

use divan::Bencher;
use wartable::{
    dice::Secret,
    document::Source,
    engine::{
        Campaign, Command, Issued, LogFilter, Moment, Word, read_command,
        replay::{Amendment, Target},
    },
    rules,
    save::SaveFile,
    sim::{Simulation, Totals},
};

const RULES: [&str; 5] = ["nordland", "badlands", "planetary", "vogen", "greyhawk"];
/// Sections, banners and turns: a small campaign, then ten times each.
const SIZES: [[usize; 3]; 4] = [[1000, 50, 10], [10_000, 50, 10], [1000, 500, 10], [1000, 50, 100]];

/// Played by bots to its end, which for Nordland is turn 30.
fn played(rules: &str) -> Campaign {
    Simulation::new(rules::find(rules).unwrap(), 1).unwrap().record(0, &mut Totals::default())
}

fn order(campaign: &mut Campaign, words: &str) {
    let command = read_command(campaign.game(), &Word::split(words)).unwrap();
    campaign.batch(Issued::by_organizer(Moment::EPOCH)).apply(&command).unwrap();
}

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
    let found = rules::found(&Source::new("setup", setup), &|_, _| Ok(map.clone()), Secret::from_seed(1));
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

/// In memory where the system has such a folder, so that the disk's sync is left out.
fn saved(campaign: Campaign) -> (tempfile::TempDir, SaveFile) {
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let file = SaveFile::create(&folder.path().join("save.toml"), campaign).unwrap();
    (folder, file)
}

fn bench_opening(bencher: Bencher, campaign: Campaign) {
    let (_folder, file) = saved(campaign);
    bencher.bench_local(|| SaveFile::open(file.path()).unwrap());
}

fn bench_ordering(bencher: Bencher, campaign: Campaign) {
    let (_folder, mut file) = saved(campaign);
    let game = file.campaign().game();
    let banner = game.view(wartable::engine::Viewer::Organizer).panes.orders[0].subject;
    let banner = wartable::engine::Named::name(&banner, game.names());
    let mut orders = ["fortify", "hold"].into_iter().cycle();
    bencher.bench_local(|| {
        let words = format!("{banner} {}", orders.next().unwrap());
        file.change(|campaign| {
            order(campaign, &words);
            Ok(())
        })
        .unwrap()
    });
}

#[divan::bench(args = RULES)]
fn open_a_whole_campaign(bencher: Bencher, rules: &str) {
    bench_opening(bencher, played(rules));
}

#[divan::bench]
fn save_an_order_in_the_last_turn(bencher: Bencher) {
    let campaign = played("nordland");
    bench_ordering(bencher, campaign.at_start_of(campaign.game().turn()).unwrap());
}

#[divan::bench]
fn look_for_a_change(bencher: Bencher) {
    let (_folder, mut file) = saved(played("vogen"));
    bencher.bench_local(|| file.refresh().unwrap());
}

#[divan::bench(args = RULES, sample_count = 5)]
fn check_a_whole_campaign(bencher: Bencher, rules: &str) {
    let campaign = played(rules);
    bencher.bench_local(|| campaign.audit().unwrap());
}

#[divan::bench(args = RULES, sample_count = 5)]
fn replay_a_whole_campaign(bencher: Bencher, rules: &str) {
    let campaign = played(rules);
    let commands = campaign.commands(&LogFilter::default()).unwrap();
    let first = commands.iter().find(|command| command.is_correctable()).unwrap();
    let amendment = Amendment::new(Target::Command(first.number), Word::split(&first.words), String::new());
    bencher.bench_local(|| campaign.corrected(&amendment, Moment::EPOCH).unwrap());
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn open_by_sections_banners_turns(bencher: Bencher, size: [usize; 3]) {
    bench_opening(bencher, grown(size));
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn order_by_sections_banners_turns(bencher: Bencher, size: [usize; 3]) {
    bench_ordering(bencher, grown(size));
}
