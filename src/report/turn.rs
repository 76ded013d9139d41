//! The report of one turn.

use super::{
    Format, Wording, briefing,
    chapter::Chapter,
    dues::{self, announcement},
    order_page,
    proof::Proof,
    story::Story,
};
use crate::{
    club::View,
    engine::{Block, Focus, Page, Viewer},
    form::Refusal,
    history::{AuditEntry, Campaign, Note},
    names::{FactionId, Named},
    picture::{ClubPicture, MapPainter},
    text::capitalised,
};

/// The report of `turn`, or of the turn in play: the public one, or the briefing of `faction`. In HTML its map is
/// drawn on `picture`, and the briefing for the phase in play is an order page too.
pub fn render(
    campaign: &Campaign,
    turn: Option<u32>,
    faction: Option<FactionId>,
    format: Format,
    picture: Option<&ClubPicture>,
) -> Result<String, Refusal> {
    let chapter = chapter_for(campaign, turn.unwrap_or(campaign.game().turn()), faction)?;
    let viewer = faction.map_or(Viewer::Public, Viewer::Faction);
    let painter = (format == Format::Html).then(|| MapPainter::of(campaign).on(picture));
    let map = painter.as_ref().map(|painter| painter.map_svg(&chapter.end, chapter.turn, viewer)).transpose()?;
    let page = page(&chapter, &Story::of(&chapter)?, faction, map)?;
    Ok(match painter.filter(|_| faction.is_some() && chapter.is_current()) {
        Some(painter) => order_page::script(campaign, faction, &painter).write(&page),
        None => format.write(&page),
    })
}

/// What [`render`] writes, without the map.
pub fn turn_page(campaign: &Campaign, turn: u32, faction: Option<FactionId>) -> Result<Page, Refusal> {
    let chapter = chapter_for(campaign, turn, faction)?;
    page(&chapter, &Story::of(&chapter)?, faction, None)
}

fn chapter_for(campaign: &Campaign, turn: u32, faction: Option<FactionId>) -> Result<Chapter<'_>, Refusal> {
    let chapter = Chapter::of(campaign, turn)?;
    if let Some(late) = faction.filter(|faction| faction.index() >= chapter.end.game().names().factions.len()) {
        let name = late.name(campaign.game().names());
        return Err(Refusal::NotNow(format!("{name} joined the campaign after turn {turn}")));
    }
    Ok(chapter)
}

pub(super) fn page(
    chapter: &Chapter,
    story: &Story,
    faction: Option<FactionId>,
    map: Option<String>,
) -> Result<Page, Refusal> {
    let Story { before, after, .. } = story;
    let viewer = faction.map_or(Viewer::Public, Viewer::Faction);
    let view = chapter.view(viewer);
    let mut page = Page::new(format!("{}: {}", chapter.live.name, chapter.name()));
    page.aside(dateline(chapter, &before.view, &view));
    if let Some(seal) = view.club.seal {
        page.aside(format!("The orders are sealed: {}.", dues::sealed(seal, &view.names)));
    }
    if let Some(faction) = faction {
        page.title += &format!(", briefing for {}", faction.name(&view.names));
        page.aside("This briefing holds your secrets. Do not pass it on.");
    }
    announcement(&mut page, &view, chapter.turn);
    page.blocks.push(story.opening());
    page.blocks.extend(map.map(Block::Picture));
    page.blocks.extend(story.body());
    for (battle, text) in view.club.stories(chapter.turn) {
        page.heading(battle);
        page.text(text);
    }
    let events = chapter.numbered(Viewer::Public)?.into_iter().map(|(_, told)| told).filter(|told| !told.heading);
    page.blocks
        .push(Block::Folded { title: "All that happened".into(), items: events.map(|told| told.text).collect() });

    page.part("Standings");
    page.blocks.extend(after.table(before));
    page.listed("On the map", after.holdings());
    if view.winners.is_none() {
        games(&mut page, chapter, &view);
        page.part(if chapter.is_finished() {
            format!("What is due in turn {}", view.turn)
        } else {
            "What is due".into()
        });
        if chapter.is_finished() {
            announcement(&mut page, &view, view.turn);
        }
        page.blocks.extend(dues::due(&chapter.view_of_dues(viewer)).blocks);
    }
    if let Some(faction) = faction {
        briefing::add(&mut page, chapter, &view, faction)?;
    }
    let record: Vec<String> = record(chapter).map(|note| capitalised(&note.sentence())).collect();
    if !record.is_empty() {
        page.part("On record");
        page.blocks.push(Block::List(record));
    }
    Wording::new(chapter.live.game().club(), &view).reword(&mut page);
    // Nothing of a user's may follow the dice, since `verify` reads the last block of them.
    Proof::of(chapter).add_to(&mut page);
    Ok(page)
}

fn dateline(chapter: &Chapter, before: &View, after: &View) -> String {
    let state = match chapter.is_finished() {
        true if after.winners.is_some() => "the end of the campaign".into(),
        true => "finished".into(),
        false => format!("so far, in the {} phase", capitalised(after.phase)),
    };
    let calendar = if chapter.turn == 0 { chapter.name() } else { before.calendar() };
    format!("{}. {calendar}, {state}.", after.info.name)
}

fn games(page: &mut Page, chapter: &Chapter, view: &View) {
    let sheet = |id| chapter.end.game().page(Viewer::Public, Focus::Battle(id));
    let sheets: Vec<Page> = view.panes.to_play.iter().copied().filter_map(sheet).collect();
    if !sheets.is_empty() {
        page.part("Games to be played");
        sheets.into_iter().for_each(|sheet| page.include(sheet));
    }
}

/// This turn's notes, and those that no other report would bring before the players: that the turn before was
/// reopened after its report was posted, and what was done in turns that have since been undone.
fn record(chapter: &Chapter) -> impl Iterator<Item = Note> {
    let latest = chapter.turn == chapter.live.game().turn();
    chapter.live.history().notes().into_iter().filter(move |note| {
        note.turn() == chapter.turn
            || (latest && note.turn() > chapter.turn)
            || chapter.turn.checked_sub(1).is_some_and(|previous| note.kind == AuditEntry::ReopenedTurn(previous))
    })
}
