//! Takes in the order files: forms the new units, and sorts each order into its stage.

use std::collections::BTreeMap;

use super::Turn;
use crate::atlantis::game::{FactionId, Flag, Slots, Unit, UnitId};
use crate::atlantis::orders::{Block, Month, Order, OrderFile, Queued};
use crate::atlantis::report::Note;
use crate::atlantis::rules::geography::RegionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Settings,
    Find,
    ComeAndGo,
    Govern,
    Attack,
    Stealth,
    Give,
    Exchange,
    Destroy,
    Tax,
    Guard,
    Cast,
    Sell,
    Buy,
    Last,
    Transport,
    Sacrifice,
    Annihilate,
}

/// What one unit has to do this month, and what it leaves for the next.
#[derive(Debug, Default)]
pub struct PendingOrders {
    pub month: Option<Month>,
    pub repeats: Vec<String>,
    pub repeats_month: bool,
    pub queue: Vec<Queued>,
    /// The order that goes on with what the month was too short for.
    pub leftover: Option<String>,
    /// The unit has changed hands, so its orders no longer count.
    pub is_void: bool,
    /// Its losses in a battle have stopped it from moving.
    pub is_halted: bool,
    /// A battle has stopped it from attacking again.
    pub is_spent: bool,
    /// It has just stepped into a region by `ADVANCE`, and attacks any guard who bars it.
    pub is_advancing: bool,
    /// Where it falls back to, if it does not beat that guard.
    pub advanced_from: Option<RegionId>,
    /// The movement points that it has spent.
    pub moved: i64,
    /// It has lost a battle, and cannot mount guard ahead of those who beat it.
    pub is_routed: bool,
}

pub fn run(turn: &mut Turn, files: BTreeMap<FactionId, OrderFile>) {
    let mut blocks: Slots<Block> = Slots::default();
    for (faction, mut file) in files {
        if !faction.is_player() || !turn.game.factions.contains_key(&faction) {
            continue;
        }
        if file.authorise(turn.game, Some(faction)) {
            turn.game[faction].last_orders = turn.game.turn;
        }
        for mistake in file.mistakes {
            let unit = mistake.unit.map(|unit| turn.game.named(unit));
            let text = format!("Line {}: {}", mistake.line, mistake.text);
            turn.inbox(faction).errors.push(Note { unit, text, ..Note::default() });
        }
        file.units.into_iter().for_each(|(id, block)| *blocks.entry(id) = block);
    }
    for region in turn.peopled() {
        for id in turn.game.in_report_order(region) {
            if let Some(block) = blocks.remove(id) {
                take_in(turn, id, block);
            }
        }
    }
}

fn take_in(turn: &mut Turn, id: UnitId, block: Block) {
    let Block { orders, month, forms, repeats, repeats_month, queue, .. } = block;
    *turn.plans.entry(id) =
        PendingOrders { month, repeats, repeats_month, queue, ..PendingOrders::default() };
    for order in orders {
        turn.waiting.entry(stage(&order)).or_default().push((id, order));
    }
    for (alias, block) in forms {
        if let Some(new) = turn.attempt(id, "FORM", |turn| form(turn, id, alias)) {
            take_in(turn, new, block);
        }
    }
}

fn form(turn: &mut Turn, parent: UnitId, alias: u32) -> super::Done<UnitId> {
    let &Unit { faction, region, inside, mut flags, reveal, consume, spoils, .. } =
        &turn.game[parent];
    if turn.aliases.contains_key(&(region, faction, alias)) {
        return Err(format!("You already have a NEW {alias} here."));
    }
    flags.set(Flag::Guard, false);
    flags.set(Flag::AutoTax, false);
    let unit = Unit { inside, flags, reveal, consume, spoils, ..Unit::new(faction, region) };
    let id = turn.game.add_unit(unit).ok_or("The game has run out of unit numbers.")?;
    turn.aliases.insert((region, faction, alias), id);
    Ok(id)
}

fn stage(order: &Order) -> Stage {
    match order {
        Order::Flag(Flag::Guard, true) => Stage::Guard,
        Order::Flag(..)
        | Order::Reveal(_)
        | Order::Consume(_)
        | Order::Spoils(_)
        | Order::Weapon(_)
        | Order::Armor(_)
        | Order::Combat(_)
        | Order::Name(..)
        | Order::Describe(..)
        | Order::Address(_)
        | Order::Password(_)
        | Order::Show(_)
        | Order::Prefer(_)
        | Order::Faction(_)
        | Order::Declare(..)
        | Order::Claim(_) => Stage::Settings,
        Order::Find(_) => Stage::Find,
        Order::Enter(_) | Order::Leave => Stage::ComeAndGo,
        Order::Promote(_) | Order::Evict(_) => Stage::Govern,
        Order::Attack(_) => Stage::Attack,
        Order::Steal(..) | Order::Assassinate(_) => Stage::Stealth,
        Order::Give(..) | Order::Take(..) | Order::Join(..) => Stage::Give,
        Order::Exchange { .. } => Stage::Exchange,
        Order::Destroy => Stage::Destroy,
        Order::Tax | Order::Pillage => Stage::Tax,
        Order::Cast(..) => Stage::Cast,
        Order::Sell(..) => Stage::Sell,
        Order::Buy(..) => Stage::Buy,
        Order::Forget(_) | Order::Quit { .. } | Order::Withdraw(..) => Stage::Last,
        Order::Transport(..) => Stage::Transport,
        Order::Sacrifice(..) => Stage::Sacrifice,
        Order::Annihilate(..) => Stage::Annihilate,
    }
}
