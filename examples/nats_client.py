"""Runs a whole assessment over NATS: python3 nats_client.py DOCUMENTS FRAMEWORK

It needs `pip install 'nats-py[nkeys]'`, NATS_URL, and in ATTESTA_SEED the seed
of a person who is an assessor and an approver. It approves every draft unread,
which only a demonstration may do. docs/nats.md describes the contract.
"""

import asyncio
import base64
import hashlib
import json
import os
import sys
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import nats
import nkeys  # type: ignore[import-untyped]
from nats.aio.client import Client

TENANT = os.environ.get("ATTESTA_TENANT", "default")


async def send(bus: Client, assessment: str, command: dict[str, Any]) -> None:
    """Signs the command, and publishes it until it has a result."""
    command_id, now = str(uuid.uuid4()), datetime.now(UTC).isoformat()
    subject = f"attesta.cmd.{TENANT}.{assessment}"
    body = json.dumps({"id": command_id, "issued_at": now, **command}).encode()
    signed = subject.encode() + b"\n" + body
    key = nkeys.from_seed(bytearray(os.environ["ATTESTA_SEED"].encode()))
    signature = base64.urlsafe_b64encode(key.sign(signed)).rstrip(b"=")
    digest = hashlib.sha256(b"\n".join([key.public_key, signature, signed])).hexdigest()
    headers = {
        "Attesta-Key": key.public_key.decode(),
        "Attesta-Signature": signature.decode(),
    }
    results = await bus.subscribe(f"attesta.result.{TENANT}.{command_id}")
    for _ in range(10):
        try:
            await bus.jetstream().publish(subject, body, headers=headers)
            result = json.loads((await results.next_msg(timeout=5)).data)
        except TimeoutError:
            continue  # The same id again is safe, and gets the first result.
        if result.get("digest") != digest:
            continue  # It answers somebody else's message.
        await results.unsubscribe()
        if result["status"] != "accepted":
            sys.exit(f"{command['type']}: {result['code']}: {result['message']}")
        return
    sys.exit(f"{command['type']} got no result; is `attesta serve` running?")


async def assess(folder: Path, framework: str) -> None:
    bus = await nats.connect(os.environ["NATS_URL"])
    assessment = str(uuid.uuid4())
    events = await bus.subscribe(f"attesta.events.{TENANT}.{assessment}.*")
    documents = [
        {
            "name": path.relative_to(folder).as_posix(),
            "base64": base64.b64encode(path.read_bytes()).decode(),
        }
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    ]
    creation = {
        "type": "create_assessment",
        "organization": folder.resolve().name,
        "frameworks": [framework],
        "documents": documents,
        "automatic": True,
    }
    await send(bus, assessment, creation)

    gates, seen = set(), set()
    async for message in events.messages:
        event = json.loads(message.data)
        if event["id"] in seen:
            continue  # Events come at least once.
        seen.add(event["id"])
        match event["data"]:
            case {"type": "assessment_created", "workflow": {"stages": stages}}:
                gates = {stage["kind"] for stage in stages if stage.get("gate")}
            case {"type": "draft_proposed", "artifact": gate, "draft": draft}:
                if gate in gates:
                    approval = {"type": "approve", "draft": draft, "reason": "A demo"}
                    await send(bus, assessment, approval)
            case {"type": "gate_passed", "artifact": gate}:
                print(f"approved {gate}")
            case {"type": "stage_failed", "stage": stage}:
                sys.exit(f"the {stage} stage failed")
            case {"type": "assessment_closed"}:
                print(f"closed {assessment}")
                break
    await bus.close()


if __name__ == "__main__":
    if len(sys.argv) != 3 or not {"NATS_URL", "ATTESTA_SEED"} <= os.environ.keys():
        sys.exit(__doc__)
    asyncio.run(assess(Path(sys.argv[1]), sys.argv[2]))
