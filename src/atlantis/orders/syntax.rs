//! Every order in a line or two, for the rule book and for the client's help.

use crate::atlantis::rules::Rules;

pub struct Syntax {
    pub name: &'static str,
    /// What follows the name.
    pub arguments: &'static str,
    pub meaning: &'static str,
    pub takes_month: bool,
}

const fn instant(name: &'static str, arguments: &'static str, meaning: &'static str) -> Syntax {
    Syntax { name, arguments, meaning, takes_month: false }
}

const fn monthly(name: &'static str, arguments: &'static str, meaning: &'static str) -> Syntax {
    Syntax { name, arguments, meaning, takes_month: true }
}

/// Whether an order does anything under these rules.
pub fn is_in_play(rules: &Rules, order: &str) -> bool {
    match order {
        "TRANSPORT" | "DISTRIBUTE" => rules.settings.has_quartermasters(),
        "FIND" => rules.settings.factions.have_email_special_commands,
        "PREPARE" => rules.settings.factions.use_prepare_command,
        "SACRIFICE" => rules.has_sacrifices(),
        "ANNIHILATE" => rules.endgame.is_some(),
        _ => true,
    }
}

/// In alphabetical order, by which a verb is looked up.
#[rustfmt::skip]
pub const SYNTAX: &[Syntax] = &[
    instant("ADDRESS", "address", "Changes where your reports are sent."),
    monthly("ADVANCE", "direction ...", "Moves as MOVE does, but attacks a guard who bars the way, and falls back if it loses."),
    instant("ANNIHILATE", "REGION x y", "The owner of the monolith lays waste a region of the surface, and those round it."),
    instant("ARMOR", "[item ...]", "Names the armor that the unit's men put on first. Bare, it resets."),
    instant("ASSASSINATE", "unit", "One unseen man fights one man of the unit, and strikes first."),
    instant("ATTACK", "unit ...", "Attacks units that you can see and catch."),
    instant("AUTOTAX", "0|1", "Taxes every month without being told."),
    instant("AVOID", "0|1", "Keeps the unit out of battles that it can stay out of. It cancels GUARD."),
    instant("BEHIND", "0|1", "Puts the unit in the back rank, where only bows and magic strike."),
    monthly("BUILD", "[type | HELP unit] [COMPLETE]", "Starts a structure or a ship, or goes on with one. COMPLETE repeats until it is done."),
    instant("BUY", "amount|ALL item", "Buys from the region's market. PEASANTS means the local race."),
    instant("CAST", "spell ...", "Casts one spell this month. Each spell's report says what follows its name."),
    instant("CLAIM", "amount", "Takes silver from your faction's unclaimed silver."),
    instant("COMBAT", "[spell]", "Sets the spell that a mage casts in battle. Bare, it resets."),
    instant("CONSUME", "[UNIT|FACTION]", "Eats the unit's food, or any of yours here, before spending silver on upkeep."),
    instant("DECLARE", "faction|DEFAULT [attitude]", "Sets your attitude: HOSTILE, UNFRIENDLY, NEUTRAL, FRIENDLY or ALLY. With none, the default applies."),
    instant("DESCRIBE", "UNIT|OBJECT [\"text\"]", "Describes the unit, or the structure that it owns."),
    instant("DESTROY", "", "Pulls down the building that the unit owns. A fleet is scuttled by GIVE 0."),
    instant("DISTRIBUTE", "unit amount|ALL item [EXCEPT amount]", "The same as TRANSPORT."),
    instant("END", "", "Ends a FORM."),
    instant("ENDTURN", "", "Ends a TURN."),
    instant("ENTER", "structure", "Enters a structure that is empty, or whose owner is friendly to you."),
    monthly("ENTERTAIN", "", "Earns silver by the entertainment skill."),
    instant("EVICT", "unit ...", "Puts units out of the structure that this one owns."),
    instant("EXCHANGE", "unit amount item amount item", "Gives the first for the second, if the other unit orders the reverse."),
    instant("FACTION", "area points ...", "Splits your faction's points anew, among MAGIC and either WAR and TRADE or MARTIAL."),
    instant("FIND", "faction|ALL", "Tells a faction's address."),
    instant("FORGET", "skill", "Forgets a skill, so that men who can know only one can study another."),
    instant("FORM", "alias", "Makes an empty unit here, known this month as NEW alias. Its orders run up to END."),
    instant("GIVE", "unit amount|ALL [UNFINISHED] item [EXCEPT amount] | unit ALL class | unit UNIT", "Hands things over. Unit 0 discards them. Another faction must be friendly to you, except for silver."),
    instant("GUARD", "0|1", "Keeps out the unfriendly, and stops others from taxing. It cancels AVOID."),
    instant("HOLD", "0|1", "Keeps the unit from joining battles in the regions next door."),
    monthly("IDLE", "", "Does nothing this month, not even work."),
    instant("JOIN", "unit [NOOVERLOAD|MERGE]", "Goes into the structure that a unit is in, or leaves if it is in none. MERGE adds your fleet to its fleet."),
    instant("LEAVE", "", "Leaves the structure."),
    monthly("MOVE", "direction ...", "Moves N, NE, SE, S, SW or NW, into a structure by its number, IN through a shaft, OUT, or waits a PAUSE."),
    instant("NAME", "UNIT|FACTION|OBJECT|CITY \"name\"", "Renames. A village, town or city needs the owner of a tower, fort or castle there."),
    instant("NOAID", "0|1", "Calls no help from the regions next door, if all of your side here agree."),
    instant("NOCROSS", "0|1", "Keeps a unit that can fly or swim from moving onto water."),
    instant("NOSPOILS", "0|1", "An old way to write SPOILS ALL and SPOILS NONE."),
    instant("OPTION", "[NO]TIMES | [DONT]SHOWATTITUDES | TEMPLATE OFF|SHORT|LONG|MAP", "Sets what your mail holds."),
    instant("PASSWORD", "[password]", "Sets the password of your #atlantis line. Bare, it clears it."),
    instant("PILLAGE", "", "Takes more than the tax, and harms the region for months."),
    instant("PREPARE", "[item]", "Names the battle item that the unit uses, in place of any combat spell. Bare, it resets."),
    monthly("PRODUCE", "[amount] item", "Makes an item from the land or from materials. An amount repeats until it is made."),
    instant("PROMOTE", "unit", "Makes another unit inside the owner of this one's structure."),
    instant("QUIT", "password", "Ends your faction."),
    instant("RESTART", "password", "Ends your faction, and starts a new one in the Nexus."),
    instant("REVEAL", "[UNIT|FACTION]", "Shows the unit, or its faction too, to all. Bare, it resets."),
    instant("SACRIFICE", "amount item", "Offers items or men to a structure here that asks for them."),
    monthly("SAIL", "[direction ...]", "The owner of a fleet sets its course. Others aboard SAIL to crew it."),
    instant("SELL", "amount|ALL item", "Sells what the region wants."),
    instant("SHARE", "0|1", "Lets your other units here use this one's silver and materials."),
    instant("SHOW", "SKILL skill level | ITEM item | OBJECT structure", "Describes again something that your faction knows of."),
    instant("SPOILS", "NONE|WALK|RIDE|FLY|SWIM|SAIL|ALL", "Takes only the loot that leaves the unit that way of moving."),
    instant("STEAL", "unit item", "One unseen man takes one item, or some silver."),
    monthly("STUDY", "skill [level]", "Studies for a month. A level repeats until it is reached."),
    instant("TAKE", "FROM unit amount|ALL item [EXCEPT amount] | FROM unit ALL class", "Takes from another of your units."),
    instant("TAX", "", "Collects the region's tax with the unit's fighting men."),
    monthly("TEACH", "unit ...", "A leader doubles the progress of students who know less."),
    instant("TRANSPORT", "unit amount|ALL item [EXCEPT amount]", "Sends goods to or from a quartermaster."),
    instant("TURN", "", "Keeps the orders up to ENDTURN for a later template. @TURN comes round again."),
    instant("UNIT", "number", "Starts a unit's orders."),
    instant("WEAPON", "[item ...]", "Names the weapons that the unit's men pick up first. Bare, it resets."),
    instant("WITHDRAW", "[amount] item", "Buys a basic item with unclaimed silver, anywhere but the Nexus."),
    monthly("WORK", "", "Earns the region's wage. A unit with no month-long order does this."),
];
