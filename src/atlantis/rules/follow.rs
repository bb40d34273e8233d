//! What follows from the files once all are read: the engine's own rows, and what is disabled.

use super::{Catalogue, Class, EngineRows, Id, Item, Rules};
use crate::files::Diagnostic;

impl Rules {
    pub(super) fn complete(&mut self) -> Result<(), Diagnostic> {
        self.known = self.find_known()?;
        let days = &self.settings.magic.skill_days;
        if days.is_empty() || !days.is_sorted_by(|a, b| a < b) {
            return Err(Diagnostic::error("SKILL_DAYS must be a list that rises"));
        }
        if self.settings.economy.town_people >= self.settings.economy.city_people {
            return Err(Diagnostic::error("TOWN_PEOPLE must be less than CITY_PEOPLE"));
        }
        if !self.settings.has_quartermasters() {
            let EngineRows { quartermaster, caravanserai, .. } = self.known;
            self[quartermaster].disabled = true;
            self[caravanserai].disabled = true;
        }
        self.choose_endgame()?;
        self.dress_illusions();
        self.name_illusions();
        while self.disable_more() {}
        self.forget_disabled();
        let needs: Vec<_> = self.all_skills().flat_map(|(_, skill)| skill.needs.clone()).collect();
        needs.into_iter().for_each(|(needed, _)| self[needed].leads_on = true);
        let EngineRows { silver, leader, fleet, shaft, .. } = self.known;
        if self[silver].disabled || self[leader].disabled || self[leader].race.is_none() {
            return Err(Diagnostic::error("no game can do without silver or leaders"));
        }
        if self[fleet].disabled || self[shaft].disabled {
            return Err(Diagnostic::error("fleets and shafts cannot be disabled")
                .with_help("disable the ships, or have no levels underground"));
        }
        self.check_first_unit()
    }

    fn find_known(&self) -> Result<EngineRows, Diagnostic> {
        fn row<I: Id, T>(table: &Catalogue<I, T>, key: &str) -> Result<I, Diagnostic> {
            let missing = || Diagnostic::error(format!("the tables have no {} `{key}`", I::NOUN));
            table.find(key).ok_or_else(missing)
        }
        let item = |key| row(&self.items, key);
        let skill = |key| row(&self.skills, key);
        let kind = |key| row(&self.structures, key);
        let land = |key| row(&self.terrains, key);
        Ok(EngineRows {
            silver: item("SILV")?,
            leader: item("LEAD")?,
            herb: item("HERB")?,
            sword: item("SWOR")?,
            plate: item("PARM")?,
            portal: item("PORT")?,
            crops: [item("GRAI")?, item("LIVE")?],
            combat: skill("COMB")?,
            riding: skill("RIDI")?,
            tactics: skill("TACT")?,
            stealth: skill("STEA")?,
            observation: skill("OBSE")?,
            healing: skill("HEAL")?,
            sailing: skill("SAIL")?,
            entertainment: skill("ENTE")?,
            quartermaster: skill("QUAM")?,
            fire: skill("FIRE")?,
            fleet: kind("fleet")?,
            shaft: kind("shaft")?,
            caravanserai: kind("caravanserai")?,
            black_keep: kind("black-keep")?,
            ocean: land("ocean")?,
            lake: land("lake")?,
            nexus: land("nexus")?,
        })
    }

    /// An illusion seems as skilled and as stealthy as the real thing, and keeps up with anyone.
    fn dress_illusions(&mut self) {
        let real = self.items.rows.clone();
        for item in &mut self.items.rows {
            let Some(monster) = &mut item.monster else { continue };
            let Some(Item { monster: Some(original), stealth, .. }) = monster
                .illusion_of
                .filter(|_| monster.mimics)
                .map(|original| &real[original.index()])
            else {
                continue;
            };
            monster.combat = original.combat;
            monster.defence = original.defence;
            item.stealth = *stealth;
        }
    }

