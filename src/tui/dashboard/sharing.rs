//! What leaves the dashboard: reports, reminders and receipts, to the clipboard or a file.

use super::{Dashboard, Dialog, Menu, dialogs::handout::Handout};
use crate::{
    engine::{Audience, Page, Viewer},
    form::{Choice, Form, Halt, Refusal},
    names::{FactionId, Named},
    picture::{ClubPicture, MapPainter},
    report::{self, Format},
    save::Error,
};
use std::path::PathBuf;

/// Offered among the formats.
const PICTURE: &str = "map";

pub struct Report {
    turn: u32,
    reader: Option<FactionId>,
    /// `None` is the map as a picture.
    format: Option<Format>,
}

impl Dashboard {
    pub(super) fn report_form(&self, form: &mut Form) -> Result<Report, Halt> {
        let formats = Format::ALL.map(Format::id).into_iter().chain(self.user.organizes().then_some(PICTURE));
        let format = form.choose(Choice::new("the format", formats.map(String::from)))?;
        let readers = self.view.names.faction_ids().filter(|&faction| self.viewer().sees(Audience::Only(faction)));
        let reader = form.maybe("everyone", Choice::new("who it is for", readers))?;
        let live = self.file.campaign();
        let turn = form.amount("the turn", live.first_turn()..=live.game().turn(), self.view.turn)?;
        Ok(Report { turn, reader, format: Format::ALL.into_iter().find(|known| known.id() == format) })
    }

    fn report_handout(
        &self,
        Report { turn, reader, format }: Report,
        picture: Option<&ClubPicture>,
    ) -> Result<Handout, Refusal> {
        let campaign = self.file.campaign();
        let whose = reader.map_or("", |reader| &self.view.names.faction(reader).id);
        let name = format!("{} turn {turn} {whose}", campaign.name);
        let Some(format) = format else {
            let viewer = reader.map_or(Viewer::Public, Viewer::Faction);
            return Ok(Handout::picture(&name, MapPainter::of(campaign).on(picture).map_svg(campaign, turn, viewer)?));
        };
        let page = report::turn_page(campaign, turn, reader)?;
        let preview = Page { title: format!("{}, to go out as {}", page.title, format.id()), ..page };
        Ok(Handout::text(&name, preview, report::render(campaign, Some(turn), reader, format, picture)?, format))
    }

    pub(super) fn make_report(&mut self, report: Report) {
        let has_map = report.format.is_none_or(|format| format == Format::Html);
        let picture = if has_map { self.file.picture() } else { Ok(None) };
        match self.report_handout(report, picture.as_ref().ok().and_then(Option::as_ref)) {
            Ok(handout) => self.hand_out(handout),
            Err(refusal) => return self.report(refusal),
        }
        if let Err(warning) = picture {
            self.notify(format!("Note: {warning}."));
        }
    }

    fn hand_out(&mut self, handout: Handout) {
        let is_picture = !handout.is_text();
        self.dialogs = vec![Dialog::Handout(handout)];
        if is_picture {
            self.ask_for_file();
        }
    }

    pub(super) fn copy_handout(&mut self) {
        let Some((piece, number, total)) = self.handout().map(Handout::next_piece) else { return };
        let otherwise = if self.user.organizes() { "f writes a file" } else { "`ssh HOST report` prints it" };
        self.clipboard = Some(piece);
        self.notify(match total {
            1 => format!("Sent to the clipboard. If your terminal drops that, {otherwise}."),
            _ => format!("Sent {number} of {total} pieces to the clipboard; c sends the next."),
        });
    }

    pub(super) fn remind(&mut self, only: Option<FactionId>) {
        let view = self.campaign().view_to_pass_on(only);
        self.hand_out(Handout::plain("reminder", report::reminder(&self.campaign().name, &view, only, self.now)));
    }

    pub(super) fn show_receipt(&mut self, faction: FactionId) {
        if let Some((_, page)) = self.receipts.iter().find(|(to, _)| *to == faction) {
            self.hand_out(Handout::plain(&format!("receipt {}", faction.name(&self.view.names)), page.clone()));
        }
    }

    fn handout(&mut self) -> Option<&mut Handout> {
        if let Some(Dialog::Handout(handout)) = self.dialogs.first_mut() { Some(handout) } else { None }
    }

    pub(super) fn ask_for_file(&mut self) {
        if let Some(name) = self.handout().map(|handout| handout.file_name.clone()) {
            self.open_menu(Menu::File(name));
        }
    }

    pub(super) fn write_handout(&mut self, path: PathBuf) {
        let allowed = self.user.actor.must_organize().map_err(Error::from);
        let Some(handout) = self.handout() else { return };
        match allowed.and_then(|()| handout.write(&path)) {
            Ok(()) => {
                self.dialogs.clear();
                self.notify(format!("Wrote {}.", std::path::absolute(&path).unwrap_or(path).display()));
            }
            Err(error) => self.report(error),
        }
    }
}
