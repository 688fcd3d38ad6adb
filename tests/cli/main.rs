//! The program as a user meets it: files and arguments in, text and an exit status out.
//!
//! Expected values are worked out from the rules, never copied from what the program printed.

mod actions;
mod attacks;
mod changes;
mod close_combat;
mod commands;
mod cookbook;
mod damage;
mod deck_rules;
mod defence;
mod docs;
mod effects;
mod files;
mod flechettes;
mod generate;
mod goals;
mod gravity;
mod grenades;
mod grid;
mod initiative;
mod lab;
mod lab_questions;
mod levels;
mod limits;
mod momentum;
mod objects;
mod odds;
mod packs;
mod participation;
mod program;
mod referee;
mod released;
mod saves;
mod scenarios;
mod scene;
mod share;
mod smoke;
mod solve;
mod spelling;
mod squad_turns;
mod squads;
mod triggers;
mod voyage;
mod warnings;
