//! What leaves the dashboard: reports, reminders and receipts, to the clipboard or a file.

use super::{Dashboard, Dialog, Menu};
use crate::{
    engine::{Audience, Page, Viewer},
    form::{Choice, Form, Halt, Refusal},
    names::{FactionId, Named},
    picture,
    report::{self, Format},
    save::{self, Error},
    text::{count, slug},
    tui::pager::Pager,
};
use std::path::Path;

/// Offered among the formats.
const PICTURE: &str = "map";

pub struct Handout {
    /// What to call its file.
    name: String,
    content: Content,
    /// How many pieces have been sent to the clipboard.
    copied: usize,
}

enum Content {
    Text(String, Format),
    Svg(String),
}

pub struct Report {
    turn: u32,
    reader: Option<FactionId>,
    /// `None` is the map as a picture.
    format: Option<Format>,
}

impl Handout {
    pub fn is_text(&self) -> bool {
        matches!(self.content, Content::Text(..))
    }
}

impl Content {
    /// A picture's format goes by the ending of `path`.
    fn write(&self, path: &Path) -> Result<(), Error> {
        match (self, picture::Format::of_file(path)) {
            (Self::Text(text, _), _) | (Self::Svg(text), Some(picture::Format::Svg)) => {
                save::write_whole(path, text.as_bytes())
            }
            (Self::Svg(svg), Some(picture::Format::Png)) => {
                save::write_whole(path, &picture::png(svg).map_err(|fault| Error::Other(fault.to_string()))?)
            }
            (Self::Svg(_), None) => Err(Refusal::Unreadable(picture::Format::ENDINGS.into()).into()),
        }
    }
}

impl Dashboard {
    pub(super) fn report_form(&self, form: &mut Form) -> Result<Report, Halt> {
        let formats = Format::ALL.map(Format::id).into_iter().chain(self.user.organizes().then_some(PICTURE));
        let format = form.choose(Choice::new("the format", formats.map(String::from)))?;
        let readers = self.view.names.faction_ids().filter(|&faction| self.viewer().sees(Audience::Only(faction)));
        let reader = form.maybe("everyone", Choice::new("whom it is for", readers))?;
        let live = self.file.campaign();
        let turn = form.amount("the turn", live.first_turn()..=live.game().turn(), self.view.turn)?;
        Ok(Report { turn, reader, format: Format::ALL.into_iter().find(|known| known.id() == format) })
    }

    pub(super) fn make_report(&mut self, Report { turn, reader, format }: Report) {
        let campaign = self.file.campaign();
        let whose = reader.map(|reader| format!("-{}", self.view.names.faction(reader).id)).unwrap_or_default();
        let name = format!("{}-turn-{turn}{whose}.{}", slug(&campaign.name), format.map_or("png", Format::extension));
        let make = || -> Result<(Pager, Content), Refusal> {
            let Some(format) = format else {
                let svg = picture::map_svg(campaign, turn, reader.map_or(Viewer::Public, Viewer::Faction))?;
                return Ok((Pager::of_text("Map", "A picture goes to a file, as PNG or SVG."), Content::Svg(svg)));
            };
            let page = report::turn_page(campaign, turn, reader)?;
            let preview = Page { title: format!("{}, to go out as {}", page.title, format.id()), ..page };
            Ok((Pager::new(preview), Content::Text(report::render(campaign, Some(turn), reader, format)?, format)))
        };
        match make() {
            Ok((pager, content)) => self.dialogs = vec![Dialog::Handout(pager, Handout { name, content, copied: 0 })],
            Err(refusal) => self.report(refusal),
        }
        if format.is_none() {
            self.ask_for_file();
        }
    }

    fn hand_out(&mut self, name: &str, page: Page) {
        let handout = Handout {
            name: format!("{}.txt", slug(name)),
            content: Content::Text(Format::Text.write(&page), Format::Text),
            copied: 0,
        };
        self.dialogs = vec![Dialog::Handout(Pager::new(page), handout)];
    }

    pub(super) fn remind(&mut self, only: Option<FactionId>) {
        let view = self.campaign().view_to_pass_on(only);
        self.hand_out("reminder", report::reminder(&self.campaign().name, &view, only, self.now));
    }

    pub(super) fn show_receipt(&mut self, faction: FactionId) {
        if let Some((_, page)) = self.receipts.iter().find(|(to, _)| *to == faction) {
            self.hand_out(&format!("receipt {}", faction.name(&self.view.names)), page.clone());
        }
    }

    fn handout(&mut self) -> Option<&mut Handout> {
        self.dialogs
            .iter_mut()
            .find_map(|dialog| if let Dialog::Handout(_, handout) = dialog { Some(handout) } else { None })
    }

    /// Discord's pieces go one at a time.
    pub(super) fn copy_handout(&mut self) {
        let otherwise = if self.user.organizes() { "f writes a file" } else { "`ssh HOST report` prints it" };
        let Some(Handout { content: Content::Text(text, format), copied, .. }) = self.handout() else { return };
        let pieces: Vec<String> = match format {
            Format::Discord => report::discord_messages(text),
            _ => vec![text.clone()],
        };
        let index = *copied % pieces.len().max(1);
        *copied += 1;
        self.notify(match pieces.len() {
            0 | 1 => format!("Sent to the clipboard. If your terminal drops that, {otherwise}."),
            all => format!("Sent {} of {} to the clipboard; c sends the next.", index + 1, count(all, "piece")),
        });
        self.clipboard = pieces.into_iter().nth(index);
    }

    pub(super) fn ask_for_file(&mut self) {
        if let Some(name) = self.handout().map(|handout| handout.name.clone()) {
            self.open_menu(Menu::File(name));
        }
    }

    pub(super) fn write_handout(&mut self, path: &Path) {
        let allowed = self.user.actor.must_organize().map_err(Error::from);
        let Some(Handout { content, .. }) = self.handout() else { return };
        match allowed.and_then(|()| content.write(path)) {
            Ok(()) => {
                self.dialogs.clear();
                self.notify(format!("Wrote {}.", std::path::absolute(path).unwrap_or_else(|_| path.into()).display()));
            }
            Err(error) => self.report(error),
        }
    }
}
