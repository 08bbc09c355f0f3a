"""Verifies an Attesta bundle from docs/bundle-format.md alone. Needs `cryptography`.

usage: verify_bundle.py BUNDLE KEYS RECEIPT
"""

import json
import sys
from base64 import b32decode, urlsafe_b64decode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

STRUCTURAL = {"applicability", "artifact", "at", "by", "controls", "date", "due", "id"}
STRUCTURAL |= {"document_id", "duplicate_of", "expires", "framework", "kind", "shows"}
STRUCTURAL |= {"by_controls", "design", "documented", "grade", "method", "operation"}
STRUCTURAL |= {"proposed", "severity", "sources", "status", "without"}
STRUCTURAL |= {"stance", "suggested"}
COMMITMENTS = ("scope", "label", "resolved", "reason", "proposal", "notes", "revision")
OCCASIONS = {"approval_given": "approval", "document_erased": "erasure"}


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"NOT INTACT: {fault}")


def canonical(value: Any) -> bytes:
    style: dict[str, Any] = {"separators": (",", ":"), "ensure_ascii": False}
    return json.dumps(value, sort_keys=True, **style).encode()


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def require_signed(key: str, message: bytes, signature: str, what: str) -> None:
    public = Ed25519PublicKey.from_public_bytes(b32decode(key)[1:33])
    try:
        public.verify(urlsafe_b64decode(signature + "=="), message)
    except InvalidSignature:
        require(False, f"{what} was not signed by {key}")


def skeleton(value: Any, salts: Iterator[str], is_text: bool = True) -> Any:
    """The value with a commitment in place of each text."""
    if isinstance(value, dict):
        return {
            k: skeleton(value[k], salts, k not in STRUCTURAL) for k in sorted(value)
        }
    if isinstance(value, list):
        return [skeleton(item, salts, is_text) for item in value]
    if not (isinstance(value, str) and is_text):
        return value
    salt = next(salts)
    if len(salt) == 64 and value == "[erased]":
        return salt
    return digest(bytes.fromhex(salt) + value.encode())


def check_content(bundle: ZipFile, commitment: str, erased: dict[str, str]) -> None:
    path, found, gone = f"content/{commitment}", commitment, None
    if f"{path}.json" in bundle.NameToInfo:
        pieces = json.loads(bundle.read(f"{path}.json"))
        found = digest(canonical(skeleton(pieces["value"], iter(pieces["salts"]))))
        places = [at for at, salt in enumerate(pieces["salts"]) if len(salt) == 64]
        gone = digest(canonical(places)) if places else None
    elif path in bundle.NameToInfo:
        found = digest(bundle.read(path))
    else:
        gone = digest(b"")
    require((found, gone) == (commitment, erased.get(commitment)), f"{path} is wrong")


def read_streams(bundle: ZipFile) -> dict[str, list[Any]]:
    streams: dict[str, list[Any]] = {}
    for event in map(json.loads, bundle.read("events.jsonl").splitlines()):
        stream = streams.setdefault(event["aggregate_id"], [])
        place = f"event {len(stream) + 1} of {event['aggregate_id']}"
        carried = event["metadata"].pop("hash")
        require(digest(canonical(event)) == carried, f"{place} was changed")
        before = stream[-1]["head"] if stream else {"sequence": 0, "hash": "0" * 64}
        link = {"sequence": event["sequence"] - 1, "hash": event["metadata"]["prev"]}
        require(link == before, f"{place} is missing or out of order")
        stream.append(event | {"head": {"sequence": len(stream) + 1, "hash": carried}})
    return streams


def check_gates(bundle: ZipFile, events: list[Any], seals: list[Any]) -> None:
    stages = events[0]["payload"]["workflow"]["stages"]
    gates = {stage["kind"]: stage.get("gate") for stage in stages}
    command = {it["sequence"]: it["metadata"]["command_id"] for it in events}
    sealed = {(command[it["head"]["sequence"]], it["occasion"]) for it in seals}
    approvers: dict[str, set[str]] = {}
    for event in events:
        kind, it, place = (
            event["event_type"],
            event["payload"],
            f"event {event['sequence']}",
        )
        if kind in OCCASIONS:
            own = (command[event["sequence"]], OCCASIONS[kind])
            require(own in sealed, f"{place} has no seal of its own")
        if kind == "approval_given":
            by, gate = it["by"], gates[it["artifact"]]
            may = by["kind"] == "person" and set(by["roles"]) & set(gate["roles"])
            require(may, f"{place} is by somebody who may not approve")
            approvers.setdefault(it["draft"], set()).add(by["name"])
            proof = by.get("signature")
            if proof and f"content/{proof['message']}" in bundle.NameToInfo:
                said = bundle.read(f"content/{proof['message']}")[16:]
                require_signed(proof["key"], said, proof["signature"], place)
                named = json.loads(said.partition(b"\n")[2])["draft"].strip().lower()
                require(it["draft"].startswith(named), f"{place} names another draft")
        if kind == "approval_lapsed":
            approvers.get(it["draft"], set()).discard(it["approver"])
        if kind == "gate_passed":
            given = len(approvers.get(it["draft"], ()))
            require(
                given >= gates[it["artifact"]]["quorum"], f"{place} lacks approvals"
            )


