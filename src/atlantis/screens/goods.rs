//! Orders that need an amount: recruiting, buying, selling, giving and drawing.

use super::Client;
use super::asking::{Entry, count};
use crate::atlantis::client::{Member, Offering, TurnPlanner, UnitOrders, UnitRef, times};
use crate::atlantis::game::Unit;
use crate::atlantis::orders::{Month, Target};
use crate::atlantis::report::Offer;
use crate::atlantis::rules::words::{NAME_LIMIT, legal, titled};
use crate::atlantis::rules::{ItemId, Rules, SkillId, lore};
use crate::english::listed;
use crate::files::printable;
use crate::term::widgets::Form;

const USUAL_RECRUITS: i64 = 20;
const NO_STUDY: &str = "nothing";

impl Client {
    pub(super) fn offer_recruits(&mut self, member: &Member) {
        let planner = &self.planner;
        let rules = &*self.planner.rules;
        let races = planner.recruits(member);
        let means = planner.means(member);
        let Some((race, for_sale, price)) = planner.peasants(member).or(races.first().copied())
        else {
            return self.refuse("Nobody can be recruited here.");
        };
        let market = races.iter().map(|&(race, amount, price)| {
            let amount = if amount == i64::MAX { String::new() } else { format!("{amount} ") };
            format!("{amount}{} at ${price}", rules[race].plural)
        });
        let trades = planner.region_of(member).products.iter().filter_map(|goods| {
            let &(skill, _) = rules[rules.item(&goods.label.abbr)?].recipe.skills.first()?;
            Some(format!(", {} for {}", rules[skill].name, goods.label.name))
        });
        let text = format!(
            "For hire: {}. You can spend ${means}.\nThey can study combat to tax and fight, building for \
             forts{}, or any other skill. With none, they work.",
            listed(market, "and"),
            printable(&trades.collect::<String>()),
        );
        let men = (means / (price + rules[rules.known.combat].cost))
            .min(for_sale)
            .clamp(1, USUAL_RECRUITS);
        let parent = member.clone();
        let fields = [
            ("How many", men.to_string()),
            ("Study", rules[rules.known.combat].name.clone()),
            ("Race", rules[race].plural.clone()),
            ("Name", String::new()),
        ];
        let mut form = Form::new("Recruit a new unit", text, fields);
        let hirelings = races.iter().map(|&(race, ..)| race);
        form.offer("Study", first_lessons(rules, hirelings.clone()).chain([NO_STUDY.into()]));
        form.offer("Race", hirelings.map(|race| rules[race].plural.clone()));
        self.ask_for_orders(form, move |client, values| {
            recruitment(&client.planner, &parent, means, values)
        });
    }

