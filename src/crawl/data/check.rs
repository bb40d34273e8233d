//! The rules of the data that lie between its fields, and between its files.

use super::read::Roots;
use super::{Answer, Data, Muster, Role, SiteType, Terrain, ZoneType};
use crate::files::Diagnostics;
use crate::files::data::{Node, Reader};

/// The lists whose entries each need a name of their own, by file and key.
const NAMED_LISTS: [(&str, &str); 10] = [
    ("campaign", "difficulties"),
    ("factions", "factions"),
    ("hordes", "hordes"),
    ("items", "items"),
    ("items", "modifiers"),
    ("sites", "sites"),
    ("skills", "skills"),
    ("traits", "traits"),
    ("units", "units"),
    ("zones", "zones"),
];
const NEEDED_ROLES: [(Role, &str); 5] = [
    (Role::Settlement, "settlement"),
    (Role::Lair, "lair"),
    (Role::Vault, "vault"),
    (Role::Source, "source"),
    (Role::Battlefield, "battlefield"),
];

pub fn all(data: &Data, roots: &Roots<'_>) -> Result<(), Diagnostics> {
    let reader = Reader::of(&roots["campaign"]);
    let list = |file: &str| roots[file].at(file);
    for (file, key) in NAMED_LISTS {
        names_differ(roots[file].at(key), &reader);
    }
    campaign(data, &roots["campaign"], &reader);
    sites(data, list("sites"), &reader);
    for (it, node) in data.zones.iter().zip(list("zones").items()) {
        zone(data, it, node, &reader);
    }

    let is_free = |answer: &Answer| answer.gold >= 0 && answer.recruit.is_none();
    for (dilemma, node) in data.dilemmas.iter().zip(list("events").items()) {
        let fault = "one answer must need neither gold nor room in the party";
        reader.require(dilemma.answers.iter().any(is_free), node.at("answers"), fault);
    }
    let can_invade = data.hordes.iter().any(|horde| horde.omen.is_some());
    reader.require(can_invade, list("hordes"), "no horde has an `omen`, so none can invade");
    reader.finish(Some(()))
}

fn names_differ(list: &Node<'_>, reader: &Reader<'_>) {
    let mut earlier = Vec::new();
    for node in list.items().map(|entry| entry.at("name")) {
        let name = node.as_str().trim().to_lowercase();
        let fault = format!("there is already a `{name}` in this list");
        reader.require(!earlier.contains(&name), node, fault);
        earlier.push(name);
    }
}

fn vaults(data: &Data) -> i32 {
    data.sites.such_that(|site| site.role == Role::Vault).count() as i32
}

fn campaign(data: &Data, file: &Node<'_>, reader: &Reader<'_>) {
    let campaign = &data.campaign;
    let vaults = vaults(data);
    let fault = format!("sites.json has vaults for only {vaults} relics");
    reader.require(campaign.relics <= vaults || vaults == 0, file.at("relics"), fault);
    reader.require(campaign.acts.is_sorted(), file.at("acts"), "give the lesser number first");

    let are_heroes = campaign.start.captains.iter().all(|&unit| data.units[unit].is_hero);
    reader.require(are_heroes, file.at("start").at("captains"), "every captain must be a hero");

    for (it, node) in campaign.war.hosts.iter().zip(file.at("war").at("hosts").items()) {
        host(it, node, reader);
    }
}

fn host(host: &Muster, node: &Node<'_>, reader: &Reader<'_>) {
    let fault = format!("this must be later than day {}, on which the host marches", host.day);
    reader.require(host.storms_on.is_none_or(|day| day > host.day), node.at("storms_on"), fault);
    let is_of_use = host.knack.is_none_or(|(knack, _)| knack.tells_in_a_fight());
    reader.require(is_of_use, node.at("knack"), "only the party has any use for this knack");
}

fn zone(data: &Data, zone: &ZoneType, node: &Node<'_>, reader: &Reader<'_>) {
    let is_free = |role| !matches!(role, Role::Vault | Role::Source);
    let fault = "the source and the vaults are placed by the campaign, not by zones";
    let are_free = zone.sites.iter().all(|&(site, _)| is_free(data.sites[site].role));
    reader.require(are_free, node.at("sites"), fault);

    let knows_into = zone.changes.is_empty() || node.find("into").is_some();
    reader.require(knows_into, node, "`into` is missing here");
    on_land(&zone.changes, node.at("changes"), reader);
    on_land(&[zone.into], node.at("into"), reader);
}

fn sites(data: &Data, list: &Node<'_>, reader: &Reader<'_>) {
    for (role, name) in NEEDED_ROLES {
        let is_filled = data.sites.iter().any(|site| site.role == role);
        reader.require(is_filled, list, format!("no site has the role `{name}`"));
    }
    reader.require(vaults(data) <= 12, list, "there may be at most 12 vaults");
    for (it, node) in data.sites.iter().zip(list.items()) {
        site(it, node, reader);
    }
}

fn site(site: &SiteType, node: &Node<'_>, reader: &Reader<'_>) {
    let role = site.role;
    let is_guarded = matches!(role, Role::Settlement | Role::Lair | Role::Vault | Role::Source);
    let fault = "a site of this role needs a `guard`";
    reader.require(site.guard > 0 || !is_guarded, node.at("guard"), fault);
    let needs_horde = site.guard > 0 && !matches!(role, Role::Settlement | Role::Source);
    let fault = "a site with a guard needs `hordes`";
    reader.require(!needs_horde || !site.hordes.is_empty(), node.at("hordes"), fault);
    on_land(&site.on, node.at("on"), reader);

    let is_settlement = role == Role::Settlement;
    let keys = [("size", is_settlement), ("names", !is_settlement), ("relic", role == Role::Vault)];
    for (key, is_needed) in keys {
        let verb = if is_needed { "needs" } else { "takes no" };
        let fault = format!("a site of this role {verb} `{key}`");
        reader.require(node.find(key).is_some() == is_needed, node.at(key), fault);
    }
}

fn on_land(terrains: &[Terrain], node: &Node<'_>, reader: &Reader<'_>) {
    reader.require(!terrains.contains(&Terrain::Ocean), node, "the ocean is not a land terrain");
}