def value_of(bundle: ZipFile, commitment: str) -> Any:
    return json.loads(bundle.read(f"content/{commitment}.json"))["value"]


def check_quotes(bundle: ZipFile, events: list[Any], erased: dict[str, str]) -> None:
    """Each quote is in the text that had been recorded of its document by then."""
    texts: dict[str, str] = {}
    blocks: dict[str, list[Any]] = {}
    for event in events:
        it, place = event["payload"], f"event {event['sequence']}"
        if it["type"] == "draft_proposed":
            for text in value_of(bundle, it["notes"]).get("texts", []):
                texts.setdefault(text["id"], text["sources"])
        content = it.get("proposal", it.get("revision"))
        if not content or it.get("artifact") not in ("evidence", "gaps"):
            continue
        value = value_of(bundle, content)
        rows = value.get("edits", {}).get("rows", [])
        rows += value.get("controls", []) + value.get("requirements", [])
        for cited in (cited for row in rows for cited in row.get("citations", [])):
            document, quote = cited["document_id"], cited["quote"]
            if document not in texts or "place" not in cited or quote == "[erased]":
                continue
            if document not in blocks:
                check_content(bundle, texts[document], erased)
                stored = json.loads(bundle.read(f"content/{texts[document]}")[16:])
                blocks[document] = stored["text"]["blocks"]
            at = cited["place"][0]
            found = any(quote in it["text"] for it in blocks[document][at : at + 1])
            require(found, f"{place} has a quote that is not in {document}")


def require_sealed(keys: list[str], message: bytes, seal: Any, what: str) -> None:
    require(seal["key"] in keys, f"{what} was made with a key that you did not name")
    require_signed(seal["key"], message, seal["signature"], what)


def verify(bundle: ZipFile, keys: list[str], receipt: Any) -> int:
    streams, listing = read_streams(bundle), bundle.read("manifest.json")
    manifest = json.loads(listing)
    tenant, name = (
        manifest["tenant_id"],
        "{tenant_id}/{assessment_id}".format(**manifest),
    )
    events = streams.get(name, [])
    seals = [json.loads(line) for line in bundle.read("seals.jsonl").splitlines()]
    for seal in [*seals, receipt]:
        fields = {k: v for k, v in seal.items() if k != "signature"}
        require_sealed(keys, b"attesta-seal-1\n" + canonical(fields), seal, "a seal")
        at = seal["head"]["sequence"]
        heads = [event["head"] for event in events[at - 1 : at]]
        require(heads == [seal["head"]], f"event {at} is not the one that was sealed")
    erased = {
        k: v for it in events for k, v in it["payload"].get("content", {}).items()
    }
    for it in (event["payload"] for event in events):
        for commitment in filter(None, map(it.get, COMMITMENTS)):
            check_content(bundle, commitment, erased)
        if it["type"] == "run_ended":
            heads = [
                event["head"] for event in streams.get(f"{tenant}/{it['run']}", [])
            ]
            require(
                heads[-1:] == [it["head"]], f"run {it['run']} is missing or changed"
            )
    check_gates(bundle, events, seals)
    check_quotes(bundle, events, erased)
    seal = json.loads(bundle.read("manifest.seal.json"))
    require_sealed(keys, b"attesta-manifest-1\n" + listing, seal, "the manifest")
    for path, listed in manifest["files"].items():
        require(digest(bundle.read(path)) == listed, f"{path} was changed")
    return sum(map(len, streams.values()))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    kept = json.loads(Path(sys.argv[3]).read_bytes())
    count = verify(ZipFile(sys.argv[1]), sys.argv[2].split(), kept.get("receipt", kept))
    print(f"intact: {count} events")
