"""Run the arguments as a command, and print what it cost as JSON.

This is a process of its own because on Linux a child's peak memory starts from its parent's size.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(
        json.dumps(
            {"seconds": seconds, "cpu_seconds": usage.ru_utime + usage.ru_stime, "megabytes": megabytes}
        )
    )
    sys.exit(status)
