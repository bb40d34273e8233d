//! Takes in the order files line by line: forms the new units, carries out the instant orders, and
//! sorts the rest into their stages.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::housekeeping::{self, FactionCounts};
use super::{Done, Turn, building, factions};
use crate::atlantis::game::{FactionId, Flag, Game, Stock, Unit, UnitId};
use crate::atlantis::orders::{Amount, Block, Mistake, Month, Order, OrderFile, Queued};
use crate::atlantis::report::Ending;
use crate::atlantis::rules::ItemId;
use crate::atlantis::rules::geography::RegionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    Find,
    ComeAndGo,
    Promote,
    Evict,
    Attack,
    Stealth,
    Give,
    Join,
    Exchange,
    Destroy,
    Tax,
    Cast,
    Sell,
    Buy,
    Forget,
    Withdraw,
    Sacrifice,
    Transport,
    Annihilate,
}

/// What one unit has to do this month, and what it leaves for the next.
#[derive(Debug, Default)]
pub struct PendingOrders {
    pub month: Option<Month>,
    pub repeats: Vec<String>,
    pub queue: Vec<Queued>,
    /// The study or production that goes on next month, ahead of any `TURN` block.
    pub leftover: Option<String>,
    /// The journey or building that goes on next month, ahead of all else.
    pub resumed: Option<String>,
    /// It has been told `GUARD 1`, and has yet to try.
    pub mounts_guard: bool,
    /// It has been given to a faction that does not take it for an ally.
    pub is_distrusted: bool,
    /// Its losses in a battle have stopped it from moving.
    pub is_halted: bool,
    /// A battle has stopped it from attacking again.
    pub is_spent: bool,
    /// It has just stepped into a region by `ADVANCE`, and attacks any guard who bars it.
    pub is_advancing: bool,
    /// Where it falls back to, if it does not beat that guard.
    pub advanced_from: Option<RegionId>,
    /// Where it began, once it has marched.
    pub marched_from: Option<RegionId>,
    /// The movement points that it has spent.
    pub moved: i64,
    /// It has lost a battle, and cannot mount guard ahead of those who beat it.
    pub is_routed: bool,
}

/// A unit of the file, or the one that it forms at this line.
type Addressee = (UnitId, Option<usize>);

enum Entry {
    Form { alias: u32, line: usize },
    Order { order: Order, repeats: bool },
    Month(Month),
    Template(Vec<String>, Vec<Queued>),
    Mistake(Box<Mistake>),
}

/// What makes two orders of one unit count as one.
#[derive(PartialEq, Eq, Hash)]
enum MergeKey {
    Only(Stage),
    Deal { stage: Stage, item: Option<ItemId>, repeats: bool },
}

/// One faction's orders on their way in.
struct Intake {
    faction: FactionId,
    /// The units that it has formed, by the lines of their `FORM`s.
    formed: FxHashMap<usize, UnitId>,
    /// Where each order that a later one may join or replace is waiting.
    places: FxHashMap<(UnitId, MergeKey), usize>,
    counts: FactionCounts,
}

pub fn run(turn: &mut Turn, mut files: BTreeMap<FactionId, OrderFile>) {
    files.retain(|faction, _| faction.is_player() && turn.game.factions.contains_key(faction));
    for (&faction, file) in &mut files {
        if file.is_dismissed {
            turn.inbox(faction).ending = Some(Ending::Removed);
        }
        let mut decrees = file.take_decrees(turn.rules);
        decrees.keep_to_units_of(faction, turn.game);
        Intake::new(faction).take_in(turn, decrees);
    }
    for (faction, mut file) in files {
        if file.authorise(turn.game, Some(faction)) {
            turn.game[faction].last_orders = turn.game.turn;
        }
        Intake::new(faction).take_in(turn, file);
    }
    factions::bind_creatures(turn);
}

/// Where taxing takes the month, a unit that always taxes does so unless it has other work.
pub fn settle_months(turn: &mut Turn) {
    if !turn.rules.settings.factions.tax_pillage_month_long {
        return;
    }
    let is_habitual = |&(id, unit): &(UnitId, &Unit)| {
        unit.is(Flag::AutoTax)
            && unit.region != Game::NEXUS
            && turn.plans.get(id).is_none_or(|plan| plan.month.is_none())
            && unit.taxers(turn.rules) > 0
    };
    let habitual: Vec<_> = turn.game.units.iter().filter(is_habitual).map(|(id, _)| id).collect();
    for id in habitual {
        turn.plans.entry(id).month = Some(Month::Tax);
        turn.waiting.entry(Stage::Tax).or_default().push((id, Order::Tax));
    }
}

