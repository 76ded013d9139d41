//! The campaigns in the user's folder, and the way to a new one.

use super::{
    Input, Key,
    app::Next,
    canvas::Canvas,
    dashboard::Dashboard,
    keys::{Bindings, Motion},
    pager::Pager,
    picker::{Picker, Stage, advance},
    wizard::{self, Plan},
};
use crate::{
    engine::{Value, Viewer},
    report::{self, clip, pad, wrap},
    rules,
    save::{self, Error, Folder, SaveFile},
    text::printable,
};
use itertools::Itertools;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::Line,
};
use std::path::PathBuf;

pub struct Lobby {
    folder: Folder,
    campaigns: Vec<Listed>,
    /// The row after the campaigns starts a new one.
    cursor: usize,
    wizard: Option<Box<Picker>>,
    /// Help or an error, over everything else.
    page: Option<Pager>,
}

struct Listed {
    path: PathBuf,
    name: String,
    state: String,
}

#[derive(Clone)]
enum Action {
    Shift(Motion),
    Confirm,
    Pick(Value),
    New,
    Back,
    Help,
    Quit,
}

fn list(path: PathBuf) -> Listed {
    match SaveFile::open(&path) {
        Ok(file) => {
            let view = file.campaign().game().view(Viewer::Organizer);
            let (name, stem) =
                (&file.campaign().name, printable(&path.file_stem().unwrap_or_default().to_string_lossy()));
            Listed {
                name: if crate::text::slug(name) == stem { name.clone() } else { format!("{name} ({stem})") },
                state: format!("{}. {}", view.info.name, report::standing(&view)),
                path,
            }
        }
        Err(_) => {
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            Listed { name, state: "cannot be opened; Enter says why".into(), path }
        }
    }
}

fn create(Plan { setup, map, path }: Plan) -> Result<Dashboard, Error> {
    let read = rules::found(&setup, &|_, _| Ok(map.clone()), save::system_secret()?)?;
    let mut dashboard = Dashboard::new(SaveFile::create(&path, read.value)?);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let created = format!("Created. `wartable {name}` opens it again; every change is saved at once.");
    dashboard.notify(read.warnings.messages().map(|warning| format!("Note: {warning}.")).chain([created]).join(" "));
    Ok(dashboard)
}

impl Lobby {
    pub fn new(folder: Folder) -> Self {
        Self { campaigns: folder.saves().into_iter().map(list).collect(), folder, cursor: 0, wizard: None, page: None }
    }

    fn bindings(&self) -> Bindings<Action> {
        let mut keys = Bindings::new();
        match (&self.page, &self.wizard) {
            (Some(_), _) => keys.add(&[Key::Esc, Key::Enter], Action::Back, "close", "close this page"),
            (None, Some(wizard)) => {
                wizard.hotkeys().for_each(|(key, offer)| {
                    keys.add(&[key], Action::Pick(offer.value.clone()), "", "pick its option")
                });
                keys.add(&[Key::Enter], Action::Confirm, "next", "take this answer");
                keys.add(&[Key::Esc], Action::Back, "back", "go back one question");
            }
            (None, None) => {
                keys.add(&[Key::Enter], Action::Confirm, "open", "open the selected campaign");
                keys.add(&[Key::Char('n')], Action::New, "new campaign", "set up a new campaign");
            }
        }
        keys.motions(Action::Shift);
        keys.add(&[Key::Char('?'), Key::F1], Action::Help, "help", "this help");
        // A set-up is not saved until its end, so no letter may throw it away.
        let quit = if self.wizard.is_some() { &[Key::Ctrl('c')][..] } else { &[Key::Char('q'), Key::Ctrl('c')] };
        keys.add(quit, Action::Quit, "quit", "quit");
        keys.without(|key| self.page.is_none() && self.wizard.as_ref().is_some_and(|wizard| wizard.takes(key)))
    }

    pub fn handle(&mut self, input: Input, area: Rect) -> Next {
        match (input, self.wizard.as_mut().filter(|_| self.page.is_none())) {
            (Input::Key(key), Some(wizard)) if wizard.takes(key) => wizard.edit(key),
            (Input::Paste(text), Some(wizard)) => wizard.paste(&text),
            (Input::Key(key), _) => {
                return self.bindings().action(key).map_or(Next::Stay, |action| self.act(action, area));
            }
            _ => {}
        }
        Next::Stay
    }

    fn act(&mut self, action: Action, area: Rect) -> Next {
        let source = &|filler: &mut dyn crate::engine::Filler| wizard::fill(&self.folder, filler);
        let mut opened = None;
        match (action, &mut self.page, &mut self.wizard) {
            (Action::Quit, ..) => return Next::Quit,
            (Action::Help, ..) => self.page = Some(Pager::new(self.bindings().help())),
            (Action::Shift(motion), Some(page), _) => page.scroll(motion, layout(area)[1]),
            (_, Some(_), _) => self.page = None,
            (Action::Shift(motion), _, Some(wizard)) => wizard.shift(motion),
            (Action::Shift(motion), ..) => self.cursor = motion.apply(self.cursor, self.campaigns.len() + 1, 10),
            (Action::Pick(value), _, Some(wizard)) => opened = wizard.enter(value, source).map(create),
            (Action::Confirm, _, Some(wizard)) => {
                opened = wizard.value().and_then(|value| wizard.enter(value, source)).map(create)
            }
            (Action::Back, _, wizard) => drop(wizard.take_if(|wizard| !wizard.back(source))),
            (Action::Confirm, ..) if self.cursor < self.campaigns.len() => {
                opened = Some(SaveFile::open(&self.campaigns[self.cursor].path).map(Dashboard::new));
            }
            (_, _, wizard) => {
                if let Ok(Stage::Asking(first)) = advance(Vec::new(), source) {
                    *wizard = Some(first);
                }
            }
        }
        match opened {
            Some(Ok(dashboard)) => return Next::Open(Box::new(dashboard)),
            Some(Err(error)) => self.page = Some(Pager::of_lines("That did not work", &error.to_string())),
            None => {}
        }
        Next::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let ([header, body, footer], theme) = (layout(area), canvas.theme);
        canvas.lines(header, [Line::styled(" wartable · map campaigns for tabletop wargames", theme.heading())]);
        match &self.wizard {
            Some(wizard) => {
                let so_far = wrap(&wizard.trail().join(" · "), usize::from(body.width).saturating_sub(2), "");
                canvas.lines(body, so_far.into_iter().map(|line| Line::styled(format!(" {line}"), theme.quiet())));
                wizard.draw(canvas, body, "New campaign", ["", ""]);
            }
            None => {
                let inside = canvas.frame(body, "Campaigns", &printable(&self.folder.0.display().to_string()), true);
                let width = usize::from(inside.width).saturating_sub(2);
                canvas.list(inside, self.campaigns.len() + 1, Some(self.cursor), true, |index| {
                    match self.campaigns.get(index) {
                        Some(Listed { name, state, .. }) => clip(&format!(" {}  {state}", pad(name, 24)), width).into(),
                        None => " New campaign (guided set-up)".into(),
                    }
                });
            }
        }
        self.page.iter().for_each(|page| page.draw(canvas, body));
        canvas.lines(footer, [self.bindings().footer(footer.width.into(), 2, theme)]);
    }
}

fn layout(area: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(area)
}
