//! What Slide shows: its screen, review, editor tools and rules.

mod board;
mod editor;
pub(super) mod help;
mod review;
mod screen;
mod stages;
pub(super) mod thumbnail;

pub(super) use board::{SlideBoard, TileOptions};
pub(super) use editor::SlideTools;
pub(super) use review::SlideReviewPage;
pub(super) use screen::SlideScreen;
pub(super) use stages::StageTable;
