//! What goes out to the club at once: a folder of files, and messages to a Discord channel.

mod calendar;
mod discord;
mod folder;
mod sending;
mod webhook;

pub use sending::Outgoing;
pub use webhook::Webhook;

use crate::{
    engine::{Audience, Page, Viewer},
    form::Moment,
    history::Campaign,
    picture::{self, ClubPicture, MapPainter},
    report::{self, Format, ORDER_PAGE, Wording},
    save::{Error, Readers},
};
use std::path::Path;

const MAP: &str = "map.png";

#[derive(Clone)]
struct File {
    name: String,
    bytes: Vec<u8>,
}

impl File {
    fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// The format that the organizer last used in the dashboard.
pub fn club_format(campaign: &Campaign) -> Format {
    campaign.history().report_format.as_deref().and_then(Format::with_id).unwrap_or_default()
}

/// The finished turn, until the next is under way.
pub fn turn_to_report(campaign: &Campaign) -> u32 {
    let game = campaign.game();
    let turn = game.turn();
    let has_just_begun = !game.is_over() && turn > campaign.first_turn() && !campaign.history().is_under_way(turn);
    turn - u32::from(has_just_begun)
}

/// All that is to be posted now. It is all public.
pub struct Post {
    report: Page,
    files: Vec<File>,
}

impl Post {
    pub fn of(campaign: &Campaign, format: Format, picture: Option<&ClubPicture>, now: Moment) -> Result<Self, Error> {
        let game = campaign.game();
        let turn = turn_to_report(campaign);
        let view = campaign.view(Viewer::Public);
        let ending = format.extension();
        let map = MapPainter::of(campaign).on(picture).map_svg(campaign, game.turn(), Viewer::Public)?;
        let mut files = vec![
            File::new(format!("report.{ending}"), report::render(campaign, Some(turn), None, format, picture)?),
            File::new(MAP, picture::png(&map)?),
        ];
        if !game.is_over() {
            let mut sheets = Page::new(format!("{}: the games to be played", campaign.name));
            let games = view.panes.to_play.iter().filter_map(|&battle| view.sheet(game, battle, now));
            games.for_each(|sheet| sheets.include(sheet));
            Wording::new(game.club(), &view).reword(&mut sheets);
            if !sheets.blocks.is_empty() {
                files.push(File::new(format!("sheets.{ending}"), format.write(&sheets)));
            }
            files.push(File::new(ORDER_PAGE, report::order_page(campaign, picture)?));
            files.extend(calendar::of(campaign, &view, now).map(|dates| File::new("dates.ics", dates)));
        }
        Ok(Self { report: report::turn_page(campaign, turn, None)?, files })
    }

    /// Takes the place of the last post in `folder`. Returns the files' names.
    pub fn write(&self, folder: &Path) -> Result<Vec<String>, Error> {
        folder::replace(folder, &self.files, Readers::Anyone)
    }
}

/// Writes the briefing of each faction that is still in, and whose secrets no seal hides. Returns the files' names.
pub fn write_briefings(campaign: &Campaign, picture: Option<&ClubPicture>, to: &Path) -> Result<Vec<String>, Error> {
    let organizer = campaign.game().club().organizer();
    let view = campaign.view(Viewer::Public);
    let mut files = Vec::new();
    for faction in view.panes.factions.iter().filter(|it| !it.out && organizer.sees(Audience::Only(it.id))) {
        let name = format!("{}-turn-{}.html", view.names.faction(faction.id).id, view.turn);
        files.push(File::new(name, report::render(campaign, None, Some(faction.id), Format::Html, picture)?));
    }
    folder::replace(to, &files, Readers::Owner)
}
