//! Everything that the program does with the disk.

pub(crate) mod browse;
mod disk;
mod history;
mod home;
mod pack_file;
mod picture;
mod requests;
mod save_file;
mod settings_file;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use disk::open;
pub(crate) use history::History;
pub(crate) use home::Home;
pub(crate) use pack_file::{open_pack, open_to_edit};
pub(crate) use picture::open_picture;
pub(crate) use requests::serve;
pub(crate) use store::Store;
