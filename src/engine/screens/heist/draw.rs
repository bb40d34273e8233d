//! Draws the guards and their cones over the viewport, and the Heist's panel.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::{BRIEFING, Heist, Mode, PEEK, PUT_OUT, SMOKE, THROW, WAIT, words};
use crate::colour::Colour;
use crate::content::Role;
use crate::engine::heist::{Contact, Danger, Forecast, Goal, Mood, Phase};
use crate::engine::screens::explore::describe;
use crate::engine::screens::viewport::{Viewport, bearing, chart, leading, panes};
use crate::grid::{Area, Cell};
use crate::launch::settings::Theme;
use crate::term::shared_actions::LOOK;
use crate::term::widgets::{self, ACCENT, ALARM, AMBER, QUIET};
use crate::term::{Action, Context, rest_cursor};

const GOAL: Colour = Colour::hex(0x7ff0ff);

/// A glyph for bare floor, and colours for any.
fn marking(danger: Danger) -> (char, Style) {
    let (glyph, ink, paper) = match danger {
        Danger::SeenNext => ('°', 0xe09ab0, 0x4c2440),
        Danger::SeenNow => ('×', 0xffa090, 0x7c2a2c),
        Danger::Seized => ('!', 0xffffff, 0xc42020),
    };
    (
        glyph,
        Style::new()
            .fg(Colour::hex(ink).into())
            .bg(Colour::hex(paper).into())
            .remove_modifier(Modifier::DIM),
    )
}

fn bold(colour: u32) -> Style {
    Style::new()
        .fg(Colour::hex(colour).into())
        .add_modifier(Modifier::BOLD)
        .remove_modifier(Modifier::DIM)
}

const FOOTSTEPS: (char, u32) = ('~', 0xd0b0ff);

impl Heist {
    fn cursor(&self) -> Option<Cell> {
        if let Mode::Looking(cell) | Mode::Aiming(cell) = self.mode { Some(cell) } else { None }
    }

    /// The camera leads by only a third, since what is behind matters here too.
    pub(super) fn aim_camera(&mut self, context: &Context) {
        let game = self.run.floor().game();
        let viewport = widgets::cells(panes(context.size())[0]);
        let centre = viewport.centre();
        let lead = leading(game.mask(), viewport.size);
        match self.cursor() {
            Some(cursor) => self.camera.keep_in_view(cursor, game, context),
            None => self.camera.pan_to(
                centre.offset((lead.x - centre.x) / 3, (lead.y - centre.y) / 3),
                false,
                game,
                context,
            ),
        }
    }

    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        self.aim_camera(context);
        let [left, bar, right] = panes(context.size());
        let floor = self.run.floor();
        let forecast = self.run.floor().forecast();
        let shown = self.camera.shown(floor.game(), context);
        Viewport {
            game: floor.game(),
            theme: Theme::Stealth,
            display: context.display(),
            recalls: true,
        }
        .render(screen, left, shown.first);
        self.draw_guards(screen, shown, &forecast);
        widgets::bar(screen, bar);
        self.draw_panel(screen, right, &forecast, context);

