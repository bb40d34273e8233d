//! The material editor: a table with a row for each character.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::Editing;
use super::actions::{self, ADD, CHANGE};
use super::editor::Editor;
use super::map_legend::MapLegend;
use crate::content::glyph::{Glyph, unblank};
use crate::content::legend::Legend;
use crate::content::toml_edits::words;
use crate::content::{Kind, Materials, Role, Subfolder};
use crate::grid::{Area, Cell, Grid};
use crate::launch::Setup;
use crate::studio::document::materials::{List, spelled};
use crate::studio::document::notes::Fields;
use crate::studio::document::{Document, Origin};
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::{self, ACCENT, Page, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, rest_cursor};

#[derive(Clone, Copy)]
enum Column {
    /// A key of the legend.
    Words(&'static str),
    Listed(List),
    Role,
}

/// Each column that can be changed, with its heading and its width.
const COLUMNS: [(Column, &str, usize); 7] = [
    (Column::Words("name"), "name", 18),
    (Column::Words("colour"), "colour", 8),
    (Column::Words("background"), "ground", 8),
    (Column::Words("glyph"), "drawn", 6),
    (Column::Listed(List::Solid), "solid", 6),
    (Column::Listed(List::Walkable), "walk", 5),
    (Column::Role, "role", 12),
];
/// The width of the character at the start of a row.
const LEAD: usize = 6;

type Counts = BTreeMap<char, usize>;

#[derive(Default)]
pub struct MaterialsEditing {
    row: usize,
    column: usize,
    /// How often each map uses each character.
    saved_maps: BTreeMap<String, Counts>,
    /// The same for a map that is being edited, which counts in place of its file.
    open_map: Option<(String, Counts)>,
    /// What that map's own legend says, which wins over the rest.
    pub(super) map_legend: MapLegend,
    /// Where the rows were last drawn, and the first of them.
    rows: (Area, usize),
}

/// The editor for the content's materials, or a page that says why there is none.
pub fn open(setup: &Setup) -> Result<Editor<MaterialsEditing>, Page> {
    let content = setup.content();
    let origin = Origin::named(&content, Kind::Materials, "solid")
        .unwrap_or_else(|| Origin::new_in(&content, Kind::Materials, "solid"));
    let document = Document::open(origin, &content)
        .map_err(|faults| Page::faults("The materials cannot be opened", &faults))?;
    Ok(Editor::new(setup, document))
}

impl Editing for MaterialsEditing {
    const DRAWS: bool = false;
    const ACTIONS: &[Action] = &actions::TABLE;
    const HINTS: &[(Action, &str)] = &[(ADD, "add"), (CHANGE, "change"), (Action::BACK, "back")];

    fn refresh(editor: &mut Editor<Self>) {
        let content = editor.setup.content();
        let counted = |name: String| {
            Some((name.clone(), count(content.map(format!("{name}.txt")).ok()?.cells())))
        };
        editor.editing.saved_maps =
            content.names(Subfolder::Maps).into_iter().filter_map(counted).collect();
    }

    fn update(editor: &mut Editor<Self>, input: &Input, context: &Context) -> Option<Next> {
        let characters = editor.characters();
        // A scene is told that it is shown, and can be left, on a screen of any size.
        let table = &mut editor.editing;
        let page = (context.size().height as usize).saturating_sub(5);
        let selected = characters.get(table.row).copied();
        match *input {
            Input::Action(Action::UP) | Input::Mouse(Mouse::WheelUp, _) => {
                table.row = table.row.saturating_sub(1)
            }
            Input::Action(Action::DOWN) | Input::Mouse(Mouse::WheelDown, _) => table.row += 1,
            Input::Action(Action::PAGE_UP) => table.row = table.row.saturating_sub(page),
            Input::Action(Action::PAGE_DOWN) => table.row += page,
            Input::Action(Action::LEFT) => table.column = table.column.saturating_sub(1),
            Input::Action(Action::RIGHT) => {
                table.column = (table.column + 1).min(COLUMNS.len() - 1)
            }
            Input::Action(ADD) => editor.ask_for_new(selected.filter(|&c| !editor.is_defined(c))),
            Input::Action(CHANGE) => editor.change(selected?),
            Input::Action(Action::DELETE) => editor.remove(selected?),
            Input::Mouse(Mouse::Press, place) if table.rows.0.contains(place) => {
                let Cell { x, y } = table.rows.0.local(place);
                let ends = COLUMNS.iter().scan(LEAD, |end, (.., width)| {
                    *end += width + 1;
                    Some(*end)
                });
                let clicked = (
                    table.rows.1 + y as usize,
                    ends.take_while(|&end| end <= x as usize).count().min(COLUMNS.len() - 1),
                );
                // The first click selects, and the second changes.
                if std::mem::replace(&mut table.row, clicked.0) == clicked.0
                    && table.column == clicked.1
                {
                    editor.change(selected?);
                }
                editor.editing.column = clicked.1;
            }
            _ => return None,
        }
        editor.editing.row = editor.editing.row.min(editor.characters().len().saturating_sub(1));
        Some(Next::Stay)
    }

