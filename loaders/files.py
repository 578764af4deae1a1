"""Writing a user's file in one step, so that a failure leaves the old one whole."""

import os
import shutil
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    if not path.is_file():  # a new file, or a device such as /dev/stdout
        path.write_bytes(data)
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
