"""Run one `rollwright` command, and print its CPU seconds (without Python's start-up) and peak memory in KiB."""

import re
import sys
import time
from importlib import import_module
from pathlib import Path

from rollwright.adapters.cli import main
from rollwright.engine.registry import load_system

# These are loaded on first use, and that varies by more than a short log takes to read.
for module in ("export", "logs"):
    import_module(f"rollwright.adapters.cli.commands.{module}")
load_system("onlywar")
start = time.process_time()
try:
    main()
finally:
    # The peak that `getrusage` gives is inherited from the parent.
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(f"\n{time.process_time() - start} {peak}", file=sys.stderr)
