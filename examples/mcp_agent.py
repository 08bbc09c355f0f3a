"""An outside agent that drafts the gap analysis over MCP, with the official client.

    pip install mcp
    python3 mcp_agent.py                  # starts `attesta mcp`, and talks over stdio
    ATTESTA_TOKEN=attesta_... python3 mcp_agent.py http://127.0.0.1:7437/mcp

It takes the newest assessment that awaits an outside agent for its gap analysis, and
goes on where it was interrupted.
"""

import asyncio
import json
import os
import sys
from typing import Any

import httpx2
from http_agent import Json, Refused, judge
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

BATCH = 20


async def call(client: Client, tool: str, **arguments: Any) -> Json:
    result = await client.call_tool(tool, arguments)
    answer: Json = result.structured_content
    if result.is_error:
        raise Refused(answer)
    return answer


async def read(client: Client, run: Json, tool: str, field: str, **more: Any) -> Any:
    """One list of a tool's output, from all its pages."""
    answer = await call(client, tool, **run, **more)
    items = answer["output"][field]
    while cursor := answer["page"]["next"]:
        answer = await call(client, "next_page", cursor=cursor, **run)
        items += answer["output"][field]
    return items


async def draft_batch(client: Client, run: Json, ids: list[str]) -> None:
    wanted = {"artifact": "evidence", "only_ids": ids}
    evidence = await read(client, run, "artifact_version_read", "controls", **wanted)
    rows = [
        {
            "id": row["id"],
            "status": row["status"],
            "rationale": row["rationale"],
            "confidence": row["confidence"],
            "citations": [citation["handle"] for citation in row["citations"]],
        }
        for row in map(judge, evidence)
    ]
    await call(client, "artifact_draft_create__add", rows=rows, **run)


async def draft_gaps(client: Client) -> Json | None:
    listed = (await call(client, "list_assessments"))["assessments"]
    wanted = ("awaiting_agent", "gaps")
    waiting = [it for it in listed if (it["state"], it["stage"]) == wanted]
    if not waiting:
        return None
    started = await call(
        client,
        "start_run",
        assessment_id=waiting[0]["assessment_id"],
        agent_id="gap_analyst",
        model="example",
    )
    run = {"agent_run_id": started["agent_run_id"]}
    await call(client, "assessment_state_read", **run)
    left = await read(client, run, "artifact_draft_create__progress", "left_ids")
    for start in range(0, len(left), BATCH):
        await draft_batch(client, run, left[start : start + BATCH])
    await call(client, "artifact_draft_create__finish", **run)
    return await call(
        client,
        "complete_run",
        assumptions=["The evidence analysis found the passages that matter."],
        limitations=["It judges by the kind of each document, not by its words."],
        sources=["assessment", "artifact:evidence"] if left else ["assessment"],
        confidence_score=0.4,
        **run,
    )


async def over_stdio() -> Json | None:
    server = StdioServerParameters(command="attesta", args=["mcp"], env={**os.environ})
    async with Client(server) as client:
        return await draft_gaps(client)


async def over_http(url: str) -> Json | None:
    headers = {"Authorization": f"Bearer {os.environ['ATTESTA_TOKEN']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=300) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        return await draft_gaps(client)


if __name__ == "__main__":
    ended = asyncio.run(over_http(sys.argv[1]) if sys.argv[1:] else over_stdio())
    if ended is None:
        sys.exit("No assessment awaits a gap analysis; see `attesta assess --outside`.")
    print(json.dumps(ended, indent=2))
