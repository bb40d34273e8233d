use super::*;
use crate::crawl::battle::{Battle, Ground, Manner};
use crate::crawl::data::Terrain;
use crate::crawl::member::{self, muster};
use crate::crawl::tests::{band, data};

#[test]
fn in_close_fights_orders_read_from_the_screen_beat_the_captains_by_15_points() {
    let data = data();
    let random = &mut Seed(1).stream("test");
    let ground = Ground { terrain: Terrain::Plains, behind_walls: None };
    let ours =
        band(&data, &["Paladin", "Shieldmen", "Lancers", "Axe-kin", "Crossbowmen", "Friars"]);
    let might = member::might(&ours, &data);
    let mut close = Band::default();
    for (percent, horde) in (100..130).cycle().zip(data.hordes.iter().cycle()).take(60) {
        let theirs = muster(&data, &horde.units, might * percent / 100, random);
        let manner = Manner { temper: horde.temper, knack: None };
        for _ in 0..16 {
            let mut battle = Battle::new(&data, [&ours, &theirs], ground, manner, random);
            if close.fights % 16 == 0
                && !(20..Odds::CLOSE).contains(&battle.odds_beforehand(50).win)
            {
                break;
            }
            close.fights += 1;
            close.won += u64::from(battle.clone().resolve(random) == Outcome::Won);
            while battle.outcome.is_none() {
                battle.fight_round(tactician::order(&battle), random);
                close.rounds += 1;
            }
            close.won_by_player += u64::from(battle.outcome == Some(Outcome::Won));
        }
    }
    assert!(close.fights >= 250 && close.rounds >= 5 * close.fights, "{close:?}");
    assert!(100 * close.won_by_player >= 100 * close.won + 15 * close.fights, "{close:?}");
}

/// The sample is small, so the bounds are wider than the figures in the manual.
#[test]
fn care_wins_by_close_fights_and_idleness_and_haste_do_not() {
    let data = data();
    let tally =
        |player, games| simulate(&data, player, data.campaign.usual_difficulty(), games, Seed(1));
    assert_eq!(tally(Player::Idle, 8).endings, [(Ending::HomeFell, 8)].into());
    assert_eq!(tally(Player::Rush, 2).won, 0);
    let careful = tally(Player::Careful, 9);
    assert!(careful.won >= 3 && careful.close.fights * 5 >= careful.fights(), "{careful:?}");
    assert!(careful.close.won_by_player > careful.close.won && careful.walkovers > 0);
}
