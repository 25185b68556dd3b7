//! Games that pass between players: as a card, as a challenge to race, and as a replay link.

mod base62;
mod card;
pub(crate) mod challenge;
mod ghost;
pub(crate) mod invitation;
mod numbers;
pub(crate) mod replay_link;
#[cfg(test)]
mod tests;
mod wrapped;

pub(crate) use card::{Grade, game_card, journey_of_card, legend, pack_card};
pub(crate) use ghost::{Ghost, Lead};

/// Gives bytes to the decoders: as they are, and behind a checksum that a fuzzer would never find.
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) fn decode_unchecked(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for code in challenge::find(&text).into_iter().chain([challenge::seal(bytes.to_vec())]) {
        assert_eq!(challenge::decode(&code).is_ok(), Ghost::new(&code).is_some());
    }
    let entry = serde_json::json!([{"width": 3, "height": 3, "gameMode": "2-N relay"}, replay_link::pack(&text)]);
    for link in
        [text.to_string(), replay_link::link_to(&text), replay_link::link_to(&entry.to_string())]
    {
        let _ = replay_link::read(&link);
    }
    let _ = invitation::find(&format!("slideblur slide --{text}"));
}