        let hints: &[_] = match self.mode {
            Mode::Looking(_) => {
                &[(Action::NEXT, "guards"), (Action::CONFIRM, "walk there"), (Action::BACK, "back")]
            }
            Mode::Aiming(_) => &[(Action::CONFIRM, "throw"), (Action::BACK, "back; arrows aim")],
            _ if self.run.standing().phase == Phase::Caught => {
                &[(LOOK, "look"), (Action::CONFIRM, "the score")]
            }
            _ if floor.torch_at_hand().is_some() => {
                &[(WAIT, "wait"), (PUT_OUT, "put out torch"), (Action::HELP, "keys")]
            }
            _ => &[
                (WAIT, "wait"),
                (PEEK, "peek"),
                (BRIEFING, "rules"),
                (Action::BACK, "leave"),
                (Action::HELP, "keys"),
            ],
        };
        widgets::hint_line(screen, right, hints, context);
        if let Some(prompt) = &mut self.prompt {
            prompt.render(screen, context);
        }
    }

    fn draw_guards(&self, screen: &mut Buffer, shown: Area, forecast: &Forecast<'_>) {
        let floor = self.run.floor();
        let game = self.run.floor().game();
        let mut put = |cell: Cell, glyph: Option<char>, style: Style| {
            if shown.contains(cell) {
                let place = &mut screen[(shown.local(cell).x as u16, shown.local(cell).y as u16)];
                glyph.map(|glyph| place.set_char(glyph));
                place.set_style(style);
            }
        };
        let is_bare = |cell| {
            cell != game.at()
                && game.thing(cell).is_none()
                && matches!(game.map().role(cell), None | Some(Role::Key(_)))
        };
        for (&cell, &danger) in forecast.dangers.iter().filter(|(cell, _)| game.has_seen(**cell)) {
            let (glyph, style) = marking(danger);
            put(
                cell,
                is_bare(cell).then_some(glyph),
                if is_bare(cell) {
                    style
                } else {
                    Style { fg: None, ..style }.add_modifier(Modifier::UNDERLINED)
                },
            );
        }
        let goal = floor.goal().1;
        if !game.has_seen(goal) {
            put(goal, Some('X'), bold(0x7ff0ff));
        }
        if let Mode::Aiming(target) = self.mode {
            let path =
                floor.landing(target).map(|landing| game.at().line_to(landing)).unwrap_or_default();
            path.into_iter().skip(1).for_each(|cell| put(cell, Some('•'), ACCENT));
        }
        // Marks first, so that one guard's never covers another.
        for contact in &forecast.contacts {
            let Contact::Watched(guard) = contact else { continue };
            match guard.mood {
                // Two marks warn that one more glimpse starts the hunt.
                Mood::Suspicious { .. } => {
                    let marks =
                        if guard.alarm + 1 >= floor.rules().alarm.hunt_at { 0..2 } else { 0..1 };
                    for cell in marks
                        .map(|dx| guard.pose.at.offset(dx, -1))
                        .filter(|&cell| cell != game.at())
                    {
                        put(cell, Some('?'), bold(0xffe060));
                    }
                }
                Mood::Asleep if is_bare(guard.pose.at.offset(1, -1)) => {
                    put(guard.pose.at.offset(1, -1), Some('z'), bold(0x9ab0e0))
                }
                _ => {}
            }
        }
        for contact in forecast.contacts.iter().filter(|contact| contact.at() != game.at()) {
            let (glyph, style) = match contact {
                Contact::Heard(_) => (FOOTSTEPS.0, bold(FOOTSTEPS.1)),
                Contact::Watched(guard) => {
                    let glyph = floor.rules().kind(&guard.kind).glyph;
                    let solid = |colour| {
                        bold(colour).bg(Colour::NIGHT.into()).add_modifier(Modifier::REVERSED)
                    };
                    match guard.mood {
                        Mood::Calm => (glyph, solid(0xf0e8e0)),
                        Mood::Suspicious { .. } => (glyph, solid(0xffe060)),
                        Mood::Hunting { .. } => (glyph, solid(0xff8060)),
                        Mood::Asleep | Mood::Dazed { .. } => {
                            (glyph.to_ascii_lowercase(), bold(0x9ab0e0))
                        }
                        Mood::Out { .. } => ('%', bold(0x9a9aa2)),
                    }
                }
            };
            put(contact.at(), Some(glyph), style);
        }
        if let Some(cursor) = self.cursor() {
            put(cursor, None, widgets::CURSOR);
            rest_cursor(screen, (shown.local(cursor).x as u16, shown.local(cursor).y as u16));
        }
    }

    fn draw_panel(
        &self,
        screen: &mut Buffer,
        area: Rect,
        forecast: &Forecast<'_>,
        context: &Context,
    ) {
        let rows = [1, 7 + (area.height - 24) / 2, 1, 5, 1].map(Constraint::Length);
        let [_, map, rule, facts, log_rule, log, _] =
            Layout::vertical(rows.into_iter().chain([Constraint::Fill(1), Constraint::Length(1)]))
                .areas(area);
        let inset = |rect: Rect| Rect { x: rect.x + 1, width: rect.width - 1, ..rect };
        let floor = self.run.floor();
        let game = self.run.floor().game();
        let standing = self.run.standing();
        widgets::title_line(
            screen,
            area,
            &game.map().name(),
            &format!("floor {}/{}", standing.floor + 1, standing.floors),
        );

        let (goal, place) = floor.goal();
        let minimap =
            chart(screen, map, game, game.map().size().area(), self.cursor(), context.display());
        minimap.mark(screen, place, if goal == Goal::Exit { '>' } else { 'X' }, GOAL);
        minimap.mark(screen, game.at(), '@', Colour::hex(0xffffff));
        [rule, log_rule].into_iter().for_each(|rect| widgets::rule(screen, rect));

        let way = bearing(game, place)
            .map(|facing| format!(": {}", facing.compass()))
            .unwrap_or_default();
        let kit = &standing.kit;
        let key = |action| Span::styled(context.key_name(action), ACCENT);
        let sample = |danger| Span::styled(marking(danger).0.to_string(), marking(danger).1);
        let quiet = |text: &'static str| Span::styled(text, QUIET);
        let lines = [
            Line::styled(format!("{}{way}", words::goal(floor)), Style::new().fg(GOAL.into())),
            Line::from(vec![
                self.exposure(forecast),
                quiet("breath "),
                Span::raw(format!("{}/{}", floor.breath(), floor.rules().thief.breath)),
            ]),
            Line::from(vec![
                key(THROW),
                quiet(" stone "),
                Span::raw(format!("{}  ", kit.stones)),
                key(SMOKE),
                quiet(" smoke "),
                Span::raw(format!("{}  ", kit.smoke)),
                quiet("cosh "),
                Span::raw(format!("{}  ", kit.coshes)),
                Span::styled(format!("${}", kit.gold), Style::new().fg(AMBER.into())),
            ]),
            Line::from(vec![
                sample(Danger::SeenNow),
                quiet(" seen now    "),
                sample(Danger::SeenNext),
                quiet(" seen next turn"),
            ]),
            Line::from(vec![
                sample(Danger::Seized),
                quiet(" caught      "),
                Span::styled(FOOTSTEPS.0.to_string(), bold(FOOTSTEPS.1)),
                quiet(" a guard, heard"),
            ]),
        ];
        widgets::lines(screen, inset(facts), lines);

        let Mode::Looking(cell) = self.mode else { return self.log.render(screen, inset(log)) };
        let text = match forecast.contacts.iter().find(|contact| contact.at() == cell) {
            Some(Contact::Watched(guard)) => words::guard(guard),
            Some(Contact::Heard(_)) => {
                "You hear a guard here. Turn, or peek, to see which way they look.".to_owned()
            }
            None if cell == game.at() => "you".to_owned(),
            None => {
                let (name, detail) = describe(game, cell, context);
                format!(
                    "{name}{}. {detail}",
                    if !game.sees(cell) {
                        ""
                    } else if floor.is_lit(cell) {
                        ", lit"
                    } else {
                        ", dark"
                    }
                )
            }
        };
        widgets::lines(
            screen,
            inset(log),
            widgets::wrapped(&text, Style::new(), log.width - 1, " "),
        );
    }

    fn exposure(&self, forecast: &Forecast<'_>) -> Span<'static> {
        let floor = self.run.floor();
        let any = |test: fn(&crate::engine::heist::Guard) -> bool| {
            forecast
                .contacts
                .iter()
                .any(|contact| matches!(contact, Contact::Watched(guard) if test(guard)))
        };
        let (text, style) = match forecast.dangers.get(&floor.game().at()) {
            _ if self.run.standing().phase == Phase::Caught => ("CAUGHT", ALARM),
            Some(Danger::Seized) => ("HUNTED: get off the !", ALARM),
            _ if any(|guard| guard.is_hunting()) => ("HUNTED", ALARM),
            Some(Danger::SeenNow) => ("IN VIEW: move!", ALARM),
            Some(Danger::SeenNext) => ("About to be seen: move!", ALARM),
            None if floor.is_lit(floor.game().at()) => ("In torchlight", ACCENT),
            None => ("Hidden in the dark", Style::new()),
        };
        Span::styled(format!("{text:<26}"), style)
    }
}
