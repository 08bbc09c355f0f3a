//! Reading an artifact by its tag. Serde's own way copies every row before it looks at the tag,
//! though canonical JSON has the tag first.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::Map;

use super::{Artifact, ArtifactKind};

const TAG: &str = "artifact";

impl<'de> Deserialize<'de> for Artifact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Tagged)
    }
}

struct Tagged;

impl<'de> Visitor<'de> for Tagged {
    type Value = Artifact;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object with `{TAG}`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Artifact, A::Error> {
        let first: String = map.next_key()?.ok_or_else(|| Error::missing_field(TAG))?;
        if first == TAG {
            return Artifact::of_kind(map.next_value()?, MapAccessDeserializer::new(map));
        }
        let mut fields = Map::from_iter([(first, map.next_value()?)]);
        while let Some((name, value)) = map.next_entry()? {
            fields.insert(name, value);
        }
        let kind = fields.remove(TAG).ok_or_else(|| Error::missing_field(TAG))?;
        let artifact = ArtifactKind::deserialize(kind).and_then(|it| Artifact::of_kind(it, fields));
        artifact.map_err(Error::custom)
    }
}
