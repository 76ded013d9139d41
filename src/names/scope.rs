//! Ids in their saved form. Serde cannot pass a context down, so the names are lent for the length of a call.

use super::{
    FactionId, Names, PieceId,
    ids::{Id, note},
};
use crate::text::{did_you_mean, quoted};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

scoped_tls::scoped_thread_local!(static IN_SCOPE: Names);

impl Names {
    /// Runs `work` with these names giving ids their saved form, as [`Map::scope`] does.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        self.map.scope(|| IN_SCOPE.set(self, work))
    }
}

fn in_scope<T>(work: impl FnOnce(&Names) -> T) -> Result<T, &'static str> {
    if IN_SCOPE.is_set() { Ok(IN_SCOPE.with(work)) } else { Err("a faction outside `Names::scope`") }
}

fn saved_faction<E: de::Error>(id: &str) -> Result<FactionId, E> {
    let found = in_scope(|names| {
        let ids = names.factions.iter().map(|faction| &faction.id);
        names.faction_with_id(id).ok_or_else(|| format!("no faction {}{}", quoted(id), did_you_mean(id, ids)))
    });
    found.map_err(E::custom)?.map_err(E::custom)
}

impl Serialize for FactionId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        in_scope(|names| serializer.serialize_str(&names.faction(*self).id)).map_err(ser::Error::custom)?
    }
}

impl<'de> Deserialize<'de> for FactionId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        saved_faction(&String::deserialize(deserializer)?).inspect(|&faction| note(Id::Faction(faction)))
    }
}

impl Serialize for PieceId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&in_scope(|names| names.piece_id(*self)).map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for PieceId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        let parts = id.rsplit_once('-').and_then(|(faction, number)| Some((faction, number.parse().ok()?)));
        let (faction, number) =
            parts.ok_or_else(|| de::Error::custom(format!("{} is not an id such as red-1", quoted(&id))))?;
        saved_faction(faction).map(|faction| faction.piece(number)).inspect(|&piece| note(Id::Piece(piece)))
    }
}
