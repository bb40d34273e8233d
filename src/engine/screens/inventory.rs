//! The pack: a page to read, or a menu if there is anything to be done with what is in it.

use std::rc::Rc;

use ratatui::style::Style;

use super::Play;
use super::keys::SLOTS;
use super::pointing::Shot;
use crate::content::KeyColour;
use crate::engine::value::ThingId;
use crate::engine::world::{Action, Aim, Call, Thing, Verb, World};
use crate::term::prompt::{Prompt, Reply};
use crate::term::widgets::{ACCENT, Menu, Page, QUIET, bold};
use crate::term::{self, Context, Next};

/// What the player carries, with things of one kind and name counted together.
pub fn stacks(world: &World) -> Vec<(&Thing, i64)> {
    let mut stacks: Vec<(&Thing, i64)> = Vec::new();
    for item in world.player().pack().iter().rev().take(1000).rev().map(|&item| world.thing(item)) {
        let is_alike = |(other, _): &&mut (&Thing, _)| {
            other.kind() == item.kind()
                && other.name() == item.name()
                && other.traits.text == item.traits.text
        };
        match stacks.iter_mut().find(is_alike) {
            Some((_, count)) => *count = count.saturating_add(item.count),
            None => stacks.push((item, item.count)),
        }
    }
    stacks
}

pub fn key_names(world: &World) -> impl Iterator<Item = String> {
    let held = KeyColour::ALL.into_iter().filter(|&key| world.player().key_ring[key as usize]);
    held.map(|key| super::words::key_name(world, key))
}

fn label(item: &Thing, count: i64) -> String {
    let notes = [
        (count > 1).then(|| format!(" x{count}")),
        item.is_equipped.then(|| " (equipped)".to_owned()),
        item.traits
            .light
            .as_ref()
            .map(|_| if item.is_lit { " (lit)" } else { " (out)" }.to_owned()),
        item.fuel.map(|fuel| format!(" [{fuel}]")),
    ];
    format!("{} {}{}", item.glyph(), item.name(), notes.into_iter().flatten().collect::<String>())
}

impl Play {
    pub(super) fn open_inventory(&mut self, context: &Context) -> Next {
        let heading = self.world.design.screen.pack.clone();
        let heading = heading
            .and_then(|it| self.world.dry_run(|world| world.fill(&it, &Call::default())).ok());
        let world = &self.world;
        let stacks = stacks(world);
        if stacks.iter().all(|(item, _)| world.verbs(item.id).is_empty()) {
            return Next::push(self.inventory_page(heading, context));
        }
        let entries = stacks.into_iter().map(|(item, count)| {
            let id = item.id;
            let reply: Reply<Self> = Rc::new(move |play, context| play.offer_verbs(id, context));
            (reply, label(item, count), self.keys.fill(&item.traits.text, context))
        });
        let player = world.player();
        let room = (player.traits.carries > 0).then(|| {
            format!("{} of {} places taken.", world.places_taken(), player.traits.carries)
        });
        let keys = key_names(world).map(|name| format!("You have the {name}."));
        let text = heading.into_iter().chain(room).chain(keys).collect::<Vec<_>>().join(" ");
        self.prompt = Some(Prompt::menu("Inventory", &text, Menu::new(entries)));
        Next::Stay
    }

    fn offer_verbs(&mut self, id: ThingId, context: &Context) -> Next {
        let item = self.world.thing(id);
        let answers = self.world.verbs(id).into_iter().map(|verb| {
            let label = match verb {
                Verb::Use => "Use",
                Verb::Equip if item.is_equipped => "Take off",
                Verb::Equip => "Equip",
                Verb::Light if item.is_lit => "Put out",
                Verb::Light => "Light",
                Verb::Throw => "Throw",
                Verb::Drop => "Drop",
            };
            let reply: Reply<Self> = Rc::new(move |play, context| {
                play.use_item(verb, id, context);
                Next::Stay
            });
            (label, reply)
        });
        let back: Reply<Self> = Rc::new(|play, context| play.open_inventory(context));
        let answers: Vec<_> = answers.chain([("Back", Rc::clone(&back))]).collect();
        self.prompt = Some(
            Prompt::choose(item.name(), &self.keys.fill(&item.traits.text, context), answers)
                .or_else(back),
        );
        Next::Stay
    }

    pub(super) fn use_slot(&mut self, key: term::Action, context: &Context) {
        let index = SLOTS.iter().position(|&slot| slot == key);
        let Some(&item) = index.and_then(|index| self.world.player().pack().get(index)) else {
            return self.log.add("You carry nothing there.", Style::new());
        };
        match self.world.verbs(item).first() {
            Some(&verb) if verb != Verb::Drop => self.use_item(verb, item, context),
            _ => self.log.add("That has no use.", Style::new()),
        }
        context.stop_held_key();
    }

    fn use_item(&mut self, verb: Verb, id: ThingId, context: &Context) {
        let kind = Rc::clone(&self.world.thing(id).kind);
        let action = Action::Item(verb, kind.name.to_string(), Aim::Nowhere);
        if self.world.is_aimed(verb, id) {
            self.take_aim(Shot {
                action,
                aiming: kind.aiming.clone(),
                hint: verb.name().to_owned(),
                key: None,
            });
        } else {
            self.obey(&action, context);
        }
    }

    fn inventory_page(&self, heading: Option<String>, context: &Context) -> Page {
        let world = &self.world;
        let mut page = Page::new("Inventory");
        let is_empty = world.player().pack().is_empty() && key_names(world).next().is_none();
        match heading {
            Some(heading) => page.add(heading + if is_empty { "" } else { "\n" }, QUIET),
            None if is_empty => page.add("Your pack is empty.", Style::new()),
            None => {}
        }
        key_names(world).for_each(|name| page.add(format!("The {name}"), Style::new()));
        for (item, count) in stacks(world) {
            page.add(label(item, count), bold(item.traits.colour));
            if !item.traits.text.is_empty() {
                page.add(format!("  {}", self.keys.fill(&item.traits.text, context)), Style::new());
            }
        }
        for (count, sign) in world.things().filter(|it| it.kind.is_sign && it.is_read).enumerate() {
            if count == 0 {
                page.add("\nSigns you have read", ACCENT);
            }
            page.add(format!("  “{}”", self.keys.fill(&sign.traits.text, context)), Style::new());
        }
        page
    }
}
