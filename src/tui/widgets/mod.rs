//! The parts that screens and pages are drawn from. Each is given the data that it shows.

mod buttons;
pub(super) mod canvas;
mod chart;
mod cursor;
pub(super) mod digits;
mod draw_context;
pub(super) mod figures;
mod footer;
pub(super) mod grid;
mod header;
mod level_list;
mod list;
mod menu;
mod panel;
mod scrollbar;
mod text_field;

pub(crate) use buttons::Button;
pub(super) use chart::BarChart;
pub(super) use cursor::Cursor;
pub(super) use digits::large_clock;
pub(super) use draw_context::{
    DrawContext, HitMap, Notice, Scroll, Status, Target, saturating_u16,
};
pub(super) use footer::{KeyHint, draw_footer};
pub(super) use header::{draw_header, game_caption};
pub(super) use level_list::{LevelList, LevelProgress, level_name};
pub(super) use list::{cycle, move_in_list, move_past_headings, window};
pub(super) use menu::{Menu, MenuRow, draw_pop_up};
pub(super) use panel::{PROGRESS_INTERVAL, Panel};
pub(super) use text_field::TextField;
