//! Times the real program in a pseudo-terminal at 120x40, on a simulated campaign of each rule set.
//! `docs/performance.md` has the figures.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/all/pty.rs"]
mod pty;

use portable_pty::CommandBuilder;
use pty::Pty;
use std::{
    path::Path,
    time::{Duration, Instant},
};
use wartable::{
    engine::Moment,
    rules,
    save::SaveFile,
    sim::{Simulation, Totals},
};

const STARTS: usize = 40;
const KEYS: usize = 400;
const IDLE: Duration = Duration::from_secs(3);
/// Output that comes within this time belongs to the same frame.
const SETTLE: Duration = Duration::from_millis(5);

fn open(save: &Path) -> (Pty, Duration) {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_wartable"));
    command.arg(save);
    let started = Instant::now();
    let mut pty = Pty::start(command, 120, 40);
    pty.wait_for("q quit");
    (pty, started.elapsed())
}

fn close(mut pty: Pty) {
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}

/// The time from a key to the last byte of its frame, and the frame's size.
fn press(pty: &mut Pty, key: &str) -> (Duration, usize) {
    let started = Instant::now();
    pty.send(key);
    let (mut bytes, mut elapsed) = (pty.read(IDLE), started.elapsed());
    while let more @ 1.. = pty.read(SETTLE) {
        (bytes, elapsed) = (bytes + more, started.elapsed());
    }
    (elapsed, bytes)
}

/// The median and the 95th percentile.
fn spread<T: Ord + Copy>(samples: impl IntoIterator<Item = T>) -> (T, T) {
    let mut samples: Vec<T> = samples.into_iter().collect();
    samples.sort();
    (samples[samples.len() / 2], samples[samples.len() * 95 / 100])
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    for rules in rules::ALL {
        let mut campaign = Simulation::new(*rules, 1).unwrap().record(0, &mut Totals::default());
        // Back to the last turn's first phase, where the most keys work.
        let last = campaign.game().turn();
        while campaign.game().turn() == last && campaign.undo(Moment::EPOCH).is_ok() {}
        campaign.redo().unwrap();
        let (turn, save) = (campaign.game().turn(), folder.path().join(rules.info.id));
        SaveFile::create(&save, campaign).unwrap();
        println!(
            "{}: turn {turn}, {} KB (median, 95th percentile)",
            rules.info.name,
            save.metadata().unwrap().len() / 1000
        );

        let starts = (0..STARTS).map(|_| {
            let (pty, elapsed) = open(&save);
            close(pty);
            elapsed
        });
        println!("  first frame        {:.2?}", spread(starts));
        let (mut pty, _) = open(&save);
        for (name, pane) in [("map", "1"), ("pieces", "2")] {
            press(&mut pty, pane);
            let keys: Vec<_> =
                (0..KEYS).map(|index| press(&mut pty, if index / 20 % 2 == 0 { "j" } else { "k" })).collect();
            let (times, sizes) = (spread(keys.iter().map(|key| key.0)), spread(keys.iter().map(|key| key.1)));
            println!("  cursor key, {name:<6} {times:.2?}, {sizes:?} bytes");
        }
        let changes = (0..STARTS).map(|index| press(&mut pty, if index % 2 == 0 { "u" } else { "U" }).0);
        println!("  a change, saved    {:.2?}", spread(changes));
        println!("  idle for {IDLE:?}        {} bytes", pty.read(IDLE));
        close(pty);
    }
}
