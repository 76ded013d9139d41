//! Reading a thread of 1,000 lines: senders, talk, orders in many styles, typos and refusals.

use divan::{Bencher, black_box, counter::ItemsCount};
use wartable::{
    engine::Viewer,
    form::{Issued, Moment},
    history::Campaign,
    message,
    names::Named,
    rules,
    sim::{Simulation, Totals},
};

const LINES: usize = 1000;
const ORGANIZER: Issued = Issued { by: wartable::form::Actor::Organizer, at: Moment::EPOCH };

/// Six factions on the bundled map, at the start of turn 10.
fn campaign() -> Campaign {
    let played = Simulation::new(rules::ALL[0], 1).unwrap().record(0, &mut Totals::default());
    played.at_start_of(10).unwrap()
}

fn thread(campaign: &Campaign) -> String {
    let (view, names) = (campaign.game().view(Viewer::Organizer), campaign.game().names());
    let pieces = view.panes.factions.iter().flat_map(|faction| &faction.pieces);
    let fielded: Vec<_> = pieces.filter_map(|piece| Some((piece.id, piece.at?))).collect();
    let line = |index: usize| {
        let (piece, at) = fielded[index / 10 % fielded.len()];
        let (faction, number) = (piece.faction.name(names), piece.number);
        let (from, to) = (&names.map[at], &names.map[names.map.neighbours(at).next().unwrap()]);
        let target = to.name.as_ref().unwrap();
        match index % 10 {
            0 => format!("Player {faction} — Today at 12:37"),
            1 => "Hi all, sorry that these are late, it has been a busy week!".into(),
            2 => format!("**{faction}**"),
            3 => format!("- Banner {number} marches from {} to {target}", from.id),
            4 => format!("{faction} {number} raze and move {}", to.id),
            5 => format!("> {number}: {} -> {}", from.id, to.id),
            6 => format!("[b]banner #{number}[/b] attacks {target}e, thanks"),
            7 => format!("{number} moves to {target} unless it rains"),
            8 => format!("Banner {number} moves to Nowhere"),
            _ => format!("My banner {number} digs in; the rest hold."),
        }
    };
    (0..LINES).map(line).collect::<Vec<_>>().join("\n")
}

#[divan::bench(sample_count = 30)]
fn read_1000_lines(bencher: Bencher) {
    let campaign = campaign();
    let text = thread(&campaign);
    let read = || message::read(&campaign, ORGANIZER, black_box(&text), None).unwrap();
    assert!(read().kept() > 400 && read().refused() >= 200);
    bencher.counter(ItemsCount::new(LINES)).bench_local(read);
}

/// Also makes each order's entry in the history.
#[divan::bench(sample_count = 10)]
fn give_1000_lines(bencher: Bencher) {
    let campaign = campaign();
    let text = thread(&campaign);
    let give = |campaign: &mut Campaign| {
        let reading = message::read(campaign, ORGANIZER, &text, None).unwrap();
        reading.give(&mut campaign.batch(ORGANIZER)).unwrap();
    };
    bencher.counter(ItemsCount::new(LINES)).with_inputs(|| campaign.clone()).bench_local_refs(give);
}

/// What a reader could be slow to give up on, divided by `|`.
const REPEATED: &str = "1,|37 |the |(|[|~a |<|please |move |Evil |all hold; |1 hold, |and |x. |a|-|12:37 |>|\
    Evil 1 (a) |banner |Ash |if |order |scratch that |1 move 37 because |ok, |and to |hi bob banner 1 holds and |in 38 north |1<x>|<b>";

/// Eight times the length should take eight times as long. Work that grows with its square would take 64.
#[divan::bench(args = [2_000, 16_000], sample_count = 3)]
fn read_repetitions(bencher: Bencher, bytes: usize) {
    let campaign = campaign();
    let sender = campaign.game().names().faction_ids().next();
    let lines = REPEATED.split('|').map(|piece| piece.repeat(bytes / piece.len()));
    let texts: Vec<String> = lines.flat_map(|line| [format!("1 move {line}"), line]).collect();
    bencher
        .bench_local(|| texts.iter().filter(|text| message::read(&campaign, ORGANIZER, text, sender).is_ok()).count());
}
