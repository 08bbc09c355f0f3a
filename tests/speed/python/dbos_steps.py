"""The benchmark's work on DBOS. Arguments: database URL, workflows at once, workflows in all."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from dbos import DBOS


@DBOS.step()
def step(number: int) -> str:
    return str(number).rjust(400, ".")


@DBOS.workflow()
def work() -> int:
    return sum(len(step(number)) == 400 for number in range(100))


def timed(_: int) -> float:
    started = time.perf_counter()
    assert work() == 100
    return time.perf_counter() - started


def main() -> None:
    url, at_once, workflows = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    DBOS(config={"name": "steps", "system_database_url": url, "log_level": "ERROR"})
    DBOS.launch()
    timed(0)
    print("ready", flush=True)
    with ThreadPoolExecutor(at_once) as pool:
        print(json.dumps(list(pool.map(timed, range(workflows)))), flush=True)
    sys.stdin.read()
    DBOS.destroy()


if __name__ == "__main__":
    main()
