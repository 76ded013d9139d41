//! The campaigns in the user's folder, and the way to a new one.

use super::{
    Burst, Input, Key, MapEditor, User,
    app::Next,
    canvas::{Canvas, Cursor, widest},
    config::{Keymap, Shortcut},
    dashboard::Dashboard,
    keys::{Bindings, Motion},
    pager::Pager,
    wizard::{self, Outcome, Plan, Wizard},
};
use crate::{
    engine::{Page, Viewer},
    form::Value,
    report::{self, clip, pad},
    rules,
    save::{self, Error, Folder, SaveFile},
    text::{printable, quoted, slug},
};
use itertools::Itertools;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::Line,
};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

/// The campaigns that a page key passes.
const PAGE: usize = 10;
const PASTE_HERE: &str = "To give orders, open their campaign first, and paste them there.";

pub struct Lobby {
    pub keymap: Keymap,
    folder: Folder,
    campaigns: Vec<Listed>,
    /// The row after the campaigns starts a new one.
    cursor: usize,
    wizard: Option<Box<Wizard>>,
    /// The answer that led to the map editor.
    detour: Option<Value>,
    /// Help or an error, over everything else.
    page: Option<Pager>,
    /// The keys of the bursts that the open page asks about.
    held: Vec<Key>,
}

struct Listed {
    path: PathBuf,
    name: String,
    /// What to type to open it, in brackets, unless that is plain from its name.
    stem: String,
    state: String,
}

#[derive(Clone)]
enum Action {
    Move(Motion),
    Confirm,
    Pick(Value),
    New,
    Back,
    Replay,
    Help,
    Quit,
}

impl Listed {
    fn read(path: PathBuf) -> Self {
        let Ok(file) = SaveFile::open_lazily(&path) else {
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            return Self { name, stem: String::new(), state: "cannot be opened; Enter says why".into(), path };
        };
        let name = &file.campaign().name;
        let view = file.campaign().game().view(Viewer::Organizer);
        let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        Self {
            name: name.clone(),
            stem: if slug(name) == stem { String::new() } else { format!(" ({stem})") },
            state: format!("{}. {}", view.info.name, report::standing(&view)),
            path,
        }
    }

    /// In `width` columns. The stem is cut last.
    fn title(&self, width: usize) -> String {
        pad(&(clip(&self.name, width.saturating_sub(self.stem.width())) + &self.stem), width)
    }
}

fn create(Plan { setup, map, path }: &Plan) -> Result<Dashboard, Error> {
    let read = rules::create(setup, &wizard::loader(map), save::system_secret()?)?;
    // All the answers would be lost with a refusal, and the picture can be attached later.
    let (pictured, unpictured) = match save::Pictured::named_by(&read.value.game().names().map, map.name.as_ref()) {
        Ok(pictured) => (pictured, None),
        Err(error) => (None, Some(format!("Note: {error}. `wartable map attach` adds the picture later."))),
    };
    let mut dashboard = Dashboard::new(SaveFile::create_on(path, read.value, pictured)?, User::ORGANIZER);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let created = format!("Created. `wartable {name}` opens it again; every change is saved at once.");
    let notes = read.warnings.messages().map(|warning| format!("Note: {warning}."));
    dashboard.notify(notes.chain(unpictured).chain([created]).join(" "));
    Ok(dashboard)
}

impl Lobby {
    pub fn new(folder: Folder) -> Self {
        Self {
            campaigns: folder.saves().into_iter().map(Listed::read).collect(),
            folder,
            cursor: 0,
            keymap: Keymap::default(),
            wizard: None,
            detour: None,
            page: None,
            held: Vec::new(),
        }
    }

