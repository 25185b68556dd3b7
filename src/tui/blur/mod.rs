//! What Blur shows: its screen, review, editor tools and rules.

mod cloth;
mod drop_shapes;
mod editor;
pub(super) mod help;
mod reasoning;
mod review;
mod screen;

pub(super) use cloth::Cloth;
pub(super) use editor::BlurTools;
pub(super) use review::BlurReviewPage;
pub(super) use screen::BlurScreen;
