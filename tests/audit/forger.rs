//! Somebody who can write to the database or the bundle, and lacks only the sealing key.

use attesta_audit::SealingKey;
use attesta_domain::{
    Hash,
    content::{Content, ContentKind},
    seal::{Occasion, Seal},
};
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{
    case::text,
    history::{History, head},
};

#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum Tampering {
    Edit,
    Delete,
    Reorder,
    Insert,
    ForgeApproval,
    SwapArtifact,
    DropRun,
    CutTail,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::VariantArray)]
pub enum CoverUp {
    None,
    /// Every hash is recomputed, and the manifest too.
    Rechain,
    /// As well, everything is sealed again with the forger's own key.
    Reseal,
}

pub fn forge(original: &History, how: Tampering, cover: CoverUp, random: &mut StdRng) -> History {
    let mut history = original.clone();
    tamper(&mut history, how, cover != CoverUp::None, random);
    let seed = SealingKey::new_seed();
    if cover != CoverUp::None {
        rechain(&mut history);
    }
    if cover == CoverUp::Reseal {
        reseal(&mut history, &SealingKey::from_seed(&seed).expect("a seed"));
    }
    history.pack();
    if cover != CoverUp::None {
        history.list();
    }
    if cover == CoverUp::Reseal {
        let pair = nkeys::KeyPair::from_seed(&seed).expect("a seed");
        let signed =
            pair.sign(&[b"attesta-manifest-1\n", &history.files["manifest.json"][..]].concat());
        let signature = URL_SAFE_NO_PAD.encode(signed.expect("a signature"));
        let seal = json!({ "key": pair.public_key(), "signature": signature });
        history.files.insert("manifest.seal.json".into(), seal.to_string().into());
    }
    history
}

fn tamper(history: &mut History, how: Tampering, thorough: bool, random: &mut StdRng) {
    let count = history.streams.len();
    // Half of the time it is the assessment's own stream, and otherwise a run's.
    let run = random.random_range(1..count - 1);
    let stream = if random.random() { count - 1 } else { run };
    let at = random.random_range(0..history.streams[stream].len() - 1);
    match how {
        Tampering::Edit => {
            history.streams[stream][at]["metadata"]["trace_id"] = json!("f".repeat(32))
        }
        Tampering::Delete => drop(history.streams[stream].remove(at)),
        Tampering::Reorder => history.streams[stream].swap(at, at + 1),
        Tampering::Insert => {
            let copy = history.streams[stream][at].clone();
            history.streams[stream].insert(at + 1, copy);
        }
        Tampering::ForgeApproval => {
            let is_attested = |it: &Value| {
                it["payload"]["by"]["method"] == "token" && it["payload"]["at"].is_string()
            };
            let command =
                pick(history.assessment(), is_attested, random)["metadata"]["command_id"].clone();
            let is_own = |it: &&mut Value| it["metadata"]["command_id"] == command;
            let mut run = None;
            for event in history.assessment().iter_mut().filter(is_own) {
                replace(event, "\"reviewer\"", "\"director\"");
                run = event["payload"].get("run").cloned();
            }
            // The run that the approval started says who asked for it.
            let queued = history.streams.iter_mut().map(|stream| &mut stream[0]["payload"]);
            for payload in queued.filter(|it| run.is_some() && it.get("run") == run.as_ref()) {
                payload["requested_by"] = json!("director");
            }
        }
        Tampering::SwapArtifact => swap_plan(history, thorough),
        Tampering::DropRun => drop(history.streams.remove(run)),
        Tampering::CutTail => {
            let is_approval = |it: &Value| it["event_type"] == "approval_given";
            let cut = pick(history.assessment(), is_approval, random)["sequence"]
                .as_u64()
                .expect("a number");
            history.assessment().truncate(cut as usize - 1);
            history.seals.retain(|seal| seal["head"]["sequence"].as_u64() < Some(cut));
            let kept = history
                .assessment()
                .iter()
                .filter(|it| it["event_type"] == "run_requested")
                .count();
            history.streams.drain(1 + kept..count - 1);
        }
    }
}

