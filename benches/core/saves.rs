//! Opening, changing and correcting the saves of whole campaigns.

use crate::on_disk::{bench_opening, bench_ordering, saved};
use divan::Bencher;
use wartable::{
    form::{Moment, Word},
    history::{Amendment, Campaign, LogFilter, Target},
    rules,
    sim::{Simulation, Totals},
};

const RULES: [&str; 5] = ["nordland", "badlands", "planetary", "vogen", "greyhawk"];

/// Played by bots to its end, which for Nordland is turn 30.
fn played(rules: &str) -> Campaign {
    Simulation::new(rules::find(rules).unwrap(), 1).unwrap().record(0, &mut Totals::default())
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
