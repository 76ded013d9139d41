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
    form::FormId,
    game::RuleSet,
    history::Campaign,
    names::Subject,
    rules,
    save::SaveFile,
    sim::{Simulation, Totals},
};

const STARTS: usize = 30;
const KEYS: usize = 200;
const IDLE: Duration = Duration::from_secs(3);
/// A key that has sent nothing by then has changed nothing.
const PATIENCE: Duration = Duration::from_millis(200);
const ARROWS: [&str; 4] = ["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"];
/// Output that comes within this time belongs to the same frame.
const SETTLE: Duration = Duration::from_millis(5);

struct Program {
    command: CommandBuilder,
    /// Words that its first frame has.
    shows: &'static str,
}

impl Program {
    fn open(&self) -> (Pty, Duration) {
        let started = Instant::now();
        let mut pty = Pty::start(self.command.clone(), 120, 40);
        pty.wait_for(self.shows);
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

/// The time from a key to the last byte of its frame, and the frame's size, if there is one.
fn press(pty: &mut Pty, key: &str) -> Option<(Duration, usize)> {
    let started = Instant::now();
    pty.send(key);
    let (mut bytes, mut elapsed) = (pty.read(PATIENCE), started.elapsed());
    while let more @ 1.. = pty.read(SETTLE) {
        (bytes, elapsed) = (bytes + more, started.elapsed());
    }
    (bytes > 0).then_some((elapsed, bytes))
}

/// The median and the 95th percentile.
fn spread<T: Ord + Copy>(samples: impl IntoIterator<Item = T>) -> (T, T) {
    let mut samples: Vec<T> = samples.into_iter().collect();
    samples.sort();
    (samples[samples.len() / 2], samples[samples.len() * 95 / 100])
}

/// Presses each of `keys` `run` times, round and round. A key that changes nothing sends nothing, and is left out.
fn measure_cursor(pty: &mut Pty, name: &str, keys: &[&str], run: usize) {
    let frames = (0..KEYS).filter_map(|index| press(pty, keys[index / run % keys.len()]));
    let (times, sizes): (Vec<_>, Vec<_>) = frames.unzip();
    let Some(worst) = sizes.iter().max() else { return };
    let mean = sizes.iter().sum::<usize>() / sizes.len();
    println!(
        "  cursor key, {name:<6} {:.2?}, {:?} bytes, mean {mean}, worst {worst}",
        spread(times),
        spread(sizes.clone())
    );
}

/// At the start of the last turn, so that the last command is the organizer's step.
fn played(rules: RuleSet) -> Campaign {
    let campaign = Simulation::new(rules, 1).unwrap().record(0, &mut Totals::default());
    campaign.at_start_of(campaign.game().turn()).unwrap()
}

fn measure(campaign: Campaign, save: &Path) {
    let (name, turn) = (campaign.game().info().name, campaign.game().turn());
    let takes_orders = campaign.game().forms().iter().any(|form| matches!(form, FormId::Order(Subject::Piece(_))));
    // In a go, digits name a square, so Tab leads on from the pieces' pane.
    let panes = match campaign.game().whose_go() {
        Some(_) => [("map", "\t\t\t"), ("pieces", "\t")],
        None => [("pieces", "2"), ("map", "1")],
    };
    SaveFile::create(save, campaign).unwrap();
    println!("{name}: turn {turn}, {} KB", save.metadata().unwrap().len() / 1000);
    let command = CommandBuilder::from_argv(vec![env!("CARGO_BIN_EXE_wartable").into(), save.into()]);
    let program = Program { command, shows: "q quit" };
    program.measure_starts();

    let (mut pty, _) = program.open();
    // An order where the turn opens with them; else an undo or a redo.
    let change = |round: usize| {
        let frame = press(&mut pty, if takes_orders { ["h", "f"] } else { ["u", "U"] }[round % 2]);
        if takes_orders {
            press(&mut pty, "u");
        }
        frame.map(|(time, _)| time)
    };
    println!("  a change, saved    {:.2?}", spread((0..STARTS).filter_map(change)));
    for (name, pane) in panes {
        press(&mut pty, pane);
        measure_cursor(&mut pty, name, &["j", "k"], 20);
    }
    press(&mut pty, "M");
    let [right, _, left, _] = ARROWS;
    measure_cursor(&mut pty, "drawn", &[right, left], 3);
    measure_cursor(&mut pty, "around", &ARROWS, 8);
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
        let command = CommandBuilder::from_argv(["btm", "--disable_gpu", "-e", "-r", "10m"].map(Into::into).into());
        let bottom = Program { command, shows: "Processes" };
        bottom.measure_starts();
        let (mut pty, _) = bottom.open();
        while pty.read(Duration::from_secs(1)) > 0 {}
        // It drops keys that follow within 20 ms.
        let keys = (0..KEYS).filter_map(|index| {
            std::thread::sleep(5 * SETTLE);
            press(&mut pty, ["j", "k"][index / 3 % 2])
        });
        let (times, sizes): (Vec<_>, Vec<_>) = keys.unzip();
        println!("  cursor key         {:.2?}, {:?} bytes", spread(times), spread(sizes));
        close(pty);
    }
}
