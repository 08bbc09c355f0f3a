//! The OpenAPI document, generated from the route table.

use std::sync::LazyLock;

use attesta_domain::{AssessmentId, RunId, artifact::ArtifactKind};
use attesta_engine::Result;
use attesta_reports::Format;
use axum::http::StatusCode;
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use strum::VariantNames;

use super::{
    PREFIX,
    input::Json,
    problem::{self, Problem},
    route::{Call, Route},
    table,
};

static DOCUMENT: LazyLock<Value> = LazyLock::new(document);

const DESCRIPTION: &str = "Each operation's `x-access` says who may use it. `anyone`: any \
    principal. `reader`: a person or a service. `editor`: an assessor, an approver or an admin. \
    `starter`: an agent, an assessor or an admin. \
    `by_command`: whoever the command's own rule admits. `run_holder`: the run's token, or the \
    principal who started the run. `run_watcher`: the run's holder, or a reader.";

pub async fn serve(_: Call, (): ()) -> Result<Json<&'static Value>> {
    Ok(Json(&DOCUMENT))
}

pub struct Operation<'a> {
    schemas: &'a mut SchemaGenerator,
    parameters: Vec<Value>,
    json: Value,
}

impl Operation<'_> {
    pub fn schema<T: JsonSchema>(&mut self) -> Value {
        self.schemas.subschema_for::<T>().to_value()
    }

    pub fn query<T: JsonSchema>(&mut self) {
        let all = T::json_schema(self.schemas).to_value();
        for (name, schema) in all["properties"].as_object().into_iter().flatten() {
            let required = all["required"].as_array().is_some_and(|it| it.contains(&json!(name)));
            self.parameter("query", name, required, without_null(schema));
        }
    }

    pub fn header(&mut self, name: &str, schema: Value) {
        self.parameter("header", name, false, schema);
    }

    pub fn body(&mut self, media_type: &str, schema: Value, max_mib: usize) {
        self.json["requestBody"] = json!({
            "description": format!("At most {max_mib} MiB."),
            "required": true,
            "content": { media_type: { "schema": schema } },
        });
    }

    pub fn answer(&mut self, status: StatusCode, media_type: &str, schema: Value) {
        self.json["responses"][status.as_str()] = json!({
            "description": status.canonical_reason(),
            "content": { media_type: { "schema": schema } },
        });
    }

    fn parameter(&mut self, place: &str, name: &str, required: bool, schema: Value) {
        let parameter =
            json!({ "name": name, "in": place, "required": required, "schema": schema });
        self.parameters.push(parameter);
    }

    fn path_parameter(&mut self, name: &str) {
        let schema = match name {
            "assessment" => self.schema::<AssessmentId>(),
            "run" => self.schema::<RunId>(),
            "artifact" => self.schema::<ArtifactKind>(),
            "format" => json!({ "type": "string", "enum": Format::VARIANTS }),
            _ => json!({ "type": "string" }),
        };
        self.parameter("path", name, true, schema);
    }
}

/// A query has no null: what is optional is left out.
fn without_null(schema: &Value) -> Value {
    let mut schema = schema.get("anyOf").map_or(schema, |either| &either[0]).clone();
    if let Some(Value::Array(types)) = schema.get("type") {
        schema["type"] = types[0].clone();
    }
    schema
}

fn operation(route: &Route, schemas: &mut SchemaGenerator) -> Value {
    let json = json!({
        "operationId": route.name,
        "summary": route.summary,
        "x-access": route.access,
        "responses": { "default": { "$ref": "#/components/responses/Problem" } },
    });
    let mut operation = Operation { schemas, parameters: Vec::new(), json };
    for name in route.path.split('/').filter_map(|it| it.strip_prefix('{')?.strip_suffix('}')) {
        operation.path_parameter(name);
    }
    (route.describe)(&mut operation);
    operation.json["parameters"] = operation.parameters.into();
    operation.json
}

fn document() -> Value {
    let mut settings = SchemaSettings::draft2020_12();
    settings.definitions_path = "/components/schemas".into();
    let (mut schemas, mut paths) = (settings.into_generator(), json!({}));
    for route in table::routes() {
        let (path, method) = (format!("{PREFIX}{}", route.path), route.method.as_str());
        paths[path][method.to_lowercase()] = operation(&route, &mut schemas);
    }
    let problem = json!({
        "description": "An RFC 9457 problem, with a stable `code`.",
        "content": { problem::MEDIA_TYPE: { "schema": schemas.subschema_for::<Problem>() } },
    });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Attesta", "version": "1", "description": DESCRIPTION },
        "security": [{ "bearer": [] }],
        "paths": paths,
        "components": {
            "securitySchemes": { "bearer": { "type": "http", "scheme": "bearer" } },
            "responses": { "Problem": problem },
            "schemas": schemas.take_definitions(true),
        },
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checked_in_file_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../events/openapi.json");
        let generated = format!("{:#}\n", *super::DOCUMENT);
        if std::env::var_os("ATTESTA_UPDATE").is_some() {
            std::fs::write(path, &generated).unwrap();
        }
        let stale = "events/openapi.json is stale; run this test with ATTESTA_UPDATE=1";
        assert!(std::fs::read_to_string(path).unwrap() == generated, "{stale}");
    }
}
