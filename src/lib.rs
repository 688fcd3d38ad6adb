#![allow(dead_code, unused_imports)]
mod grid;
mod rules;
mod level;
