//! Atlantis, for its benchmark.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use crate::atlantis::game::{FactionId, Game, Unit};
use crate::atlantis::master::folder::{
    Folder, GAME_IN, GAME_OUT, Options, PLAYERS_IN, PLAYERS_OUT,
};
use crate::atlantis::orders::OrderFile;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::atlantis::{rules, turn, world};
use crate::content::Content;
use crate::files::Text;
use crate::random::{Dice, Seed};

/// The standard rules.
pub struct Rules(Arc<rules::Rules>);

impl Rules {
    /// With one change, as `--set` takes it.
    pub fn with(change: &str) -> Self {
        let name = Path::new(rules::Rules::STANDARD);
        Self(
            rules::Rules::load(&Content::built_in(), name, &[change.into()])
                .expect("they load")
                .into(),
        )
    }

    /// Makes a square world, and returns how many regions it has.
    pub fn world(&self, side: i32, seed: u64) -> usize {
        self.game(side, seed).regions.len()
    }

    /// Writes the inputs of a turn in which 100 factions, crowded round the start cities of a
    /// 128x128 world, each have so many units that work, study or wander.
    pub fn crowd(&self, folder: &Path, units_each: u32) {
        let mut game = self.game(128, 1);
        let random = &mut Seed(1).stream("crowd");
        for index in 0..100 {
            let faction = game.add_faction();
            let city = game.starts[index % game.starts.len()];
            let mut orders = format!("#atlantis {faction}\n");
            for _ in 0..units_each {
                let near = random.pick(Direction::ALL).and_then(|way| game.exit(city, way));
                let region =
                    near.filter(|&it| !game.is_water(it) && random.percent(50)).unwrap_or(city);
                let id = game
                    .add_unit(self.unit(faction, region, &[("VIKI", 3), ("SILV", 600)]))
                    .expect("there is room");
                let [first, second] =
                    [(); 2].map(|()| random.pick(Direction::ALL).unwrap_or_default().word());
                let order = ["work", "study combat", &format!("move {first} {second}")]
                    [random.below(3) as usize]
                    .to_owned();
                let _ = writeln!(orders, "unit {id}\n{order}");
            }
            std::fs::write(folder.join(format!("orders.{faction}")), orders + "#end\n")
                .expect("it is written");
        }
        Folder::open(folder).and_then(|it| it.create(&game)).expect("it is written");
        for (out, input) in [(GAME_OUT, GAME_IN), (PLAYERS_OUT, PLAYERS_IN)] {
            std::fs::rename(folder.join(out), folder.join(input)).expect("it is renamed");
        }
    }

    /// A job that runs a turn of a tiny world, with one battle between armies of `men`, in units of
    /// 100 with swords and chain armor.
    pub fn battle(&self, men: i64) -> impl FnMut() + use<> {
        let mut game = self.game(8, 1);
        let is_open = |&id: &_| !game.is_water(id) && game.units_in(id).next().is_none();
        let region = game.region_ids().skip(1).find(is_open).expect("there is open land");
        let [attacker, target] = [(); 2].map(|()| {
            let mut company = self.unit(
                game.add_faction(),
                region,
                &[("VIKI", 100), ("SWOR", 100), ("CARM", 100)],
            );
            company.set_days(self.0.known.combat, self.0.days(2));
            company.items.add(self.0.known.silver, company.upkeep(&self.0));
            let units = (0..men / 100).filter_map(|_| game.add_unit(company.clone()));
            units.last().expect("there is room")
        });
        let faction = game[attacker].faction;
        let text = format!("#atlantis {faction}\nunit {attacker}\nattack {target}\n#end\n");
        move || {
            let orders = OrderFile::parse(&Text::new("orders", &text), &game.rules);
            let news = turn::run(&mut game.clone(), [(faction, orders)].into());
            assert!(!std::hint::black_box(news).battles.is_empty());
        }
    }

    fn game(&self, side: i32, seed: u64) -> Game {
        world::create(&Content::built_in(), self.0.clone(), side, side, Seed(seed))
            .expect("the size is allowed")
    }

    fn unit(
        &self,
        faction: FactionId,
        region: crate::atlantis::rules::geography::RegionId,
        items: &[(&str, i64)],
    ) -> Unit {
        let items = items.iter().filter_map(|&(name, count)| Some((self.0.item(name)?, count)));
        Unit { items: items.collect(), ..Unit::new(faction, region) }
    }
}

/// `duskcast atlantis run` in `folder`, after a script has moved the last `.out` files away.
pub fn run(folder: &Path) {
    for name in [GAME_OUT, PLAYERS_OUT] {
        let _ = std::fs::remove_file(folder.join(name));
    }
    Folder::open(folder).expect("it opens").run(Options::default()).expect("the turn runs");
}
