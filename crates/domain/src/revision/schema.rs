//! The JSON Schema of edits, drawn from each artifact's fields.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use strum::VariantArray;

use super::{Edit, Edits};
use crate::artifact::ArtifactKind;

impl JsonSchema for Edits {
    fn schema_name() -> Cow<'static, str> {
        "Edits".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let edit = generator.subschema_for::<Edit>();
        let revisable = ArtifactKind::VARIANTS.iter().filter(|kind| !kind.fields().is_empty());
        let each = revisable.map(|kind| {
            let fields = kind.fields().iter().map(|it| (it.name.into(), it.schema().into()));
            let row = json_schema!({
                "allOf": [edit],
                "properties": fields.collect::<serde_json::Map<_, _>>(),
                "unevaluatedProperties": false,
            });
            json_schema!({
                "type": "object",
                "properties": {
                    "artifact": { "type": "string", "const": kind },
                    "rows": { "type": "array", "items": row },
                },
                "required": ["artifact", "rows"],
            })
        });
        json_schema!({ "oneOf": each.collect::<Vec<_>>() })
    }
}
