//! With no luck in it, every blow can be worked out by hand from the data.

use super::*;
use crate::crawl::tests::{band, data, with_numbers};
use crate::random::Seed;

const OPEN: Ground = Ground { terrain: Terrain::Ash, behind_walls: None };
const CHARGE: Order = Order::Take(Stance::Charge);
const BRACE: Order = Order::Take(Stance::Brace);
const FLANK: Order = Order::Take(Stance::Flank);

/// The health that each fighter of each side loses in one round.
fn losses(ours: &[&str], theirs: &[&str], ground: Ground, orders: [Order; 2]) -> [Vec<i32>; 2] {
    let data = with_numbers(&[("luck", 0), ("harm", 100), ("edge", 125)]);
    let random = &mut Seed(1).stream("test");
    let sides = [&band(&data, ours)[..], &band(&data, theirs)];
    let before = Battle::new(&data, sides, ground, Manner::default(), random);
    let mut after = Battle { intent: Intent::plain(orders[1]), ..before.clone() };
    after.fight_round(orders[0], random);
    [(before.ours, after.ours), (before.theirs, after.theirs)].map(|(before, after)| {
        before.standing().map(|n| before.health[n] - after.health[n]).collect()
    })
}

#[test]
fn armour_comes_off_each_blow_unless_it_is_pierced() {
    // Woodsmen have 7 attack; Sappers 9 attack and 1 armour; Shieldmen 8 attack and 2 armour.
    assert_eq!(losses(&["Woodsmen"], &["Shieldmen"], OPEN, [ADVANCE; 2]), [[8], [5]]);
    assert_eq!(losses(&["Sappers"], &["Shieldmen"], OPEN, [ADVANCE; 2]), [[7], [9]]);
}

#[test]
fn the_health_that_a_fight_will_leave_is_foreseen() {
    let data = with_numbers(&[("luck", 0), ("harm", 100)]);
    let random = &mut Seed(1).stream("test");
    let sides = [&band(&data, &["Shieldmen"; 3])[..], &band(&data, &["Woodsmen"; 2])];
    let battle = Battle::new(&data, sides, OPEN, Manner::default(), random);
    let played = (0..400).map(|_| {
        let mut real = Battle::new(&data, sides, OPEN, Manner::default(), random);
        real.resolve(random);
        real.ours.condition()
    });
    let mean = played.sum::<i32>() / 400;
    assert!(mean < 95 && (battle.condition_after(200) - mean).abs() <= 2, "{mean}");
}

#[test]
fn braced_pikes_break_a_mounted_charge() {
    // Spearmen: 6 x 0.6 braced x 1.6 pikes x 1.25 edge x 1.75 mounted x 1.3 charging = 16, less 1.
    // Lancers: 11 x 1.45 charge x 1.25 mounted x 0.55 braced = 11, less 1.
    assert_eq!(losses(&["Spearmen"], &["Lancers"], OPEN, [BRACE, CHARGE]), [[10], [15]]);
}

#[test]
fn the_back_rank_is_safe_until_it_is_flanked_and_only_its_shots_tell() {
    let theirs = ["Woodsmen", "Bowmen"];
    assert_eq!(losses(&["Deckhands"], &theirs, OPEN, [ADVANCE; 2]), [vec![14], vec![7, 0]]);
    // 7 x 0.9 on the bowmen; 7 x 1.1, twice, on the flankers.
    assert_eq!(losses(&["Deckhands"], &theirs, OPEN, [FLANK, ADVANCE]), [vec![16], vec![0, 6]]);
    assert_eq!(losses(&["Deckhands"], &theirs, OPEN, [FLANK, CHARGE])[1][1], 0);
    assert_eq!(losses(&["Deckhands"], &["Woodsmen", "Envoy"], OPEN, [ADVANCE; 2])[0], [7]);
}

#[test]
fn ground_and_walls_count_and_sappers_breach_walls() {
    let forest = Ground { terrain: Terrain::Forest, ..OPEN };
    let walls = Ground { behind_walls: Some(Side::Theirs), ..OPEN };
    assert_eq!(losses(&["Woodsmen"], &["Deckhands"], forest, [ADVANCE; 2]), [[7], [10]]);
    assert_eq!(losses(&["Woodsmen"], &["Deckhands"], walls, [ADVANCE; 2]), [[7], [5]]);
    assert_eq!(losses(&["Sappers"], &["Deckhands"], walls, [ADVANCE; 2])[1], [9]);
}

#[test]
fn a_retreat_takes_parting_blows_and_a_blast_hits_everyone() {
    assert_eq!(losses(&["Woodsmen"], &["Deckhands"], OPEN, [Order::Retreat, ADVANCE]), [[4], [0]]);
    let blast = [Order::Use(Power::Blast), ADVANCE];
    assert_eq!(losses(&["Shieldmen", "Sorcerer"], &["Thugs", "Bowmen"], OPEN, blast)[1], [20, 4]);
}

#[test]
fn a_stance_cannot_be_held_nor_a_power_used_twice() {
    let data = data();
    let random = &mut Seed(1).stream("test");
    let sides = [band(&data, &["Stone guard", "Sorcerer"]), band(&data, &["Oak wardens"])];
    let mut battle = Battle::new(&data, [&sides[0], &sides[1]], OPEN, Manner::default(), random);
    battle.fight_round(Order::Use(Power::Blast), random);
    battle.fight_round(BRACE, random);
    assert!(battle.orders().eq([ADVANCE, CHARGE, FLANK, Order::Retreat]));
}

