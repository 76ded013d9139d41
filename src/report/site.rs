//! The campaign as a folder of pages that link to each other and to nothing else.

use super::{Format, chapter::Chapter, format::MADE_BY, pages, story::Story, turn};
use crate::{
    engine::{Block, Campaign, Page, Refusal, Viewer},
    picture,
    save::{Error, write_whole},
};
use std::{fs, io::Read, path::Path};

const INDEX: &str = "index.html";
const CHRONICLE: &str = "chronicle.html";
/// [`MADE_BY`] stands within this many bytes of the start of each file.
const HEAD: u64 = 512;

struct File {
    name: String,
    text: String,
}

/// Writes the site into `folder`, and returns how many files it has. Only files of an earlier site are replaced.
pub fn publish(campaign: &Campaign, folder: &Path) -> Result<usize, Error> {
    let files = files(campaign)?;
    fs::create_dir_all(folder).map_err(|source| Error::Io { action: "create", path: folder.into(), source })?;
    if let Some(path) = files.iter().map(|file| folder.join(&file.name)).find(|path| is_foreign(path)) {
        let path = path.display();
        return Err(Error::Other(format!("{path} was not written by wartable; move it, or publish to another folder")));
    }
    files.iter().try_for_each(|file| write_whole(&folder.join(&file.name), file.text.as_bytes()))?;
    Ok(files.len())
}

fn is_foreign(path: &Path) -> bool {
    let is_marked = || {
        let mut head = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
        read.is_ok() && String::from_utf8_lossy(&head).contains(MADE_BY)
    };
    path.symlink_metadata().is_ok_and(|found| !(found.is_file() && is_marked()))
}

/// The index is last, so that it never links to a page that could not be written.
fn files(campaign: &Campaign) -> Result<Vec<File>, Refusal> {
    let (last, chart) = (campaign.game().turn(), picture::chart_svg(campaign)?);
    let mut chapter = Some(Chapter::of(campaign, last)?);
    let mut index = Page::new(&campaign.name);
    let (mut files, mut turns, mut chronicle) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(current) = chapter {
        let (number, story) = (current.turn, Story::of(&current)?);
        let Story { before, after, .. } = &story;
        let map = picture::map_svg(&current.end, number, Viewer::Public)?;
        if number == last {
            index.aside(format!("{}. {}.", after.view.info.name, pages::standing(&after.view)));
            index.blocks.extend([story.opening(), Block::Picture(map.clone())]);
            index.part("Standings");
            index.blocks.extend(after.table(before));
        }
        if current.is_finished() {
            chronicle.push([Block::Heading(current.name()), story.summary()]);
        }
        let earlier = (number > campaign.first_turn()).then(|| link("Previous", turn_file(number - 1)));
        let later = (number < last).then(|| link("Next", turn_file(number + 1)));
        let map_file = format!("map-{number}.svg");
        let links = earlier.into_iter().chain(later).chain([link("Map", map_file.clone())]);
        files.push(File { name: map_file, text: format!("<!-- {MADE_BY} -->\n{map}") });
        files.push(html(turn_file(number), turn::page(&current, &story, None, Some(map))?, links));
        turns.push(link(&current.name(), turn_file(number)));
        chapter = current.previous()?;
    }
    turns.reverse();
    index.blocks.push(Block::Picture(chart.clone()));
    index.part("Reports");
    index.blocks.extend(turns);

    let mut tale = Page::new(format!("{}: the chronicle", campaign.name));
    tale.aside(format!("{}.", pages::standing(&campaign.game().view(Viewer::Public))));
    tale.blocks.push(Block::Picture(chart));
    tale.blocks.extend(chronicle.into_iter().rev().flatten());
    let latest = || [link("Latest report", turn_file(last))];
    files.extend([html(CHRONICLE.into(), tale, latest()), html(INDEX.into(), index, latest())]);
    Ok(files)
}

fn turn_file(turn: u32) -> String {
    format!("turn-{turn}.html")
}

fn link(text: &str, file: String) -> Block {
    Block::Link { text: text.into(), file }
}

fn html(name: String, mut page: Page, more: impl IntoIterator<Item = Block>) -> File {
    let links = [link("Campaign", INDEX.into()), link("Chronicle", CHRONICLE.into())].into_iter().chain(more);
    page.blocks.splice(..0, links.filter(|link| !matches!(link, Block::Link { file, .. } if *file == name)));
    File { name, text: Format::Html.write(&page) }
}
