//! Times the real program in a pseudo-terminal at 120x40, on a simulated campaign of each rule set, and beside it
//! `bottom` if `btm` is on the path. `docs/performance.md` has the figures.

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
    engine::{Campaign, FormId},
    rules,
    save::SaveFile,
    sim::{Simulation, Totals},
};

const STARTS: usize = 30;
const KEYS: usize = 200;
const IDLE: Duration = Duration::from_secs(3);
/// Output that comes within this time belongs to the same frame.
const SETTLE: Duration = Duration::from_millis(5);

/// A program, and a word that its first frame has.
struct Program(CommandBuilder, &'static str);

impl Program {
    fn open(&self) -> (Pty, Duration) {
        let started = Instant::now();
        let mut pty = Pty::start(self.0.clone(), 120, 40);
        pty.wait_for(self.1);
        (pty, started.elapsed())
    }

    fn measure_starts(&self) {
        let starts = (0..STARTS).map(|_| {
            let (pty, elapsed) = self.open();
            let memory = status(&pty, "VmHWM:");
            close(pty);
            (elapsed, memory / 1000)
        });
        let (times, memory): (Vec<_>, Vec<_>) = starts.unzip();
        println!("  first frame        {:.2?}, {:?} MB", spread(times), spread(memory));
    }
}

fn process_file(pty: &Pty, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", pty.child.process_id().unwrap())).unwrap_or_default()
}

fn status(pty: &Pty, key: &str) -> u64 {
    process_file(pty, "status")
        .split_whitespace()
        .skip_while(|word| *word != key)
        .nth(1)
        .map_or(0, |n| n.parse().unwrap())
}

/// Of the thread that draws and watches the save; the others sleep.
fn cpu_time(pty: &Pty) -> Duration {
    Duration::from_nanos(process_file(pty, "schedstat").split(' ').next().and_then(|n| n.parse().ok()).unwrap_or(0))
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

/// So many keys one way, and as many back.
fn measure_cursor(pty: &mut Pty, name: &str, keys: [&str; 2], run: usize) {
    let (times, sizes): (Vec<_>, Vec<_>) = (0..KEYS).map(|index| press(pty, keys[index / run % 2])).unzip();
    let mean = sizes.iter().sum::<usize>() / KEYS;
    println!("  cursor key, {name:<6} {:.2?}, {:?} bytes, mean {mean}", spread(times), spread(sizes));
}

/// At the start of the last turn, so that the last command is the organizer's step.
fn played(rules: wartable::engine::RuleSet) -> Campaign {
    let campaign = Simulation::new(rules, 1).unwrap().record(0, &mut Totals::default());
    campaign.at_start_of(campaign.game().turn()).unwrap()
}

fn measure(campaign: Campaign, save: &Path) {
    let (name, turn) = (campaign.game().info().name, campaign.game().turn());
    let takes_orders =
        campaign.game().forms().iter().any(|form| matches!(form, FormId::Order(wartable::engine::Subject::Piece(_))));
    SaveFile::create(save, campaign).unwrap();
    println!("{name}: turn {turn}, {} KB", save.metadata().unwrap().len() / 1000);
    let program =
        Program(CommandBuilder::from_argv(vec![env!("CARGO_BIN_EXE_wartable").into(), save.into()]), "q quit");
    program.measure_starts();

    let (mut pty, _) = program.open();
    // An order where the turn opens with them; else an undo or a redo.
    let change = |pty: &mut Pty, round: usize| match takes_orders {
        true => [press(pty, ["h", "f"][round % 2]).0, press(pty, "u").0][0],
        false => press(pty, ["u", "U"][round % 2]).0,
    };
    println!("  a change, saved    {:.2?}", spread((0..STARTS).map(|round| change(&mut pty, round))));
    for (name, pane) in [("pieces", "2"), ("map", "1")] {
        press(&mut pty, pane);
        measure_cursor(&mut pty, name, ["j", "k"], 20);
    }
    press(&mut pty, "M");
    measure_cursor(&mut pty, "drawn", ["\x1b[C", "\x1b[D"], 3);
    let before = cpu_time(&pty);
    let bytes = pty.read(IDLE);
    println!("  idle for {IDLE:?}        {bytes} bytes, {:.2?} of CPU", cpu_time(&pty) - before);
    close(pty);
}

fn main() {
    // In memory where the system has such a folder, so that the disk's sync is left out.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    println!("(median, 95th percentile)");
    rules::ALL.iter().for_each(|rules| measure(played(*rules), &folder.path().join(rules.info.id)));
    if std::process::Command::new("btm").arg("--version").output().is_ok() {
        println!("bottom");
        let bottom = Program(
            CommandBuilder::from_argv(["btm", "--disable_gpu", "-e", "-r", "10m"].map(Into::into).into()),
            "Processes",
        );
        bottom.measure_starts();
        let (mut pty, _) = bottom.open();
        while pty.read(Duration::from_secs(1)) > 0 {}
        // It drops keys that follow within 20 ms.
        let keys =
            (0..KEYS).map(|index| (std::thread::sleep(5 * SETTLE), press(&mut pty, ["j", "k"][index / 3 % 2])).1);
        let (times, sizes): (Vec<_>, Vec<_>) = keys.unzip();
        println!("  cursor key         {:.2?}, {:?} bytes", spread(times), spread(sizes));
        close(pty);
    }
}