    fn render(editor: &mut Editor<Self>, screen: &mut Buffer, area: Rect, _: &Context) {
        let characters = editor.characters();
        let materials = editor.materials().0;
        let own = editor.editing.map_legend.entries();
        let body = Rect { y: area.y + 1, height: area.height - 1, ..area };
        let row = editor.editing.row.min(characters.len().saturating_sub(1));
        let top = editor.editing.rows.1.clamp((row + 1).saturating_sub(body.height.into()), row);
        editor.editing.row = row;
        editor.editing.rows = (widgets::cells(body), top);

        let headings: String =
            COLUMNS.iter().map(|(_, heading, width)| format!("{heading:width$} ")).collect();
        let footnote = if own.is_empty() { "" } else { "*map" };
        let rows =
            characters.iter().enumerate().skip(top).take(body.height.into()).map(|(index, &c)| {
                let material = materials.get(c);
                let sample = Style::new().fg(material.colour.into()).bg(material.background.into());
                let mut line = Line::from(vec![
                    Span::styled(if index == row { "›" } else { " " }, ACCENT),
                    Span::styled(format!(" {} ", spelled(c)), sample),
                    Span::styled(if own.contains_key(&c) { "* " } else { "  " }, ACCENT),
                ]);
                let is_defined = materials.iter().any(|known| known.character == c);
                let tick = |is: bool| if is { "yes" } else { "-" }.to_owned();
                let values = [
                    if is_defined { material.name } else { "(not defined)" }.to_owned(),
                    material.colour.to_string(),
                    material.background.to_string(),
                    material.glyph.to_string(),
                    tick(material.solid),
                    tick(material.walkable),
                    material.role.map_or("-".to_owned(), |role| role.to_string()),
                ];
                for (column, (value, (.., width))) in values.into_iter().zip(COLUMNS).enumerate() {
                    let style = if (index, column) == (row, editor.editing.column) {
                        ACCENT.add_modifier(Modifier::REVERSED)
                    } else {
                        Style::new()
                    };
                    line.extend([
                        Span::styled(format!("{value:width$.width$}"), style),
                        Span::raw(" "),
                    ]);
                }
                line.push_span(Span::styled(
                    format!("{:>4}", compact(editor.editing.uses(c))),
                    QUIET,
                ));
                line
            });
        widgets::lines(
            screen,
            area,
            [Line::styled(format!("{footnote:^LEAD$}{headings}used"), QUIET)]
                .into_iter()
                .chain(rows),
        );
        let before: usize =
            COLUMNS[..editor.editing.column].iter().map(|(.., width)| width + 1).sum();
        rest_cursor(screen, (body.x + (LEAD + before) as u16, body.y + (row - top) as u16));
    }

    fn palette(&self) -> Vec<char> {
        Vec::new()
    }
}

impl MaterialsEditing {
    fn maps(&self) -> impl Iterator<Item = &Counts> {
        let is_open = |name: &String| {
            self.open_map.as_ref().is_some_and(|(open, _)| open.eq_ignore_ascii_case(name))
        };
        self.saved_maps
            .iter()
            .filter(move |(name, _)| !is_open(name))
            .map(|(_, counts)| counts)
            .chain(self.open_map.iter().map(|(_, counts)| counts))
    }

    fn uses(&self, c: char) -> usize {
        self.maps().filter_map(|counts| counts.get(&c)).sum()
    }
}

impl Editor<MaterialsEditing> {
    /// Counts a map that is being edited, and starts at its brush.
    pub(super) fn count_in(&mut self, name: String, cells: &Grid<char>, brush: char) {
        let mut counts = count(cells);
        counts.entry(brush).or_default();
        self.editing.open_map = Some((name, counts));
        self.select(brush);
    }

    fn select(&mut self, c: char) {
        self.editing.row = self.characters().iter().position(|&other| other == c).unwrap_or(0);
    }

    /// Those that are defined, and those that a map uses all the same.
    fn characters(&self) -> Vec<char> {
        let materials = self.materials().0;
        let used = self.editing.maps().flat_map(|counts| counts.keys().copied());
        let defined: BTreeSet<_> = materials.iter().map(|material| material.character).collect();
        // Those still to be defined come first, since they are why the table was opened.
        used.collect::<BTreeSet<_>>().difference(&defined).chain(&defined).copied().collect()
    }

    /// The materials as the open map has them, and what the legends themselves say.
    fn materials(&self) -> (Materials, Legend) {
        let (mut materials, mut legend) = self.document.materials();
        let own = self.editing.map_legend.entries();
        materials.describe(own.clone());
        legend.extend(own);
        (materials, legend)
    }

    /// Changes the legend that has the last word on `c`.
    fn describe(&mut self, c: char, fields: Option<Fields>) -> Result<(), String> {
        if !self.editing.map_legend.entries().contains_key(&c) {
            return self.document.describe(c, fields);
        }
        self.editing.map_legend.describe(c, fields)?;
        self.say("Changed in the map's own legend: save or undo it with the map.");
        Ok(())
    }

