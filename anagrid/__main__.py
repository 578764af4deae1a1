"""The `anagrid` command, which is also `python -m anagrid`."""

import gc
import os
import sys

# Importing makes many objects and little garbage. Python would look for some after every 700.
_OBJECTS_PER_COLLECTION = 100_000


def run() -> int:
    """Starts as quickly as it can: importing takes longer than most commands' work."""
    # Nothing here gains from more, and each thread reserves tens of megabytes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    from anagrid.main import main  # noqa: PLC0415

    status = main()
    gc.freeze()  # or else Python would walk every object on its way out
    return status


if __name__ == "__main__":
    sys.exit(run())
