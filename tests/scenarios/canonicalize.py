"""Write each line of a JSON Lines file as RFC 8785 has it, by another implementation."""

import json
import sys
from pathlib import Path

import rfc8785

for line in Path(sys.argv[1]).read_bytes().splitlines():
    sys.stdout.buffer.write(rfc8785.dumps(json.loads(line)) + b"\n")
