//! Guesses whose page of a talk this is, since its words may ask about `me`.

use std::rc::Rc;

use crate::engine::design::{Design, Kind};
use crate::engine::value::ThingId;
use crate::engine::world::{Code, Halt, World};

/// How many kinds are tried for a page that none names.
const MOST_TRIED: usize = 200;

/// A thing of the kind whose hooks lead to `page`. With no such kind it is no one, or else any
/// thing for which the page can be worded.
pub fn find(world: &mut World, page: &str) -> Option<ThingId> {
    let design = Rc::clone(&world.design);
    let named = leading_to(&design, page).into_iter().find_map(|page| opener(&design, page));
    if let Some(kind) = named {
        return one_of(world, kind);
    }
    if is_settled(world, page, None) {
        return None;
    }
    design.kinds.iter().take(MOST_TRIED).find_map(|kind| {
        let mut trial = world.clone();
        let thing =
            one_of(&mut trial, kind).filter(|&it| is_settled(&mut trial, page, Some(it)))?;
        *world = trial;
        Some(thing)
    })
}

/// Whether the page can be worded; or else never ends, which would be slow to try with every kind.
fn is_settled(world: &mut World, page: &str, me: Option<ThingId>) -> bool {
    match world.dry_run(|world| world.word_page(page, me)) {
        Err(Halt::Fault(fault)) => fault.message() == Code::overrun().message(),
        worded => worded.is_ok(),
    }
}

/// `page`, and the pages from which it can be reached, the nearest first.
fn leading_to<'a>(design: &'a Design, page: &'a str) -> Vec<&'a str> {
    let mut pages = vec![page];
    let mut done = 0;
    while let Some(&wanted) = pages.get(done) {
        for (name, page) in &design.pages {
            let leads = page.choices.iter().any(|choice| choice.next.as_deref() == Some(wanted));
            if leads && !pages.contains(&name.as_str()) {
                pages.push(name);
            }
        }
        done += 1;
    }
    pages
}

fn opener<'a>(design: &'a Design, page: &str) -> Option<&'a Rc<Kind>> {
    let quoted = format!("\"{page}\"");
    design.kinds.iter().find(|kind| {
        let mut hooks = Kind::HOOKS.into_iter().filter_map(|hook| kind.on.get(hook));
        let is_its_own = |script: &str| *kind.name == *page && script.contains("me.kind");
        hooks.any(|hook| {
            hook.source.contains("talk(")
                && (hook.source.contains(&quoted) || is_its_own(&hook.source))
        })
    })
}

fn one_of(world: &mut World, kind: &Kind) -> Option<ThingId> {
    if kind.is_player() {
        return Some(World::PLAYER);
    }
    let mut thing = world.things_of(&kind.name).ok()?.first().copied();
    if thing.is_none() {
        let mut make = |world: &mut World| {
            thing = Some(world.make(&kind.name)?);
            Ok(())
        };
        world.attempt(&mut make).ok()?;
    }
    thing
}