    /// Asks how many, from 1 to `most`, and gives the order that `line` makes of that.
    fn amount_entry(
        &self,
        (verb, item): (&'static str, ItemId),
        detail: String,
        (usual, most): (i64, i64),
        unit_orders: impl Fn(i64) -> UnitOrders + Clone + 'static,
    ) -> Entry {
        let rules = &*self.planner.rules;
        let title = format!("{verb} {}", rules[item].plural);
        let text = titled_first(&detail);
        let ask = move |client: &mut Self| {
            let unit_orders = unit_orders.clone();
            let field = [("How many", usual.min(most).max(1).to_string())];
            client.ask_for_orders(Form::new(&title, &text, field), move |_, values| {
                count("How many", &values[0], most).map(&unit_orders)
            });
        };
        Entry::new(&rules[item].plural, detail, ask).noted(lore::item(rules, item))
    }

    pub(super) fn purchases(&self, member: &Member) -> Vec<Entry> {
        let rules = &*self.planner.rules;
        let who = member.who;
        let men = member.after.men(rules);
        let entry = |offer: &Offer| {
            let item = rules.item(&offer.label.abbr)?;
            let mixes = men > 0 && (item == rules.known.leader) != member.after.is_leader(rules);
            let is_man = rules[item].race.is_some();
            if is_man && (mixes || member.after.is_mage(rules)) {
                return None;
            }
            let abbr = rules[item].abbr.clone();
            let most = offer.amount.unwrap_or(i64::MAX);
            let usual = men.min(self.planner.means(member) / offer.price.max(1));
            let unit_orders = move |count| UnitOrders::new(who, [format!("BUY {count} {abbr}")]);
            Some(self.amount_entry(
                ("Buy", item),
                terms(offer, "for sale"),
                (usual, most),
                unit_orders,
            ))
        };
        self.planner.region_of(member).for_sale.iter().filter_map(entry).collect()
    }

    pub(super) fn sales(&self, member: &Member) -> Vec<Entry> {
        let rules = &*self.planner.rules;
        let who = member.who;
        let entry = |offer: &Offer| {
            let item = rules.item(&offer.label.abbr)?;
            let abbr = rules[item].abbr.clone();
            let held = member.after.items.count(item);
            let detail = format!("{}; it has {held}", terms(offer, "wanted"));
            let most = offer.amount.unwrap_or(held);
            let unit_orders = move |count| UnitOrders::new(who, [format!("SELL {count} {abbr}")]);
            (held > 0).then(|| {
                self.amount_entry(("Sell", item), detail, (held, held.min(most)), unit_orders)
            })
        };
        self.planner.region_of(member).wanted.iter().filter_map(entry).collect()
    }

    pub(super) fn withdrawals(&self, member: &Member) -> Vec<Entry> {
        let rules = &*self.planner.rules;
        let who = member.who;
        let unclaimed = self.planner.plan.unclaimed;
        let claim = move |count| UnitOrders::new(who, [format!("CLAIM {count}")]);
        let detail = format!("${unclaimed} is unclaimed");
        let claim =
            self.amount_entry(("Claim", rules.known.silver), detail, (100, unclaimed), claim);
        let goods = rules.all_items().filter(|_| !self.planner.chart.is_nexus(member.spot));
        let goods = goods.filter_map(|(id, item)| {
            let abbr = item.abbr.clone();
            let price = rules.withdrawal_price(id).filter(|&it| it <= unclaimed)?;
            let unit_orders =
                move |count| UnitOrders::new(who, [format!("WITHDRAW {count} {abbr}")]);
            Some(self.amount_entry(
                ("Withdraw", id),
                format!("${price} each"),
                (1, unclaimed / price),
                unit_orders,
            ))
        });
        (unclaimed > 0).then_some(claim).into_iter().chain(goods).collect()
    }

    /// Gifts come before taxes and markets, so only what the unit starts the month with can go.
    pub(super) fn gifts(&self, member: &Member) -> Vec<Entry> {
        let rules = &*self.planner.rules;
        let who = member.who;
        let entry = |(item, held): (ItemId, i64)| {
            let choose = move |client: &mut Self| client.offer_recipients(who, item, held);
            Entry::new(&rules[item].plural, format!("it has {held}"), choose)
                .noted(lore::item(rules, item))
        };
        let is_bound = |item: ItemId| rules[item].race.is_some() && member.before.is_mage(rules);
        member.before.items.iter().filter(|&(item, _)| !is_bound(item)).map(entry).collect()
    }

    /// Each kind of goods that it holds or is making, if there is anyone to send it to.
    pub(super) fn shipments(&self, member: &Member) -> Vec<Entry> {
        let planner = &self.planner;
        let rules = &*planner.rules;
        let others = planner.plan.members.iter().filter(|_| rules.settings.has_quartermasters());
        let reached: Vec<_> =
            others.filter(|it| planner.bar_to_transport(member, it).is_none()).collect();
        let mut goods: Vec<_> = member.after.items.iter().map(|(item, _)| item).collect();
        if let Some(Month::Produce { item, .. }) = member.month {
            goods.retain(|&held| held != item);
            goods.insert(0, item);
        }
        let line = |to: &Member, item: ItemId| {
            format!("@TRANSPORT {} ALL {}", to.who.target(), rules[item].abbr)
        };
        goods.retain(|&item| {
            reached.first().is_some_and(|to| planner.parse(&line(to, item)).is_ok())
        });

        let who = member.who;
        let entry = |item: ItemId| {
            let send = |to: &&Member| {
                let role = if planner.is_quartermaster(to) { "quartermaster in " } else { "" };
                let place = format!("{role}{}", planner.chart.name(to.destination()));
                let lore = "It sends all that it has, every month, once the month's work is done.";
                Entry::offering(who, Offering::new(to.label(), place, lore, line(to, item)))
            };
            let recipients: Vec<_> = reached.iter().map(send).collect();
            let detail = format!("it has {}", member.after.items.count(item));
            Entry::new(&rules[item].plural, detail, move |client| {
                client.offer("Transport to", "", recipients.clone());
                client.on_escape(move |client| client.offer_orders(who));
            })
        };
        goods.into_iter().map(entry).collect()
    }

    fn offer_recipients(&mut self, who: UnitRef, item: ItemId, held: i64) {
        let Some(member) = self.planner.plan.member(who) else { return };
        let abbr = &self.planner.rules[item].abbr;
        let is_man = self.planner.rules[item].race.is_some();
        let entry = |label: String, detail: &str, to: Option<Target>| {
            let abbr = abbr.clone();
            let unit_orders = move |count| match to {
                Some(to) => UnitOrders::new(who, [format!("GIVE {to} {count} {abbr}")]),
                None => UnitOrders::forming(
                    who,
                    vec![format!("TAKE FROM {} {count} {abbr}", who.target())],
                ),
            };
            let usual = if is_man { held / 2 } else { held };
            let entry = self.amount_entry(
                ("Give", item),
                format!("it has {held}"),
                (usual, held),
                unit_orders,
            );
            Entry::leading(label, detail, entry.reply)
        };
        let ours = self.planner.plan.at(member.spot).filter(|other| {
            let rules = &*self.planner.rules;
            let unit = &other.after;
            let mixes =
                unit.men(rules) > 0 && unit.is_leader(rules) != (item == rules.known.leader);
            other.who != who && !(is_man && (mixes || unit.is_mage(rules)))
        });
        let mut entries: Vec<_> =
            ours.map(|it| entry(it.label(), "yours", Some(it.who.target()))).collect();
        entries.extend(is_man.then(|| entry("A new unit".into(), "splits this one", None)));
        for seen in self.planner.region_of(member).all_units().filter(|it| !it.is_own && !is_man) {
            let unit = &seen.unit;
            let to = UnitRef::old(seen.unit.number).target();
            let faction = unit.faction.as_ref().map_or("a stranger", |faction| &faction.name);
            entries.push(entry(format!("{} ({})", unit.name, unit.number), faction, Some(to)));
        }
        entries.push(entry("Nobody".into(), "it is lost", Some(Target::NOBODY)));
        self.offer("Give to", "", entries);
        self.on_escape(move |client| client.offer_orders(who));
    }
}

fn terms(offer: &Offer, side: &str) -> String {
    let amount = offer.amount.map(|amount| format!(", {amount} {side}")).unwrap_or_default();
    format!("${} each{amount}", offer.price)
}

fn titled_first(text: &str) -> String {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    format!("{} {rest}.", titled(first))
}

/// The names of the skills that a new man of any of these races could begin, with magic last.
fn first_lessons(
    rules: &Rules,
    races: impl Iterator<Item = ItemId>,
) -> impl Iterator<Item = String> {
    let novice = |race| Unit { items: [(race, 1)].into_iter().collect(), ..Unit::default() };
    let novices: Vec<_> = races.map(novice).collect();
    let is_open = |id| novices.iter().any(|novice| novice.can_study(id, rules).is_ok());
    let mut skills: Vec<_> = rules.all_skills().filter(|&(id, _)| is_open(id)).collect();
    skills.sort_by_key(|&(id, skill)| (id != rules.known.combat, skill.magic, &skill.name));
    skills.into_iter().map(|(_, skill)| skill.name.clone())
}

/// By any of its names, or by the start of one.
fn skill_called(rules: &Rules, name: &str) -> Result<SkillId, String> {
    let start = name.to_lowercase();
    let near: Vec<_> =
        rules.all_skills().filter(|(_, skill)| skill.name.starts_with(&start)).collect();
    match (rules.skill(name), &near[..]) {
        (Some(skill), _) | (None, &[(skill, _)]) => Ok(skill),
        (None, []) => Err(format!("There is no such skill; {}", rules.skills.names.advice(name))),
        _ => Err(format!("Study {}?", listed(near.iter().map(|(_, skill)| &skill.name), "or"))),
    }
}

/// The orders for a new unit, from the answers to the form of [`Client::offer_recruits`].
fn recruitment(
    planner: &TurnPlanner,
    parent: &Member,
    means: i64,
    answers: &[String],
) -> Result<UnitOrders, String> {
    let rules = &*planner.rules;
    let [men, study, race, name] = [0, 1, 2, 3].map(|field| &answers[field]);
    let races = planner.recruits(parent);
    let is_meant = |it: ItemId| {
        rules.item(race) == Some(it) || rules[it].plural.starts_with(&race.to_lowercase())
    };
    let names = || listed(races.iter().map(|&(race, ..)| &rules[race].plural), "or");
    let hired = races.iter().find(|&&(race, ..)| is_meant(race));
    let &(race, for_sale, price) = hired.ok_or_else(|| format!("The race must be {}.", names()))?;

    let men = count("How many", men, for_sale.min(Unit::MOST_SOLDIERS))?;
    if times(men, price) > means {
        return Err(format!("You can pay for only {}.", means / price.max(1)));
    }
    let studies = !study.is_empty() && study != NO_STUDY;
    let skill = studies.then(|| skill_called(rules, study)).transpose()?;
    let name = match (legal(name, NAME_LIMIT), skill) {
        (name, _) if !name.is_empty() => name,
        (_, Some(skill)) if skill == rules.known.combat => "Soldiers".into(),
        (_, Some(skill)) => titled(&rules[skill].name) + " Guild",
        (_, None) => "Workers".into(),
    };
    Ok(UnitOrders::forming(parent.who, planner.enlistment(parent, &name, (race, men), skill)))
}
