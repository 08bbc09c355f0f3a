use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A number from 0 to 1, kept to four places so that it hashes the same in every language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Confidence(u16);

const ONE: u16 = 10_000;

impl Confidence {
    pub const CERTAIN: Self = Self(ONE);

    pub fn new(value: f64) -> Self {
        Self((value.clamp(0.0, 1.0) * f64::from(ONE)).round() as u16)
    }

    /// Of a search: its passages are more likely from the right document than noise.
    pub fn is_likely(self) -> bool {
        self.value() >= 0.5
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(ONE)
    }

    /// Events hold only integers.
    pub fn basis_points(self) -> u16 {
        self.0
    }

    pub fn from_basis_points(points: u16) -> Self {
        Self(points.min(ONE))
    }
}

impl Serialize for Confidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // RFC 8785 writes `1`, where a float would be written `1.0`.
        if self.0.is_multiple_of(ONE) {
            serializer.serialize_u16(self.0 / ONE)
        } else {
            serializer.serialize_f64(self.value())
        }
    }
}

impl<'de> Deserialize<'de> for Confidence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        (0.0..=1.0)
            .contains(&value)
            .then(|| Self::new(value))
            .ok_or_else(|| de::Error::custom("a confidence is a number from 0 to 1"))
    }
}

impl JsonSchema for Confidence {
    fn schema_name() -> Cow<'static, str> {
        "Confidence".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": 0, "maximum": 1 })
    }
}
