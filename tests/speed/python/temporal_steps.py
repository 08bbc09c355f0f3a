"""The benchmark's work on Temporal. Arguments: address, workflows at once, workflows in all."""

import asyncio
import json
import sys
import time
import uuid
from datetime import timedelta

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker


@activity.defn
async def step(number: int) -> str:
    return str(number).rjust(400, ".")


@workflow.defn
class Work:
    @workflow.run
    async def run(self, steps: int) -> int:
        done = 0
        for number in range(steps):
            result = await workflow.execute_activity(
                step, number, start_to_close_timeout=timedelta(minutes=5)
            )
            done += len(result) == 400
        return done


async def main() -> None:
    address, at_once, workflows = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    client = await Client.connect(address)
    places = asyncio.Semaphore(at_once)

    async def timed(steps: int) -> float:
        async with places:
            started = time.perf_counter()
            done = await client.execute_workflow(
                Work.run, steps, id=str(uuid.uuid4()), task_queue="steps"
            )
            assert done == steps
            return time.perf_counter() - started

    async with Worker(
        client,
        task_queue="steps",
        workflows=[Work],
        activities=[step],
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        await timed(5)
        print("ready", flush=True)
        seconds = await asyncio.gather(*(timed(100) for _ in range(workflows)))
        print(json.dumps(seconds), flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main())