/// Adds a block's entries, each with its line, and those of the units that it forms.
fn flatten(
    addressee: Addressee,
    block: Block,
    entries: &mut Vec<(usize, Option<Addressee>, Entry)>,
) {
    let Block { line, orders, month, month_line, levy, forms, repeats, queue, .. } = block;
    let mut add = |line, entry| entries.push((line, Some(addressee), entry));
    if !repeats.is_empty() || !queue.is_empty() {
        add(line, Entry::Template(repeats, queue));
    }
    for written in orders.into_iter().filter(|it| it.line >= line || !it.order.is_revocable()) {
        add(written.line, Entry::Order { order: written.order, repeats: written.repeats });
    }
    levy.into_iter().for_each(|order| add(line, Entry::Order { order, repeats: false }));
    month.into_iter().for_each(|month| add(month_line.max(line), Entry::Month(month)));

    for (alias, form) in forms {
        entries.push((form.line, Some(addressee), Entry::Form { alias, line: form.line }));
        flatten((addressee.0, Some(form.line)), form, entries);
    }
}

impl Intake {
    fn new(faction: FactionId) -> Self {
        Self {
            faction,
            formed: FxHashMap::default(),
            places: FxHashMap::default(),
            counts: FactionCounts::default(),
        }
    }

    fn take_in(mut self, turn: &mut Turn, file: OrderFile) {
        let blame =
            |it: Mistake| (it.line, it.unit.map(|unit| (unit, it.form)), Entry::Mistake(it.into()));
        let mut entries: Vec<_> = file.mistakes.into_iter().map(blame).collect();
        file.units.into_iter().for_each(|(id, block)| flatten((id, None), block, &mut entries));
        // Entries are large, and this sort moves each only once.
        entries.sort_by_cached_key(|&(line, ..)| line);

        for (_, addressee, entry) in entries {
            let id = addressee.and_then(|(unit, form)| {
                form.map_or(Some(unit), |line| self.formed.get(&line).copied())
            });
            match (id, entry) {
                (Some(id), entry) => self.enter(turn, id, entry),
                (None, Entry::Mistake(mistake)) => turn.complain(self.faction, mistake.reported()),
                // Its unit could not be formed.
                (None, _) => {}
            }
        }
    }

    fn enter(&mut self, turn: &mut Turn, id: UnitId, entry: Entry) {
        match entry {
            Entry::Mistake(mistake) => turn.error(id, mistake.reported()),
            Entry::Form { alias, line } => match form(turn, id, alias) {
                Ok(new) => self.formed.extend([(line, new)]),
                Err(why) => turn.error(id, why),
            },
            Entry::Template(repeats, queue) => {
                turn.plans.entry(id).repeats.extend(repeats);
                turn.plans.entry(id).queue.extend(queue);
            }
            Entry::Month(month) => set_month(turn, id, month),
            Entry::Order { order, repeats } => match stage(&order) {
                Some(stage) => self.schedule(turn, id, stage, order, repeats),
                None => housekeeping::obey(turn, id, order, &mut self.counts),
            },
        }
    }

    fn schedule(&mut self, turn: &mut Turn, id: UnitId, stage: Stage, order: Order, repeats: bool) {
        let order = match order {
            Order::Buy(amount, None) => Order::Buy(amount, turn.game[turn.game[id].region].race),
            order => order,
        };
        if stage == Stage::Tax && turn.rules.settings.factions.tax_pillage_month_long {
            turn.plans.entry(id).month = Some(Month::Tax);
        }

        let waiting = turn.waiting.entry(stage).or_default();
        let merge_key = merge_key(stage, &order, repeats);
        let place =
            merge_key.map(|merge_key| *self.places.entry((id, merge_key)).or_insert(waiting.len()));
        match place.and_then(|place| waiting.get_mut(place)) {
            Some((_, earlier)) => combine(earlier, order),
            None => waiting.push((id, order)),
        }
    }
}