    fn bindings(&self) -> Bindings<Action> {
        let mut keys = Bindings::new();
        if !self.held.is_empty() {
            keys.add_replay(Action::Replay);
        }
        match (&self.page, &self.wizard) {
            (Some(_), _) => keys.add(&[Key::Esc, Key::Enter], Action::Back, "close", "close this page"),
            (None, Some(wizard)) => match wizard.picker() {
                Some(picker) => {
                    picker.bind_hotkeys(&mut keys, Action::Pick);
                    keys.add(&[Key::Enter], Action::Confirm, "next", "take this answer");
                    keys.add(&[Key::Esc], Action::Back, "back", "go back one question, or give up a change");
                }
                None => {
                    let label = if wizard.plan().is_some() { "create" } else { "change" };
                    let help = "change the selected answer, or create the campaign";
                    keys.add(&[Key::Enter], Action::Confirm, label, help);
                    keys.add(&[Key::Esc], Action::Back, "back", "go back to the last question");
                }
            },
            (None, None) => {
                keys.add(&[Key::Enter], Action::Confirm, "open", "open the selected campaign");
                keys.add(&[Key::Char('n')], Action::New, "new campaign", "set up a new campaign");
            }
        }
        keys.motions(Action::Move);
        keys.add(&self.keymap.keys(Shortcut::Help), Action::Help, "help", "this help");
        // A set-up is not saved until its end, so no letter may throw it away.
        let quit = if self.wizard.is_some() { vec![Key::Ctrl('c')] } else { self.keymap.keys(Shortcut::Quit) };
        keys.add(&quit, Action::Quit, "quit", "quit");
        keys.without(|key| self.page.is_none() && self.wizard.as_ref().is_some_and(|wizard| wizard.takes(key)))
    }

    pub fn handle(&mut self, input: Input, area: Rect) -> Next {
        match (input, self.wizard.as_mut().filter(|_| self.page.is_none())) {
            (Input::Key(key), Some(wizard)) if wizard.takes(key) => wizard.press(key),
            (Input::Paste(text), Some(wizard)) => wizard.paste(&text),
            (Input::LongerPaste { text, known }, Some(wizard)) => wizard.paste(&text[known..]),
            (Input::Burst(burst), Some(wizard))
                if burst.is_one_line() && wizard.picker().is_some_and(|picker| picker.takes_all(&burst.text())) =>
            {
                return self.press_all(burst.unpressed(), area);
            }
            (Input::Key(key), _) => {
                return self.bindings().action(key).map_or(Next::Stay, |action| self.act(action, area));
            }
            (Input::Burst(burst), _) => self.hold(&burst),
            (Input::Paste(_), None) if self.held.is_empty() => self.page = Some(Pager::of_text("Not read", PASTE_HERE)),
            _ => {}
        }
        Next::Stay
    }

    /// There is no campaign to read a burst as a message for, so it is only shown.
    fn hold(&mut self, burst: &Burst) {
        self.held.extend(burst.unpressed());
        let mut page = Page::new("Typed or pasted?");
        page.text(format!("This came all at once. If you typed it, {} runs it as keys. {PASTE_HERE}", Burst::REPLAY));
        page.text(quoted(&burst.text()));
        self.page = Some(Pager::new(page));
    }

    /// Those that follow the opening of a campaign are that campaign's.
    fn press_all(&mut self, keys: &[Key], area: Rect) -> Next {
        let mut keys = keys.iter();
        match Next::first_of(keys.by_ref().map(|&key| self.handle(Input::Key(key), area))) {
            Next::Open(mut dashboard) => match dashboard.press_all(keys.as_slice(), area) {
                Next::Stay => Next::Open(dashboard),
                end => end,
            },
            next => next,
        }
    }

