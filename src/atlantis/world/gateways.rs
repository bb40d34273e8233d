//! The ways out of a Nexus that has no start cities.

use crate::atlantis::game::Game;
use crate::atlantis::rules::Role;
use crate::atlantis::rules::geography::Level;
use crate::files::Diagnostic;
use crate::random::Dice;

/// A gateway notes one region of its terrain, to which it leads if there is no good one.
pub fn build(game: &mut Game) -> Result<(), Diagnostic> {
    let rules = game.rules.clone();
    let random = &mut game.stream("gateways");
    let surface = game.levels[Level::SURFACE].clone();
    let terrains = rules.settings.world.gateway_terrains.terrains(&rules);
    for terrain in terrains.into_iter().filter(|&it| !rules[it].water) {
        let all = surface.regions().filter(|&id| game[id].terrain == terrain);
        let land_around = |&id: &_| game.exits(id).filter(|&(_, it)| !game.is_water(it)).count();
        let to =
            random.pick(&game.landings(&surface, terrain)).or_else(|| all.max_by_key(land_around));
        let Some((kind, to)) = rules.with_role(Role::Gateway).zip(to) else { continue };

        let name = format!("{} to {}", rules[kind].name, rules[terrain].name);
        if let Some(gateway) = game[Game::NEXUS].build(kind, &name) {
            gateway.leads_to = Some(to);
        }
    }
    if game[Game::NEXUS].structures.is_empty() {
        return Err(Diagnostic::error("no gateway would lead out of the Nexus").with_help(
            "give GATEWAY_TERRAINS land that this world has, or set START_CITIES_EXIST",
        ));
    }
    Ok(())
}