fn pick(events: &[Value], fits: impl Fn(&Value) -> bool, random: &mut StdRng) -> Value {
    let fitting: Vec<_> = events.iter().filter(|it| fits(it)).collect();
    (*fitting.choose(random).expect("a fitting event")).clone()
}

fn replace(value: &mut Value, old: &str, new: &str) {
    *value = serde_json::from_str(&value.to_string().replace(old, new)).expect("JSON");
}

fn replace_everywhere(history: &mut History, old: &str, new: &str) {
    history.streams.iter_mut().flatten().for_each(|event| replace(event, old, new));
}

/// Gives the plan's first item another action, under the old hash or under hashes that fit.
fn swap_plan(history: &mut History, thorough: bool) {
    let is_plan =
        |it: &&Value| it["event_type"] == "draft_proposed" && it["payload"]["artifact"] == "poam";
    let old =
        text(&history.assessment().iter().find(is_plan).expect("a plan")["payload"]["proposal"]);
    let path = format!("content/{old}.json");
    let mut pieces: Value = serde_json::from_slice(&history.files[&path]).expect("JSON");
    pieces["value"]["items"][0]["action"] = json!("Nothing needs doing.");
    if !thorough {
        history.files.insert(path, pieces.to_string().into());
        return;
    }
    let new = Content::in_pieces(ContentKind::Proposal, &pieces["value"], || [7; 16]);
    history.files.insert(format!("content/{}.json", new.hash), new.body);
    replace_everywhere(history, &old, &new.hash.to_string());
    let events = history.assessment();
    let (id, from) =
        (events[0]["payload"]["assessment_id"].clone(), events.iter().position(|it| is_plan(&it)));
    for at in from.expect("a plan")..events.len() {
        let it = history.assessment()[at]["payload"].clone();
        if it["type"] == "draft_proposed" {
            let draft = Hash::of_json(&json!({
                "assessment_id": id, "artifact": it["artifact"], "version": it["version"], "revisions": [],
                "inputs": it["inputs"], "proposal": it["proposal"], "notes": it["notes"],
            }));
            replace_everywhere(history, &text(&it["draft"]), &draft.to_string());
        }
    }
}

/// Runs come first, so the assessment can record their new heads.
pub fn rechain(history: &mut History) {
    let mut heads = std::collections::HashMap::<String, Value>::new();
    for stream in &mut history.streams {
        let mut before = Hash::default();
        for (event, sequence) in stream.iter_mut().zip(1..) {
            let run = event["payload"]["run"].as_str().map(|run| format!("default/{run}"));
            if let Some(head) =
                run.and_then(|run| heads.get(&run)).filter(|_| event["event_type"] == "run_ended")
            {
                event["payload"]["head"] = head.clone();
            }
            (event["sequence"], event["metadata"]["prev"]) = (json!(sequence), json!(before));
            event["metadata"].as_object_mut().expect("metadata").remove("hash");
            before = Hash::of_json(event);
            event["metadata"]["hash"] = json!(before);
            heads.insert(text(&event["aggregate_id"]), head(event));
        }
    }
}

fn reseal(history: &mut History, key: &SealingKey) {
    let Some(model) = history.seals.first() else { return };
    let Seal { stream, principals, at, .. } =
        serde_json::from_value(model.clone()).expect("a seal");
    let same_command = |left: &Value, right: &Value| {
        left["metadata"]["command_id"] == right["metadata"]["command_id"]
    };
    let seal = |events: &[Value]| {
        let occasion = Occasion::of(events.iter().filter_map(|it| it["event_type"].as_str()))?;
        let head = serde_json::from_value(head(events.last()?)).expect("a head");
        Some(json!(key.seal(&stream, head, principals, occasion, at)))
    };
    history.seals = history.assessment().chunk_by(same_command).filter_map(seal).collect();
}
