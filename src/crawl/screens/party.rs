//! The party and its equipment.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::style::Style;
use ratatui::text::Line;

use super::actions::PARTY;
use super::dialogs::reply;
use super::{Crawl, Mode, words};
use crate::crawl::data::{Rank, Stats};
use crate::crawl::game::{Command, Game};
use crate::crawl::member::Member;
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::{self, ACCENT, Choice, Menu, QUIET};
use crate::term::{Action, Context, Input};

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
            let traits = words::trait_names(&member.traits(data), &data.traits);
            let detail = format!(
                "{rank:<5}{level:>3} {left:>4}/{health:<3}{attack:>4}{armour:>4}{wage:>5}  \
                 {traits}"
            );
            (place, format!("{:<14.14}", member.title(data)), detail)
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
        let rows = [Length(1), Length(self.menu.height()), Length(1), Fill(1), Length(1)];
        let [heading, list, rule, detail, pack] =
            Layout::vertical(rows).areas(area.inner(Margin::new(0, 1)));
        widgets::lines(
            screen,
            heading,
            [Line::styled(format!("{:18}rank  lv  health  atk arm wage  traits", ""), QUIET)],
        );
        self.menu.render(screen, list);
        widgets::rule(screen, rule);
        let detail = detail.inner(Margin::new(1, 0));
        let facts = particulars(game, &game.party[self.selected()]);
        widgets::lines(
            screen,
            detail,
            facts
                .iter()
                .flat_map(|(text, style)| widgets::wrapped(text, *style, detail.width, "  ")),
        );
        let names: Vec<_> = game.pack.iter().map(|gear| gear.name(&game.data)).collect();
        let packed = if names.is_empty() { "nothing".to_owned() } else { names.join(", ") };
        widgets::lines(
            screen,
            pack,
            [Line::styled(
                format!(" In the pack: {packed}"),
                if names.is_empty() { QUIET } else { ACCENT },
            )],
        );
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
    facts.extend(member.gear.iter().map(|&it| {
        (format!("{} ({})", words::capital(&it.name(data)), words::gear(data, it)), Style::new())
    }));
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

    fn offer_changes(&mut self, member: usize) {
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
            answers.push((
                stay(move |crawl: &mut Self| crawl.offer_skills(member)),
                "Choose a skill".to_owned(),
                String::new(),
            ));
        }
        for (item, &gear) in game.pack.iter().enumerate().filter(|_| who.is_hero()) {
            let instead = game
                .worn_instead(who, gear)
                .map(|old| format!(", for {}", old.name(data)))
                .unwrap_or_default();
            answers.push((
                change(Command::Equip { member, item }),
                format!("Use {}", gear.name(data)),
                words::gear(data, gear) + instead.as_str(),
            ));
        }
        let (label, why) = match who.rank {
            Rank::Front => ("Go to the back rank", "safer, but only shots and reach tell there"),
            Rank::Back => ("Go to the front rank", "where most blows fall"),
        };
        answers.push((change(Command::SwapRank { member }), label.to_owned(), why.to_owned()));
        if member > 0 {
            answers.push((
                change(Command::Dismiss { member }),
                "Dismiss".to_owned(),
                "for good".to_owned(),
            ));
        }
        let on_offer =
            game.pack.iter().filter(|_| who.is_hero()).flat_map(|gear| gear.traits(data));
        let meanings: Vec<_> = words::glossary(data, on_offer).into_iter().take(6).collect();
        self.prompt = Some(Prompt::menu(who.title(data), &meanings.join("\n"), Menu::new(answers)));
    }
}
