//! A technique is sent to another process as its id.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::mistake::WRONG_NOTE;
use super::ranking;
use super::technique::{Technique, WRONG_DROP};
use super::techniques::search::SEARCH;

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.id)
    }
}

impl<'de> Deserialize<'de> for &'static Technique {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let id = String::deserialize(input)?;
        let mut all = ranking::ranked().chain([&SEARCH, &WRONG_DROP, &WRONG_NOTE]);
        all.find(|technique| technique.id == id)
            .ok_or_else(|| de::Error::custom("there is no such technique"))
    }
}
