//! Opening and changing a save, for the benchmarks that differ only in their campaigns.

use divan::Bencher;
use wartable::{
    club::read_command,
    engine::Viewer,
    form::{Issued, Moment, Word},
    history::Campaign,
    names::Named,
    save::SaveFile,
};

pub fn order(campaign: &mut Campaign, words: &str) {
    let command = read_command(campaign.game(), &Word::split(words)).unwrap();
    campaign.batch(Issued::by_organizer(Moment::EPOCH)).apply(&command).unwrap();
}

/// In memory where the system has such a folder, so that the disk's sync is left out.
pub fn saved(campaign: Campaign) -> (tempfile::TempDir, SaveFile) {
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let file = SaveFile::create(&folder.path().join("save.toml"), campaign).unwrap();
    (folder, file)
}

pub fn bench_opening(bencher: Bencher, campaign: Campaign) {
    let (_folder, file) = saved(campaign);
    bencher.bench_local(|| SaveFile::open_lazily(file.path()).unwrap());
}

pub fn bench_ordering(bencher: Bencher, campaign: Campaign) {
    let (_folder, mut file) = saved(campaign);
    let game = file.campaign().game();
    let banner = game.view(Viewer::Organizer).panes.orders[0].subject;
    let banner = Named::name(&banner, game.names());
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