fn set_month(turn: &mut Turn, id: UnitId, month: Month) {
    let month = match month {
        Month::Build { project, to_completion } => turn
            .attempt(id, "BUILD", |turn| building::admit(turn, id, project))
            .map(|project| Month::Build { project, to_completion }),
        month => Some(month),
    };
    if month.is_some() {
        turn.plans.entry(id).month = month;
    }
}

fn form(turn: &mut Turn, parent: UnitId, alias: u32) -> Done<UnitId> {
    let &Unit { faction, region, inside, mut flags, reveal, consume, spoils, .. } =
        &turn.game[parent];
    if turn.aliases.contains_key(&(region, faction, alias)) {
        return Err("Alias multiply defined.".into());
    }
    flags.set(Flag::Guard, false);
    flags.set(Flag::AutoTax, false);
    let unit = Unit { inside, flags, reveal, consume, spoils, ..Unit::new(faction, region) };
    let id = turn.game.add_unit(unit).ok_or("FORM: The game has run out of unit numbers.")?;
    turn.aliases.insert((region, faction, alias), id);
    Ok(id)
}

fn merge_key(stage: Stage, order: &Order, repeats: bool) -> Option<MergeKey> {
    use Stage::{Attack, ComeAndGo, Destroy, Evict, Join, Promote, Sacrifice, Stealth};
    match *order {
        Order::Buy(_, item) => Some(MergeKey::Deal { stage, item, repeats }),
        Order::Sell(_, item) => Some(MergeKey::Deal { stage, item: Some(item), repeats }),
        _ => [Attack, ComeAndGo, Destroy, Evict, Join, Promote, Sacrifice, Stealth]
            .contains(&stage)
            .then_some(MergeKey::Only(stage)),
    }
}

/// Targets and amounts add up. Otherwise the later order counts, but `ENTER` outranks `LEAVE`.
fn combine(earlier: &mut Order, later: Order) {
    match (earlier, later) {
        (Order::Attack(all), Order::Attack(more)) | (Order::Evict(all), Order::Evict(more)) => {
            all.extend(more)
        }
        (Order::Buy(total, _), Order::Buy(more, _))
        | (Order::Sell(total, _), Order::Sell(more, _)) => {
            *total = match (*total, more) {
                (Amount::Exactly(a), Amount::Exactly(b)) => {
                    Amount::Exactly((a + b).min(Stock::MOST))
                }
                _ => Amount::All { except: 0 },
            }
        }
        (Order::Enter(_), Order::Leave) => {}
        (earlier, later) => *earlier = later,
    }
}

/// `None` for an order that is carried out as it is read.
fn stage(order: &Order) -> Option<Stage> {
    Some(match order {
        Order::Flag(..)
        | Order::Reveal(_)
        | Order::Consume(_)
        | Order::Spoils(_)
        | Order::Weapon(_)
        | Order::Armor(_)
        | Order::Prepare(_)
        | Order::Combat(_)
        | Order::Name(..)
        | Order::Describe(..)
        | Order::Address(_)
        | Order::Password(_)
        | Order::Show(_)
        | Order::Prefer(_)
        | Order::Faction(_)
        | Order::Declare(..)
        | Order::Quit { .. }
        | Order::Claim(_) => return None,
        Order::Find(_) => Stage::Find,
        Order::Enter(_) | Order::Leave => Stage::ComeAndGo,
        Order::Promote(_) => Stage::Promote,
        Order::Evict(_) => Stage::Evict,
        Order::Attack(_) => Stage::Attack,
        Order::Steal(..) | Order::Assassinate(_) => Stage::Stealth,
        Order::Give(..) | Order::Take(..) => Stage::Give,
        Order::Join(..) => Stage::Join,
        Order::Exchange { .. } => Stage::Exchange,
        Order::Destroy => Stage::Destroy,
        Order::Tax | Order::Pillage => Stage::Tax,
        Order::Cast(..) => Stage::Cast,
        Order::Sell(..) => Stage::Sell,
        Order::Buy(..) => Stage::Buy,
        Order::Forget(_) => Stage::Forget,
        Order::Withdraw(..) => Stage::Withdraw,
        Order::Transport(..) => Stage::Transport,
        Order::Sacrifice(..) => Stage::Sacrifice,
        Order::Annihilate(..) => Stage::Annihilate,
    })
}
