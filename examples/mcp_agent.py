"""An outside agent that drafts the gap analysis over MCP, with the official client.

    pip install mcp
    python3 mcp_agent.py                  # starts `attesta mcp`, and talks over stdio
    ATTESTA_TOKEN=attesta_... python3 mcp_agent.py http://127.0.0.1:7437/mcp

It takes the newest assessment that awaits an outside agent for its gap analysis.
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


async def call(client: Client, tool: str, **arguments: Any) -> Json:
    result = await client.call_tool(tool, arguments)
    answer: Json = result.structured_content
    if result.is_error:
        raise Refused(answer)
    return answer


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
    evidence = await call(client, "artifact_version_read", artifact="evidence", **run)
    controls = [judge(it) for it in evidence["output"]["controls"]]
    draft = {"artifact": "gaps", "controls": controls}
    await call(client, "artifact_draft_create", draft=draft, **run)
    return await call(
        client,
        "complete_run",
        assumptions=["The evidence analysis found the passages that matter."],
        limitations=["It judges by the kind of each document, not by its words."],
        sources=evidence["sources"],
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
