//! The party and its equipment.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::actions::PARTY;
use super::dialogs::reply;
use super::question::{Answer, Question};
use super::{Crawl, Mode, words};
use crate::crawl::data::{Data, Rank, Stats};
use crate::crawl::game::{Command, Game};
use crate::crawl::member::{Gear, Member};
use crate::english::{capital, counted};
use crate::term::prompt::{Reply, stay};
use crate::term::widgets::{self, ACCENT, Choice, Menu, Page, QUIET};
use crate::term::{Action, Context, Input, Next};

const READ_ALL: &str = "Read all about them";

pub struct Roster {
    menu: Menu<usize>,
    /// The place in the party of the member in each row.
    places: Vec<usize>,
}

impl Roster {
    pub fn new(game: &Game, selected: usize) -> Self {
        let data = &*game.data;
        let mut places: Vec<_> = (0..game.party.len()).collect();
        places.sort_by_key(|&place| game.party[place].rank == Rank::Back);
        let mut menu = Menu::new(places.iter().map(|&place| {
            let member = &game.party[place];
            let Stats { health, attack, armour } = member.stats(data);
            let rank = if member.rank == Rank::Front { "front" } else { "back" };
            let level = member.level;
            let left = member.health(data);
            let wage = if place == 0 { 0 } else { game.wage(member.unit) };
            let traits = traits_within(game, member, 44 - name_width(game));
            let detail = format!(
                "{rank:<5}{level:>3} {left:>4}/{health:<3}{attack:>4}{armour:>4}{wage:>5}  \
                 {traits}"
            );
            (
                place,
                words::padded(
                    &widgets::clipped(member.title(data), name_width(game)),
                    name_width(game),
                ),
                detail,
            )
        }));
        menu.select(places.iter().position(|&place| place == selected).unwrap_or(usize::MAX));
        Self { menu, places }
    }

    fn selected(&self) -> usize {
        self.places[self.menu.selected()]
    }

    pub fn draw(&mut self, screen: &mut Buffer, game: &Game, context: &Context) {
        use Constraint::{Fill, Length};
        let area = screen.area;
        let names: Vec<_> = game.pack.iter().map(|gear| gear.name(&game.data)).collect();
        let (packed, style) = if names.is_empty() {
            ("nothing".to_owned(), QUIET)
        } else {
            (names.join(", "), ACCENT)
        };
        let packed =
            widgets::wrapped(&format!("In the pack: {packed}"), style, area.width - 2, "  ");
        let pack_rows = packed.len().min(4) as u16;
        let rows = [Length(1), Length(self.menu.height()), Length(1), Fill(1), Length(pack_rows)];
        let [heading, list, rule, detail, pack] =
            Layout::vertical(rows).areas(area.inner(Margin::new(0, 1)));
        let columns =
            format!("{:1$}rank  lv  health  atk arm wage  traits", "", name_width(game) + 4);
        widgets::lines(screen, heading, [Line::styled(columns, QUIET)]);
        self.menu.render(screen, list);
        widgets::rule(screen, rule);
        let facts = particulars(game, &game.party[self.selected()]);
        let facts = facts
            .iter()
            .flat_map(|(text, style)| widgets::wrapped(text, *style, area.width - 2, "  "));
        as_many_as_fit(screen, detail, facts.collect(), context);
        as_many_as_fit(screen, pack, packed, context);
        let purse = format!(
            "{} gold; {} a day comes in, and {} goes out",
            game.gold,
            game.income(),
            game.upkeep()
        );
        widgets::title_line(
            screen,
            area,
            &format!("Party, {} of {}", game.party.len(), game.party_limit()),
            &purse,
        );
        widgets::hint_line(
            screen,
            area,
            &[(Action::CONFIRM, "equip, change rank or dismiss"), (Action::BACK, "back")],
            context,
        );
    }
}

fn name_width(game: &Game) -> usize {
    let widths = game.party.iter().map(|member| member.title(&game.data).width());
    widths.max().unwrap_or(0).clamp(14, 24)
}

/// As many of a member's traits as there is room to name, and a count of the rest.
fn traits_within(game: &Game, member: &Member, room: usize) -> String {
    let traits = member.traits(&game.data);
    let first = |count: usize| match words::trait_names(&traits[..count], &game.data.traits) {
        names if count == traits.len() => names,
        names => format!("{names} +{}", traits.len() - count),
    };
    (0..=traits.len()).rev().map(first).find(|text| text.width() <= room).unwrap_or_default()
}

