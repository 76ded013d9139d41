//! The campaign as a folder of pages that link to each other and to nothing else.

use super::{
    Format, Wording,
    chapter::Chapter,
    format::MADE_BY,
    order_page::{self, ORDER_PAGE},
    pages,
    proof::{Proof, page::check_page},
    story::Story,
    turn,
};
use crate::{
    engine::{Block, Page, Viewer},
    history::Campaign,
    picture::{self, ClubPicture, MapPainter},
    save::{Error, Readers, read_picture, write_file, write_one_of_many},
};
use std::{
    fs,
    io::Read,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

const INDEX: &str = "index.html";
const RULES: &str = "rules.html";
const CHECK: &str = "check.html";
const CHRONICLE: &str = "chronicle.html";
/// [`MADE_BY`], and a page's menu after its style sheet, stand within this many bytes of the start of each file.
const HEAD: u64 = 16 << 10;

struct File {
    name: String,
    text: String,
}

/// Writes the site into `folder`, and returns how many files it has. Only files of an earlier site are replaced
/// or removed.
pub fn publish(campaign: &Campaign, picture: Option<&ClubPicture>, folder: &Path) -> Result<usize, Error> {
    let turns = campaign.first_turn()..=campaign.game().turn();
    let of_turns = turns.clone().flat_map(|turn| [map_file(turn), turn_file(turn)]);
    let paths: Vec<PathBuf> = of_turns
        .chain([CHRONICLE.into(), RULES.into(), CHECK.into(), ORDER_PAGE.into(), INDEX.into()])
        .map(|name| folder.join(name))
        .collect();
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok() && !head_of(path).contains(MADE_BY)) {
        let path = path.display();
        return Err(Error::Other(format!("{path} was not written by wartable; move it, or publish to another folder")));
    }
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let write = |file: File| write_one_of_many(&folder.join(file.name), file.text.as_bytes(), Readers::Anyone);
    let picture_file = picture.map(|picture| folder.join(ClubPicture::name_of(picture.jpeg())));
    if let Some((path, picture)) = picture_file.as_ref().zip(picture) {
        write_one_of_many(path, picture.jpeg(), Readers::Anyone)?;
    }
    // The index is last, so that it never links to a page that could not be written.
    let index = write_pages(campaign, picture, turns, write)?;
    write_file(&folder.join(index.name), index.text.as_bytes(), Readers::Anyone)?;
    remove_stale(campaign.game().turn(), picture_file.as_deref(), folder)?;
    Ok(paths.len() + usize::from(picture.is_some()))
}

/// Nothing for a link, which is never ours, wherever it leads.
fn head_of(path: &Path) -> String {
    let mut head = Vec::new();
    if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        let _ = fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
    }
    String::from_utf8_lossy(&head).into()
}

/// Takes away the pages and maps of the turns that were undone, and any earlier picture.
fn remove_stale(last: u32, picture: Option<&Path>, folder: &Path) -> Result<(), Error> {
    let names =
        folder.read_dir().into_iter().flatten().flatten().filter_map(|file| file.file_name().into_string().ok());
    for name in names {
        let turn = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok().filter(|&turn| turn > last);
        let path = folder.join(&name);
        let is_old_picture = Some(path.as_path()) != picture && is_picture(&name, &path);
        if is_old_picture || turn.is_some_and(|turn| is_published(&name, &head_of(&path), turn)) {
            fs::remove_file(&path).map_err(Error::io("remove", &path))?;
        }
    }
    Ok(())
}

/// What `report` and `map draw` write under the same names is the user's: it has no menu, or no mark.
fn is_published(name: &str, head: &str, turn: u32) -> bool {
    let has_menu = || head.contains(MADE_BY) && head.contains(&format!("<a href=\"{}\">", map_file(turn)));
    name == turn_file(turn) && has_menu() || name == map_file(turn) && head.starts_with(&map_mark())
}

/// Only ours has a name that follows from its bytes.
fn is_picture(name: &str, path: &Path) -> bool {
    name.starts_with("picture-")
        && path.symlink_metadata().is_ok_and(|found| found.is_file())
        && read_picture(path).is_ok_and(|jpeg| ClubPicture::name_of(&jpeg) == name)
}

fn map_mark() -> String {
    format!("<!-- {MADE_BY} -->\n")
}

