//! Caches what the rules say about a level, so that each decision does not have to ask again.

pub mod attack_option;
pub mod combatant_info;
pub mod damage;
pub mod house_rule_adjustment;
pub mod level_tables;
pub mod modifiers;

pub mod regions;
pub mod rule_index;
pub mod soft_condition;
