//! `events/` is generated from the Rust types. ATTESTA_UPDATE=1 rewrites it.

use attesta_domain::{assessment, directory, run, wire::Envelope};
use attesta_engine::cluster::{CloudEvent, Reply};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

/// Draft 7 is the one that AsyncAPI tools must read.
fn schema<T: JsonSchema>() -> Value {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value()
}

/// The server refuses unknown members, which the generator cannot say of a flattened type.
fn command_schema() -> Value {
    let mut command = schema::<Envelope>();
    let envelope = command["properties"].as_object().expect("id and issued_at").clone();
    for variant in command["oneOf"].as_array_mut().expect("one schema for each type") {
        let rows = variant.pointer("/oneOf/0/properties").and_then(Value::as_object);
        let rows = rows.cloned().unwrap_or_default();
        let described_elsewhere = envelope.keys().chain(rows.keys());
        let described_elsewhere = described_elsewhere.map(|name| (name.clone(), json!(true)));
        variant["properties"].as_object_mut().expect("a type").extend(described_elsewhere);
        variant["additionalProperties"] = json!(false);
    }
    command
}

fn asyncapi() -> Value {
    let text = |description: &str| json!({ "type": "string", "description": description });
    let about = |description: &str| json!({ "description": description });
    let payload = |file: &str| {
        json!({
            "schemaFormat": "application/schema+json;version=draft-07",
            "schema": { "$ref": format!("schemas/{file}.json") },
        })
    };
    let operation = |action: &str, channel: &str, summary: &str| json!({ "action": action, "summary": summary, "channel": { "$ref": format!("#/channels/{channel}") } });
    let (tenant, assessment) = (about("The tenant's name."), about("The assessment's UUID."));
    let traceparent = text("A W3C trace context.");
    let traced = json!({ "type": "object", "properties": { "traceparent": traceparent } });
    json!({
        "asyncapi": "3.0.0",
        "info": {
            "title": "Attesta",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Signed commands in, results and CloudEvents out. docs/nats.md is the guide.",
        },
        "defaultContentType": "application/json",
        "servers": { "local": { "host": "127.0.0.1:4222", "protocol": "nats" } },
        "channels": {
            "commands": {
                "address": "attesta.cmd.{tenant}.{assessment}",
                "parameters": { "tenant": tenant, "assessment": assessment },
                "messages": { "command": {
                    "headers": {
                        "type": "object",
                        "required": ["Attesta-Key", "Attesta-Signature"],
                        "properties": {
                            "Attesta-Key": text("The principal's public NKey."),
                            "Attesta-Signature": text(
                                "The unpadded base64url Ed25519 signature of the subject, a line feed and the body."
                            ),
                            "traceparent": traceparent,
                        },
                    },
                    "payload": payload("command"),
                } },
            },
            "results": {
                "address": "attesta.result.{tenant}.{command}",
                "parameters": { "tenant": tenant, "command": about("The command's id, or `unknown`.") },
                "messages": { "result": { "headers": traced, "payload": payload("result") } },
            },
            "events": {
                "address": "attesta.events.{tenant}.{assessment}.{type}",
                "parameters": { "tenant": tenant, "assessment": assessment, "type": about("The `type` of the event's data.") },
                "messages": { "event": {
                    "contentType": "application/cloudevents+json",
                    "headers": traced,
                    "payload": payload("cloud-event"),
                } },
            },
        },
        "operations": {
            "takeCommand": operation("receive", "commands", "From the work queue ATTESTA_COMMANDS."),
            "answerCommand": operation("send", "results", "After the commit, and not stored on NATS."),
            "publishEvent": operation("send", "events", "Into ATTESTA_EVENTS, at least once and in order."),
        },
    })
}

#[test]
fn the_published_contract_matches_the_types() {
    let files = [
        ("asyncapi.json", asyncapi()),
        ("schemas/command.json", command_schema()),
        ("schemas/result.json", schema::<Reply>()),
        ("schemas/cloud-event.json", schema::<CloudEvent>()),
        ("schemas/assessment-event.json", schema::<assessment::Event>()),
        ("schemas/run-event.json", schema::<run::Event>()),
        ("schemas/directory-event.json", schema::<directory::Event>()),
    ];
    for (name, generated) in files {
        let path = attesta_testkit::repository().join("events").join(name);
        let generated = format!("{generated:#}\n");
        if std::env::var_os("ATTESTA_UPDATE").is_some_and(|value| value == "1") {
            std::fs::write(&path, &generated).unwrap();
        }
        let published = std::fs::read_to_string(&path).unwrap_or_default();
        assert!(published == generated, "events/{name} has drifted; run with ATTESTA_UPDATE=1");
    }
}