    fn act(&mut self, action: Action, area: Rect) -> Next {
        let [_, body, _] = layout(area);
        match (action, &mut self.page) {
            (Action::Quit, _) => return Next::Quit,
            (Action::Help, _) => self.page = Some(Pager::new(self.bindings().help())),
            (Action::Move(motion), Some(page)) => page.scroll(motion, body),
            (Action::Replay, _) => {
                self.page = None;
                let keys = std::mem::take(&mut self.held);
                return self.press_all(&keys, area);
            }
            (_, Some(_)) => {
                self.page = None;
                self.held.clear();
            }
            (action, None) => {
                match if self.wizard.is_some() { self.act_in_wizard(action) } else { self.act_in_list(action) } {
                    Ok(Next::Open(mut dashboard)) => {
                        dashboard.keymap = self.keymap.clone();
                        return Next::Open(dashboard);
                    }
                    Ok(next) => return next,
                    Err(error) => self.page = Some(Pager::of_text("That did not work", &error.to_string())),
                }
            }
        }
        Next::Stay
    }

    fn act_in_list(&mut self, action: Action) -> Result<Next, Error> {
        match (action, self.campaigns.get(self.cursor)) {
            (Action::Move(motion), _) => self.cursor = motion.apply(self.cursor, self.campaigns.len() + 1, PAGE),
            (Action::Confirm, Some(listed)) => {
                return Ok(Next::Open(Box::new(Dashboard::new(SaveFile::open_lazily(&listed.path)?, User::ORGANIZER))));
            }
            _ => self.wizard = Some(Box::new(Wizard::new(self.folder.clone()))),
        }
        Ok(Next::Stay)
    }

    fn act_in_wizard(&mut self, action: Action) -> Result<Next, Error> {
        let Some(wizard) = &mut self.wizard else { return Ok(Next::Stay) };
        let mut entered = None;
        match action {
            Action::Move(motion) => wizard.move_cursor(motion),
            Action::Pick(value) => entered = Some(value),
            Action::Confirm => match wizard.plan() {
                Some(plan) => return Ok(Next::Open(Box::new(create(plan)?))),
                None => entered = wizard.value(),
            },
            _ => {
                self.wizard.take_if(|wizard| !wizard.back());
                return Ok(Next::Stay);
            }
        }
        let outcome = entered.clone().and_then(|value| wizard.enter(value));
        if let Some(mistakes) = wizard.take_long_error() {
            self.page = Some(Pager::of_text("Fix the file, then try it again; your answers are kept", &mistakes));
        }
        Ok(match outcome {
            None | Some(Outcome::Plan(_)) => Next::Stay,
            Some(Outcome::Edit { map, picture, rules }) => {
                self.detour = entered;
                Next::Edit(Box::new(MapEditor::open(&map, Some(&picture), Some(rules))?))
            }
        })
    }

    /// After the map editor, the set-up moves on if there is a map file now.
    pub fn resume(&mut self) {
        if let Some((wizard, value)) = self.wizard.as_mut().zip(self.detour.take()) {
            wizard.enter(value);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let ([header, body, footer], theme) = (layout(area), canvas.theme);
        canvas.lines(header, [Line::styled(" wartable · map campaigns for tabletop wargames", theme.heading())]);
        match &self.wizard {
            Some(wizard) => wizard.draw(canvas, body),
            None => self.draw_campaigns(canvas, body),
        }
        if let Some(page) = &self.page {
            page.draw(canvas, body);
        }
        canvas.footer(footer, &self.bindings(), |action| matches!(action, Action::Help | Action::Quit));
    }

    fn draw_campaigns(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(area, "Campaigns", &printable(&self.folder.0.display().to_string()), true);
        let width = usize::from(inside.width).saturating_sub(2);
        let name_width = widest(self.campaigns.iter().map(|listed| listed.name.clone() + &listed.stem)).min(width / 2);
        let cursor = Cursor { row: Some(self.cursor), anchor: self.cursor, focused: true };
        canvas.list(inside, self.campaigns.len() + 1, cursor, |index| match self.campaigns.get(index) {
            Some(listed) => clip(&format!(" {}  {}", listed.title(name_width), listed.state), width).into(),
            None => " New campaign (guided set-up)".into(),
        });
    }
}

fn layout(area: Rect) -> [Rect; 3] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(area)
}
