"""An outside agent that drafts the gap analysis over HTTP, with the standard library.

    ATTESTA_TOKEN=attesta_... python3 http_agent.py http://127.0.0.1:7437 ASSESSMENT

Its judgement is a rule of thumb. Put your own model in `judge`.
"""

import json
import os
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Refused(Exception):
    """An RFC 9457 problem from Attesta."""

    def __init__(self, problem: Json) -> None:
        super().__init__(f"{problem['code']}: {problem['detail']}")
        self.code: str = problem["code"]


def post(url: str, token: str, body: Json) -> Json:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    try:
        with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
            answer: Json = json.load(response)
    except HTTPError as error:
        raise Refused(json.load(error)) from None
    return answer


class Run:
    """One run as the gap analyst. After the start it uses only the run's own token."""

    def __init__(self, server: str, token: str, assessment: str) -> None:
        api = f"{server.rstrip('/')}/api/v1"
        start = {"agent_id": "gap_analyst", "agent_version": "1", "model": "example"}
        self.started = post(f"{api}/assessments/{assessment}/agent-runs", token, start)
        self.url = f"{api}/agent-runs/{self.started['agent_run_id']}"
        self.sources: set[str] = set()
        if self.started["stage"] != "gaps":
            self.give_up()
            sys.exit("The gap analysis is not open; see `attesta status`.")

    def call(self, tool: str, action: str, **fields: Any) -> Json:
        given = self.started["context"] | fields
        body = {"tool_name": tool, "action": action, "input": given}
        answer = post(f"{self.url}/tool-calls", self.started["token"], body)
        self.sources.update(answer["sources"])
        output: Json = answer["output"]
        return output

    def complete(self, output: Json) -> Json:
        return post(f"{self.url}/complete", self.started["token"], {"output": output})

    def give_up(self) -> Json:
        return post(f"{self.url}/fail", self.started["token"], {})


def judge(evidence: Json) -> Json:
    """One control's finding. Absence of evidence is no failure."""
    citations = evidence["citations"]
    if not citations:
        status, rationale = "not_evidenced", "No passage was found."
    elif any(citation["shows"] == "operation" for citation in citations):
        status, rationale = "met", "A record from the audit period bears on it."
    else:
        status, rationale = "requires_validation", "Only its design is documented."
    return evidence | {"status": status, "rationale": rationale}


def draft(run: Run) -> Json:
    evidence = run.call("artifact_version_read", "read", artifact="evidence")
    return {"artifact": "gaps", "controls": [judge(it) for it in evidence["controls"]]}


def notes(run: Run) -> Json:
    return {
        "assumptions": ["The evidence analysis found the passages that matter."],
        "limitations": ["It judges by the kind of each document, not by its words."],
        "sources": sorted(run.sources),
        "confidence_score": 0.4,
    }


def main(server: str, assessment: str) -> None:
    run = Run(server, os.environ["ATTESTA_TOKEN"], assessment)
    run.call("artifact_draft_create", "create", draft=draft(run))
    print(json.dumps(run.complete(notes(run)), indent=2))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        main(sys.argv[1], sys.argv[2])
    except Refused as refused:
        sys.exit(str(refused))
