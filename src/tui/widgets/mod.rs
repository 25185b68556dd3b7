//! The parts that screens and pages are drawn from. Each is given the data that it shows.

mod canvas;
mod chart;
pub(super) mod cloth;
mod digits;
mod draw_context;
mod drop_shapes;
mod footer;
mod grid;
mod header;
mod level_list;
mod menu;
mod panel;
mod reasoning;
mod route;
pub(super) mod slide_board;
mod text_field;
mod thumbnail;
pub(super) mod words;

pub(super) use chart::BarChart;
pub(super) use cloth::{Cloth, Shading};
pub(super) use digits::large_clock;
pub(super) use draw_context::{DrawContext, HitMap, Scroll, Target, columns};
pub(super) use drop_shapes::{drop_shapes, ink_key};
pub(super) use footer::{KeyHint, draw_footer};
pub(super) use grid::window;
pub(super) use header::{draw_header, game_caption};
pub(super) use level_list::{LevelList, LevelProgress, board_summary, level_name};
pub(super) use menu::{Menu, MenuRow, cycle, draw_pop_up, move_in_list, move_past_headings};
pub(super) use panel::{Notice, PROGRESS_INTERVAL, Panel};
pub(super) use reasoning::Reasoning;
pub(super) use slide_board::{Glide, SlideBoard, TileOptions};
pub(super) use text_field::TextField;
pub(super) use thumbnail::{find_lookalikes, goal_lines};