/// If some lines are left out, the last row says where to read them.
fn as_many_as_fit(
    screen: &mut Buffer,
    area: Rect,
    mut lines: Vec<Line<'static>>,
    context: &Context,
) {
    if lines.len() > area.height.into() {
        lines.truncate(usize::from(area.height).saturating_sub(1));
        let enter = context.key_name(Action::CONFIRM);
        lines.push(Line::styled(format!("For the rest: {enter}, then \"{READ_ALL}\"."), ACCENT));
    }
    widgets::lines(screen, area.inner(Margin::new(1, 0)), lines);
}

fn dossier(game: &Game, member: usize) -> Page {
    let data = &*game.data;
    let member = &game.party[member];
    let mut page = Page::new(member.title(data));
    particulars(game, member).into_iter().for_each(|(text, style)| page.add(text, style));
    page.add(format!("In the pack: {}", counted(game.pack.len(), "item")), ACCENT);
    game.pack.iter().for_each(|&gear| page.add(item(data, gear), Style::new()));
    page
}

fn item(data: &Data, gear: Gear) -> String {
    format!("{} ({})", capital(&gear.name(data)), words::gear(data, gear))
}

fn particulars(game: &Game, member: &Member) -> Vec<(String, Style)> {
    let data = &*game.data;
    let progress = game.next_level(member).map_or("at the top level".to_owned(), |needed| {
        format!("{}/{needed} to the next level", member.experience)
    });
    let skills = member.skills.iter().map(|&id| format!("; {}", data.skills[id].name));
    let to_choose = if game.skills_offered(member).is_empty() { "" } else { "; a skill to choose" };
    let mut facts = vec![(
        format!(
            "{}, {progress}{}{to_choose}",
            data.units[member.unit].name,
            skills.collect::<String>()
        ),
        ACCENT,
    )];
    facts.extend(member.gear.iter().map(|&gear| (item(data, gear), Style::new())));
    facts.extend(member.traits(data).into_iter().map(|id| (words::trait_meaning(data, id), QUIET)));
    facts
}

impl Crawl {
    pub(super) fn manage(&mut self, input: &Input) {
        let Mode::Party(Roster { menu, .. }) = &mut self.mode else { return };
        match menu.update(input) {
            Choice::Made(member) => self.offer_changes(member),
            Choice::Undecided if *input != Input::Action(PARTY) => {}
            _ => self.mode = Mode::Marching,
        }
    }

    pub(super) fn refresh_roster(&mut self) {
        if let Mode::Party(roster) = &mut self.mode {
            *roster = Roster::new(&self.game, roster.selected());
        }
    }

    pub(super) fn offer_changes(&mut self, member: usize) {
        let game = &self.game;
        let data = &*self.game.data;
        let who = &self.game.party[member];
        let change = |command| {
            reply(move |crawl, context| {
                crawl.act(command, context);
                crawl.refresh_roster();
            })
        };
        let mut answers = Vec::new();
        if !game.skills_offered(who).is_empty() {
            answers.push(Answer::new(
                "Choose a skill",
                stay(move |crawl: &mut Self| crawl.offer_skills(member)),
            ));
        }
        for (item, &gear) in game.pack.iter().enumerate().filter(|_| who.is_hero()) {
            let worn = game.worn_instead(who, gear);
            let instead = worn.map(|old| {
                format!("In place of {} ({}). ", old.name(data), words::gear(data, old))
            });
            let equip = Answer::new(
                format!("Use {}", gear.name(data)),
                change(Command::Equip { member, item }),
            );
            let note =
                instead.unwrap_or_default() + words::glossary(data, gear.traits(data)).as_str();
            answers.push(equip.detail(words::gear(data, gear)).note(note));
        }
        let (label, why) = match who.rank {
            Rank::Front => ("Go to the back rank", "safer; only shots and reach tell there"),
            Rank::Back => ("Go to the front rank", "where most blows fall"),
        };
        answers.push(Answer::new(label, change(Command::SwapRank { member })).detail(why));
        if member > 0 {
            answers.push(
                Answer::new("Dismiss", change(Command::Dismiss { member })).detail("for good"),
            );
        }
        let read: Reply<Self> = Rc::new(move |crawl, _| Next::push(dossier(&crawl.game, member)));
        answers.push(Answer::new(READ_ALL, read).detail("skills, traits and the pack"));
        self.question = Some(Question::new(who.title(data), "", answers));
    }
}
