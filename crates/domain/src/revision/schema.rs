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
        let edit = Edit::json_schema(generator);
        let revisable = ArtifactKind::VARIANTS.iter().filter(|kind| !kind.fields().is_empty());
        let each = revisable.map(|kind| {
            // Draft 7 cannot close an object whose properties come from two schemas, so they are merged.
            let mut row = edit.clone();
            if let Some(members) = row.get_mut("properties").and_then(|it| it.as_object_mut()) {
                members.extend(kind.fields().iter().map(|it| (it.name.into(), it.schema().into())));
            }
            row.insert("additionalProperties".into(), false.into());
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
