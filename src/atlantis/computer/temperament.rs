//! What makes one computer faction play unlike the next.

use crate::atlantis::rules::{Settings, Span};
use crate::random::{Dice, Stream};

/// It divides evenly among any number of choices up to six.
const TASTES: i64 = 60;

/// The `COMPUTER_` settings say what most of these mean.
#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    pub caution: i64,
    pub patience: u32,
    pub envy: i64,
    pub thrift: i64,
    pub militarism: i64,
    /// The percentages of its faction points that go to Magic and to Trade. War has the rest.
    pub magic: i64,
    pub trade: i64,
    pub scouts: usize,
    pub recruits: i64,
    pub campaign_range: i64,
    pub settling_range: i64,
    pub scouting_range: i64,
    pub least_army: i64,
    pub hunting_caution: i64,
    pub town_worth: i64,
    pub town_garrison: i64,
    pub workshop: i64,
    pub weapon_worth: i64,
    pub nest_egg: i64,
    pub voyagers: i64,
    /// It picks among things that are as good, such as schools of magic.
    pub taste: usize,
}

impl Temperament {
    pub fn draw(settings: &Settings, random: &mut Stream) -> Self {
        let lists = [&settings.computer.computer_magic, &settings.computer.computer_trade];
        let calling = random.below(lists[0].len().max(lists[1].len()).max(1) as i64);
        let [magic, trade] = lists.map(|list| Settings::allowance(list, calling));
        let mut draw = |Span { least, most }| least + random.below(most - least + 1);
        Self {
            caution: draw(settings.computer.computer_caution),
            patience: draw(settings.computer.computer_patience) as u32,
            envy: draw(settings.computer.computer_envy),
            thrift: draw(settings.computer.computer_thrift),
            militarism: draw(settings.computer.computer_militarism),
            magic,
            trade,
            scouts: draw(settings.computer.computer_scouts) as usize,
            recruits: draw(settings.computer.computer_recruits),
            campaign_range: draw(settings.computer.computer_campaign_range),
            settling_range: draw(settings.computer.computer_settling_range),
            scouting_range: draw(settings.computer.computer_scouting_range),
            least_army: draw(settings.computer.computer_least_army),
            hunting_caution: draw(settings.computer.computer_hunting_caution),
            town_worth: draw(settings.computer.computer_town_worth),
            town_garrison: draw(settings.computer.computer_town_garrison),
            workshop: draw(settings.computer.computer_workshop),
            weapon_worth: draw(settings.computer.computer_weapon_worth),
            nest_egg: draw(settings.computer.computer_nest_egg),
            voyagers: draw(settings.computer.computer_voyagers),
            taste: draw(Span { least: 0, most: TASTES - 1 }) as usize,
        }
    }
}