#[test]
fn the_odds_shown_are_the_odds_got() {
    let data = data();
    let random = &mut Seed(2).stream("test");
    let ours = band(&data, &["Marshal", "Spearmen", "Lancers", "Bowmen"]);
    let mut close = 0;
    for (might, horde) in (66..).step_by(3).zip(data.hordes.iter().cycle()).take(14) {
        let theirs = crate::crawl::member::muster(&data, &horde.units, might, random);
        let manner = Manner { temper: horde.temper, knack: None };
        let mut fresh = || Battle::new(&data, [&ours, &theirs], OPEN, manner, random);
        let shown = fresh().odds_beforehand(Odds::TRIALS).win;
        let fights: Vec<_> = (0..500).map(|_| fresh()).collect();
        let won = fights
            .into_iter()
            .map(|mut it| it.resolve(random))
            .filter(|&it| it == Outcome::Won)
            .count() as i32;
        // Three standard errors of the two samples together.
        assert!((shown - won / 5).abs() <= 13, "shown {shown}%, won {won} of 500");
        close += i32::from((15..85).contains(&shown));
    }
    assert!(close >= 3, "too few were in doubt to prove anything");
}

/// A fight that goes on for a long time, since each side is one heavily armoured company.
fn duel(ours: &str, manner: Manner, random: &mut Stream) -> Battle {
    thread_local!(static DATA: std::sync::Arc<Data> = with_numbers(&[("habit", 70), ("scouts", 50)]));
    DATA.with(|data| {
        let sides = [&band(data, &["Ironbacks", ours])[..], &band(data, &["Ironbacks"])];
        Battle::new(data, sides, OPEN, manner, random)
    })
}

#[test]
fn each_temper_keeps_to_its_habit_and_no_stance_is_repeated() {
    let random = &mut Seed(3).stream("test");
    // After their charge against our flank. Three stances are open to them, and a rash foe has
    // nothing to be drawn to.
    for (temper, expected) in [
        (Temper::Fickle, [33, 0, 33, 33]),
        (Temper::Rash, [33, 0, 33, 33]),
        (Temper::Dogged, [15, 0, 70, 15]),
        (Temper::Drilled, [15, 0, 70, 15]),
        (Temper::Sly, [15, 0, 15, 70]),
        (Temper::Apish, [15, 0, 15, 70]),
    ] {
        let mut battle = duel("Envoy", Manner { temper, knack: None }, random);
        (battle.ours.last_order, battle.theirs.last_order) = (FLANK, CHARGE);
        let mut counts = [0_i32; 4];
        (0..2000).for_each(|_| counts[battle.next_intent(random).order.stance() as usize] += 1);
        let is_near =
            counts.iter().zip(expected).all(|(count, share)| (count / 20 - share).abs() <= 4);
        assert!(is_near && counts[1] == 0, "{temper:?}: {counts:?}");
    }
    assert_eq!(Temper::Vengeful.favourite(Stance::Charge, Stance::Brace), Some(Stance::Flank));
}

#[test]
fn the_signs_never_lie_and_scouts_make_some_of_them_plain() {
    let random = &mut Seed(4).stream("test");
    let plain = ["Envoy", "Hawkers"].map(|ours| {
        let battles = (0..400).map(|_| duel(ours, Manner::default(), random));
        let truthful =
            battles.inspect(|it| assert!(it.signs().any(|sign| sign == it.intent.order)));
        truthful.filter(|battle| battle.signs().count() == 1).count()
    });
    assert!(plain[0] == 0 && (160..240).contains(&plain[1]), "{plain:?}");
}

#[test]
fn nothing_that_is_shown_tells_which_sign_is_the_true_one() {
    let data = data();
    let random = &mut Seed(5).stream("test");
    let sides = [["Lancers", "Spearmen", "Bowmen"]; 2].map(|units| band(&data, &units));
    let manner = Manner { temper: Temper::Rash, knack: None };
    let start = Battle::new(&data, [&sides[0], &sides[1]], OPEN, manner, random);
    let shown = [(CHARGE, Stance::Flank), (FLANK, Stance::Charge)].map(|(order, decoy)| {
        let battle =
            Battle { intent: Intent { order, decoy: Some(decoy), then: None }, ..start.clone() };
        let forecasts: Vec<_> =
            battle.signs().map(|sign| battle.forecast(BRACE, sign, 9)).collect();
        (battle.reading(), battle.captains_order(), battle.odds_from_here(99), forecasts)
    });
    assert!(shown[0] == shown[1] && (10..90).contains(&shown[0].2.win), "{shown:?}");
}

#[test]
fn a_knack_that_a_whole_host_shares_counts() {
    let data = with_numbers(&[("luck", 0), ("harm", 100)]);
    let walls = Ground { behind_walls: Some(Side::Ours), ..OPEN };
    let taken = [None, Some((Knack::Breaches, 1))].map(|knack| {
        let sides = [&band(&data, &["Deckhands"])[..], &band(&data, &["Woodsmen"])];
        let manner = Manner { knack, ..Manner::default() };
        Battle::new(&data, sides, walls, manner, &mut Seed(1).stream("test"))
            .forecast(ADVANCE, ADVANCE, 1)
            .taken
    });
    assert_eq!(taken, [5, 7]);
}