    fn set_listed(&mut self, list: List, c: char, listed: bool) {
        if self.editing.map_legend.entries().contains_key(&c) {
            let key = if list == List::Solid { "solid" } else { "walkable" };
            let described = self.describe(c, Some(vec![(key, Some(listed.into()))]));
            self.attempt(described);
        } else {
            self.document.set_listed(list, c, listed);
        }
    }

    fn is_defined(&self, c: char) -> bool {
        self.materials().0.iter().any(|material| material.character == c)
    }

    fn change(&mut self, c: char) {
        let (materials, legend) = self.materials();
        let material = materials.get(c);
        let entry = legend.get(&c).cloned().unwrap_or_default();
        match COLUMNS[self.editing.column].0 {
            Column::Words("name") if !self.is_defined(c) => self.ask_for_new(Some(c)),
            Column::Words(key) => {
                let (old, text) = match key {
                    "name" => (entry.name, "What a player is told it is."),
                    "glyph" => (
                        entry.glyph.map(String::from),
                        "One character to draw in its place, or none.",
                    ),
                    "colour" => (entry.colour.map(|colour| colour.to_string()), COLOURS),
                    _ => (entry.background.map(|colour| colour.to_string()), COLOURS),
                };
                let old = old.unwrap_or_default();
                self.ask(Prompt::form(
                    &format!("Material {}", spelled(c)),
                    text,
                    [(key, old.clone())],
                    move |editor: &mut Self, [value], _| {
                        // A colour is shown as a number, though the file may have its name.
                        if value == old.trim() {
                            return Ok(Next::Stay);
                        }
                        editor.describe(c, Some(vec![(key, words(value))])).map(|()| Next::Stay)
                    },
                ));
            }
            Column::Listed(list) => {
                let state = |editor: &Self| {
                    let materials = editor.materials().0;
                    if list == List::Solid {
                        materials.get(c).solid
                    } else {
                        materials.get(c).walkable
                    }
                };
                let was = state(self);
                self.set_listed(list, c, !was);
                if let Some(role) = material.role.filter(|_| state(self) == was) {
                    self.say(format!("Its role, {role}, keeps it so."));
                }
            }
            Column::Role => {
                let names: Vec<_> = Role::all().map(|role| role.to_string()).collect();
                let answers =
                    ["none"].into_iter().chain(names.iter().map(String::as_str)).map(|name| {
                        let role = words(name).filter(|_| name != "none");
                        (
                            name,
                            stay(move |editor: &mut Self| {
                                let described =
                                    editor.describe(c, Some(vec![("role", role.clone())]));
                                editor.attempt(described);
                            }),
                        )
                    });
                self.ask(Prompt::choose(&format!("Role of {}", spelled(c)), "", answers));
            }
        }
    }

    pub(super) fn ask_for_new(&mut self, c: Option<char>) {
        let fields = [
            ("Character", c.map(|c| spelled(c).to_string()).unwrap_or_default()),
            ("Name", String::new()),
            ("Colour", String::new()),
        ];
        self.ask(Prompt::form(
            "New material",
            COLOURS,
            fields,
            |editor: &mut Self, [character, name, colour], _| {
                let c =
                    unblank(Glyph::parse(character).map_err(|fault| fault.message().to_owned())?);
                if c == '@' || editor.is_defined(c) {
                    return Err(format!(
                        "{character} is taken. Choose another character, or change that row."
                    ));
                }
                editor.describe(c, Some(vec![("name", words(name)), ("colour", words(colour))]))?;
                editor.select(c);
                let natures = [
                    ("A wall: blocks light and the way", true, false),
                    ("A window, or water: blocks only the way", false, false),
                    ("A curtain: blocks only light", true, true),
                    ("Ground: blocks neither", false, true),
                ];
                let answers = natures.map(|(label, solid, walkable)| {
                    (
                        label,
                        stay(move |editor: &mut Self| {
                            editor.document.set_listed(List::Solid, c, solid);
                            editor.document.set_listed(List::Walkable, c, walkable);
                        }),
                    )
                });
                editor.ask(Prompt::choose(&format!("What is {character} like?"), "", answers));
                Ok(Next::Stay)
            },
        ));
    }

    fn remove(&mut self, c: char) {
        if !self.editing.map_legend.entries().contains_key(&c) {
            self.document.set_listed(List::Solid, c, false);
            self.document.set_listed(List::Walkable, c, false);
        }
        let removed = self.describe(c, None);
        self.attempt(removed);
    }
}

const COLOURS: &str = "A colour is #rrggbb, or a name: white grey red orange yellow green cyan blue purple magenta pink brown black.";

fn count(cells: &Grid<char>) -> Counts {
    let mut counts = Counts::new();
    cells
        .rows()
        .flat_map(|row| row.chunk_by(PartialEq::eq))
        .for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    counts
}

/// A count in at most four columns.
fn compact(count: usize) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}
