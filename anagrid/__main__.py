"""The `anagrid` command, which is also `python -m anagrid`."""

import gc
import os
import sys


def run() -> int:
    """Starts as quickly as it can: importing takes longer than most commands' work."""
    # Nothing here gains from more, and each thread reserves tens of megabytes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from anagrid.main import main  # noqa: PLC0415

    status = main()
    gc.freeze()  # or else Python would walk every object on its way out
    return status


if __name__ == "__main__":
    sys.exit(run())
