"""Runs a command, and then prints its status, processor seconds and peak bytes on a last line.

A child's peak counts the memory of the process that started it. This one has little.
"""

import os
import sys

if __name__ == "__main__":
    _, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
    print(
        os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024
    )
