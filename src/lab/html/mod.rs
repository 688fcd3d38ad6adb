//! Writes a page of results as one self-contained HTML file. Both `maud` and `plotters` escape all text.

mod canvas;
mod charts;
mod map;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::page::{Block, Page, replay_table};
use super::{Experiment, Heat, HeatMaps, Results};
use crate::level::Level;
use crate::table::{Cell, Table};

const STYLE: &str = include_str!("style.css");

pub fn report(experiment: &Experiment, results: &Results) -> String {
    let page = Page::new(experiment, results);
    let variants = experiment.variants();
    let subject = &experiment.subject;
    let looks_changed = !map::looks_alike(&variants[0].level, &subject.level);
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (page.title) }
                ul.run { @for line in &page.run { li { (line) } } }
                div.maps {
                    @if looks_changed {
                        figure { (map::deck(&variants[0].level)) figcaption { "Before" } }
                    }
                    figure { (map::deck(&subject.level)) @if looks_changed { figcaption { "After" } } }
                }
                p.note { (map::KEY) }
                @for block in &page.blocks { (self::block(block)) }
                @if let Some(heat) = results.heat.last() {
                    h2 { "Where it happens" @if variants.len() > 1 { ", after the change" } }
                    (heat_maps(&subject.level, heat))
                }
                h2 { "To repeat it" }
                pre { (experiment.command()) }
                @for variant in &variants {
                    details {
                        summary { "The level as it was played: " (variant.name) }
                        pre { (variant.text()) }
                    }
                }
                p.note { "Made by Driftfire " (env!("CARGO_PKG_VERSION")) ". The computer may play differently in another version." }
            }
        }
    };
    document.into_string()
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => h2 { (text) },
            Block::Finding(text) => p.finding { (text) },
            Block::Note(text) => p.note { (text) },
            Block::List(items) => ul { @for item in items { li { (item) } } },
            Block::Table(it) => (table(it)),
            Block::Chart(chart) => figure { (charts::draw(chart)) },
            Block::Replays(replays) => (table(&replay_table(replays))),
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        div.table { table {
            tr {
                @for (column, heading) in table.headings.iter().enumerate() {
                    th.number[table.is_numeric(column)] { (heading) }
                }
            }
            @for row in &table.rows {
                tr { @for cell in row { td.number[matches!(cell, Cell::Number(_))] { (cell.as_str()) } } }
            }
        } }
    }
}

fn heat_maps(level: &Level, heat: &HeatMaps) -> Markup {
    html! {
        @for kind in [Heat::Fired, Heat::Fell] {
            // All sides share one scale, so that their maps can be compared.
            @let by_side: Vec<_> = level.contenders().iter().map(|side| (side, heat.rates(kind, Some(side)))).collect();
            @let most = by_side.iter().flat_map(|(_, rates)| rates.values()).fold(0.0, |most, &rate| rate.max(most));
            div.maps {
                @for (side, rates) in &by_side {
                    figure {
                        (map::heat(level, rates, most))
                        figcaption { (level.side(*side).name) ": where they " (kind.verb()) }
                    }
                }
            }
        }
    }
}