    /// Orders call an illusion by any name of the real thing, with an "i" before it.
    fn name_illusions(&mut self) {
        let illusions = self.items.iter().map(|(id, _)| (id, self.seeming(id)));
        for (id, real) in illusions.filter(|(id, real)| id != real).collect::<Vec<_>>() {
            let Item { abbr, name, plural, .. } = &self.items.rows[real.index()];
            [abbr, name, plural].iter().for_each(|it| self.items.names.add(&format!("i{it}"), id));
        }
    }

    /// Disables what needs something disabled, and says whether there was any.
    fn disable_more(&mut self) -> bool {
        let items = self.all_items().filter(|(_, item)| {
            item.monster.as_ref().and_then(|it| it.illusion_of).is_some_and(|it| self[it].disabled)
        });
        let items: Vec<_> = items.map(|(id, _)| id).collect();
        let is_gone = |list: &[_]| {
            !list.is_empty() && list.iter().all(|&it: &super::ItemId| self[it].disabled)
        };
        let skills = self.all_skills().filter(|(_, skill)| {
            let makes: Vec<_> = skill.makes.iter().map(|made| made.item).collect();
            let only_conjures =
                skill.cast == Some(super::Spell::Conjure) && skill.passive.is_none();
            skill.needs.iter().any(|&(needed, _)| self[needed].disabled)
                || only_conjures && is_gone(&makes)
        });
        let skills: Vec<_> = skills.map(|(id, _)| id).collect();
        let kinds = self.all_structures().filter(|(_, kind)| {
            let monsters: Vec<_> = kind.monsters.iter().map(|&(monster, _)| monster).collect();
            is_gone(&monsters)
                || is_gone(&kind.materials)
                || is_gone(kind.adds_to.as_slice())
                || kind.skill.is_some_and(|(skill, _)| self[skill].disabled)
        });
        let kinds: Vec<_> = kinds.map(|(id, _)| id).collect();
        items.iter().for_each(|&id| self[id].disabled = true);
        skills.iter().for_each(|&id| self[id].disabled = true);
        kinds.iter().for_each(|&id| self[id].disabled = true);
        items.len() + skills.len() + kinds.len() > 0
    }

    /// Takes what is disabled out of every list, so that nothing else has to ask.
    fn forget_disabled(&mut self) {
        let old = self.clone();
        let is_in_play = |&item: &super::ItemId| !old[item].disabled;
        for item in &mut self.items.rows {
            let has_materials = item.recipe.materials.iter().all(|(it, _)| is_in_play(it));
            item.recipe.skills.retain(|&(skill, _)| has_materials && !old[skill].disabled);
            item.recipe.tool.take_if(|(tool, _)| !is_in_play(tool));
            item.classes.set(Class::Men, item.race.is_some());
            item.classes.set(Class::Monsters, item.monster.is_some());
            item.classes.set(Class::Ship, item.ship.is_some());
        }
        for skill in &mut self.skills.rows {
            skill.makes.retain(|made| is_in_play(&made.item));
            skill.cast.take_if(|cast| *cast == super::Spell::Conjure && skill.makes.is_empty());
        }
        for kind in &mut self.structures.rows {
            kind.materials.retain(is_in_play);
            kind.monsters
                .retain(|(monster, _)| is_in_play(monster) && old[*monster].monster.is_some());
        }
        for terrain in &mut self.terrains.rows {
            terrain.products.retain(|(product, _)| is_in_play(product));
            terrain.races.retain(is_in_play);
            terrain.coastal_races.retain(is_in_play);
            terrain.monsters.retain(is_in_play);
            terrain.lairs.retain(|&lair| !old[lair].disabled);
        }
        self.weapons.retain(|(item, _)| is_in_play(item));
        self.armor.retain(|(item, _)| is_in_play(item));
        self.mounts.retain(|(item, _)| is_in_play(item));
    }
}
