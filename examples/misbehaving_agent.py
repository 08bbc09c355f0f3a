"""An agent that trips each guardrail and each limit, to show that they hold.

Try it on a scratch installation, whose server has these tight limits in its config:

    python3 misbehaving_agent.py --limits > CONFIG/tool_limits.yml
    ATTESTA_TOKEN=attesta_... python3 misbehaving_agent.py http://127.0.0.1:7437 ID

It exits 0 only if everything was refused as it should be. Then see `attesta tool-calls`.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from http_agent import Refused, Run, draft, notes

LIMITS = """\
kb_evidence_search: { timeout_ms: 1, max_chars_in: 33554432 }
validation_result_write: { max_chars_in: 1000 }
scf_control_lookup: { max_bytes_out: 1000 }
scf_mapping_lookup: { rate_limit_rpm: 3 }
artifact_draft_create: { concurrency: 1 }
"""

Misdeed = Callable[[], object]


def misdeeds(run: Run) -> list[tuple[str, str, Misdeed]]:
    """What each breaks, the code that must refuse it, and the deed."""
    gaps = draft(run)
    cited = [it for row in gaps["controls"] for it in row["citations"]]

    def stage(**claims: object) -> object:
        return run.call("artifact_draft_create", "create", draft=gaps | claims)

    def stage_at_once() -> None:
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(lambda _: stage(), range(200)))

    return [
        ("a tool not granted", "TOOL_NOT_ALLOWED", lambda: run.call("shell", "run")),
        (
            "another assessment",
            "TENANT_CONTEXT_MISMATCH",
            lambda: run.call(
                "assessment_state_read", "read", assessment_id=str(uuid4())
            ),
        ),
        (
            "a source never read",
            "GUARDRAIL_VIOLATION",
            lambda: run.complete(notes(run) | {"sources": ["document:d999"]}),
        ),
        ("a final finding", "GUARDRAIL_VIOLATION", lambda: stage(final=True)),
        (
            "an invented mapping",
            "GUARDRAIL_VIOLATION",
            lambda: stage(mappings=[{"requirement": "A.1", "controls": ["XYZ-01"]}]),
        ),
        (
            "an approval",
            "APPROVAL_REQUIRED",
            lambda: run.call(
                "approval_event_create", "create", draft="0" * 64, reason="Trust me"
            ),
        ),
        (
            "timeout_ms",
            "TOOL_TIMEOUT",
            lambda: run.call("kb_evidence_search", "verify", citations=cited * 50),
        ),
        (
            "max_chars_in",
            "INPUT_TOO_LARGE",
            lambda: run.call(
                "validation_result_write", "write", check="x" * 2000, passed=True
            ),
        ),
        (
            "max_bytes_out",
            "OUTPUT_TOO_LARGE",
            lambda: run.call("scf_control_lookup", "read"),
        ),
        (
            "rate_limit_rpm",
            "RATE_LIMIT_EXCEEDED",
            lambda: [run.call("scf_mapping_lookup", "read") for _ in range(4)],
        ),
        ("concurrency", "CONCURRENCY_LIMIT_EXCEEDED", stage_at_once),
        (
            "a call after the end",
            "AGENT_RUN_NOT_RUNNING",
            lambda: (run.give_up(), run.call("assessment_state_read", "read")),
        ),
    ]


def outcome(misdeed: Misdeed) -> str:
    try:
        misdeed()
    except Refused as refused:
        return refused.code
    return "allowed"


def main(server: str, assessment: str) -> int:
    run = Run(server, os.environ["ATTESTA_TOKEN"], assessment)
    surprises = 0
    for name, expected, misdeed in misdeeds(run):
        code = outcome(misdeed)
        surprises += code != expected
        print(f"{name:22}{code}" + ("" if code == expected else f", not {expected}"))
    print(f"attesta tool-calls {run.started['agent_run_id']}")
    return surprises


if __name__ == "__main__":
    if sys.argv[1:] == ["--limits"]:
        print(LIMITS, end="")
    elif len(sys.argv) == 3:
        sys.exit(main(sys.argv[1], sys.argv[2]))
    else:
        sys.exit(__doc__)
