//! Benchmarks of the reports.

use divan::Bencher;
use wartable::{
    history::Campaign,
    report::{Format, render},
    rules,
    sim::{Simulation, Totals},
};

/// A whole campaign that bots have played.
fn played(id: &str) -> Campaign {
    Simulation::new(rules::find(id).unwrap(), 1).unwrap().record(0, &mut Totals::default())
}

fn ids() -> impl Iterator<Item = &'static str> {
    rules::ALL.iter().map(|rules| rules.info.id)
}

/// The report that is posted each turn.
#[divan::bench(args = ids(), sample_count = 30)]
fn latest_turn(bencher: Bencher, id: &str) {
    let campaign = played(id);
    bencher.bench_local(|| render(&campaign, Some(campaign.game().turn() - 1), None, Format::Text, None).unwrap());
}

/// The slowest, since all the history is taken back.
#[divan::bench(args = ids(), sample_count = 30)]
fn first_turn(bencher: Bencher, id: &str) {
    let campaign = played(id);
    bencher.bench_local(|| render(&campaign, Some(1), None, Format::Text, None).unwrap());
}

#[divan::bench(args = Format::ALL, sample_count = 30)]
fn briefing(bencher: Bencher, format: Format) {
    let campaign = played(rules::ALL[0].info.id);
    let campaign = campaign.at_start_of(campaign.game().turn()).unwrap();
    let faction = campaign.game().names().faction_ids().next();
    bencher.bench_local(|| render(&campaign, None, faction, format, None).unwrap());
}
