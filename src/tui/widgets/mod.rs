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
mod list;
mod menu;
mod panel;
mod reasoning;
pub(super) mod slide_board;
mod text_field;
mod thumbnail;
pub(super) mod words;

pub(super) use chart::BarChart;
pub(super) use cloth::{Cloth, Shading};
pub(super) use digits::large_clock;
pub(super) use draw_context::{DrawContext, HitMap, Scroll, Target, saturating_u16};
pub(super) use drop_shapes::{drop_shapes, ink_key};
pub(super) use footer::{KeyHint, draw_footer};
pub(super) use header::{draw_header, game_caption};
pub(super) use level_list::{LevelList, LevelProgress, board_summary, level_name};
pub(super) use list::{cycle, move_in_list, move_past_headings, window};
pub(super) use menu::{Menu, MenuRow, draw_pop_up};
pub(super) use panel::{Notice, PROGRESS_INTERVAL, Panel};
pub(super) use reasoning::Reasoning;
pub(super) use slide_board::{Glide, SlideBoard, TileOptions};
pub(super) use text_field::TextField;
pub(super) use thumbnail::{find_lookalikes, goal_lines};