/// Writes each page as it is made, since a long campaign's would fill the memory. Returns the index, unwritten.
fn write_pages(
    campaign: &Campaign,
    picture: Option<&ClubPicture>,
    turns: RangeInclusive<u32>,
    write: impl Fn(File) -> Result<(), Error>,
) -> Result<File, Error> {
    let painter = MapPainter::of(campaign);
    let on_picture = picture.map(|picture| MapPainter::of(campaign).linked_to(picture));
    let map_link = if picture.is_some() { "Plain map" } else { "Map" };
    let mut chapter = Some(Chapter::of(campaign, *turns.end())?);
    let mut index = Page::new(&campaign.name);
    // The history is read backwards, so these lists have the newest first.
    let mut reports = Vec::new();
    let mut summaries = Vec::new();
    let mut proofs = Vec::new();
    while let Some(current) = chapter {
        let story = Story::of(&current)?;
        let draw = |painter: &MapPainter| painter.map_svg(&current.end, current.turn, Viewer::Public);
        // An SVG file loads no other, and a copy of the picture in each would swell the site: these are our drawing.
        let drawing = draw(&painter)?;
        write(File { name: map_file(current.turn), text: map_mark() + &drawing })?;
        let map = on_picture.as_ref().map_or(Ok(drawing), draw)?;
        if current.turn == *turns.end() {
            overview(&mut index, &story, map.clone());
        }
        if current.is_finished() {
            summaries.push([Block::Heading(current.name()), story.summary()]);
        }
        let report = turn::page(&current, &story, None, Some(map))?;
        write(html(turn_file(current.turn), report, links_of(current.turn, &turns, map_link)))?;
        proofs.push(Proof::of(&current));
        reports.push(link(&current.name(), turn_file(current.turn)));
        chapter = current.previous()?;
    }
    let chart = Block::Picture(picture::chart_svg(campaign, *turns.end())?);
    index.blocks.push(chart.clone());
    index.part("Reports");
    index.blocks.extend(reports.into_iter().rev());

    let view = campaign.game().view(Viewer::Public);
    let mut chronicle = Page::new(format!("{}: the chronicle", campaign.name));
    chronicle.aside(format!("{}.", pages::standing(&view)));
    chronicle.blocks.push(chart);
    chronicle.blocks.extend(summaries.into_iter().rev().flatten());
    let mut rules = campaign.game().house_page();
    rules.blocks.insert(0, Block::Aside(campaign.name.clone()));
    let wording = Wording::new(&view.club, &view);
    [&mut index, &mut chronicle, &mut rules].into_iter().for_each(|page| wording.reword(page));
    let latest = || [link("Latest report", turn_file(*turns.end()))];
    let orders = order_page::with_menu(campaign, picture, menu(ORDER_PAGE, latest()))?;
    write(File { name: ORDER_PAGE.into(), text: orders })?;
    write(File { name: CHECK.into(), text: check_page(&campaign.name, &proofs, menu(CHECK, latest())) })?;
    write(html(RULES.into(), rules, latest()))?;
    write(html(CHRONICLE.into(), chronicle, latest()))?;
    Ok(html(INDEX.into(), index, latest()))
}

/// How the campaign stands, from the story of its last turn.
fn overview(page: &mut Page, story: &Story, map: String) {
    let Story { before, after, .. } = story;
    page.aside(format!("{}. {}.", after.view.info.name, pages::standing(&after.view)));
    super::dues::announcement(page, &after.view, after.view.turn);
    page.blocks.extend([story.opening(), Block::Picture(map)]);
    page.part("Standings");
    page.blocks.extend(after.table(before));
}

fn links_of(turn: u32, turns: &RangeInclusive<u32>, map: &str) -> impl Iterator<Item = Block> {
    let earlier = (turn > *turns.start()).then(|| link("Previous", turn_file(turn - 1)));
    let later = (turn < *turns.end()).then(|| link("Next", turn_file(turn + 1)));
    earlier.into_iter().chain(later).chain([link(map, map_file(turn))])
}

fn map_file(turn: u32) -> String {
    format!("map-{turn}.svg")
}

fn turn_file(turn: u32) -> String {
    format!("turn-{turn}.html")
}

fn link(text: &str, file: String) -> Block {
    Block::Link { text: text.into(), file }
}

fn html(name: String, mut page: Page, more: impl IntoIterator<Item = Block>) -> File {
    page.blocks.splice(..0, menu(&name, more));
    File { name, text: Format::Html.write(&page) }
}

/// The links on the page with this `name`.
fn menu(name: &str, more: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let pages = [
        ("Campaign", INDEX),
        ("Give orders", ORDER_PAGE),
        ("Chronicle", CHRONICLE),
        ("Rules", RULES),
        ("Check the dice", CHECK),
    ];
    let links = pages.into_iter().map(|(text, file)| link(text, file.into())).chain(more);
    links.filter(|link| !matches!(link, Block::Link { file, .. } if file == name)).collect()
}
