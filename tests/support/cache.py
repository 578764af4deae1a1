"""Folders that are slow to build, kept between runs while their inputs stay the same."""

import hashlib
import shutil
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

FOLDER = user_cache_path("anagrid", appauthor=False) / "tests"
ROOT = Path(__file__).parents[2]
_LOADING_CODE = ["anagrid", "loaders", "migrations", "service/**/*.py", "service/models"]


@cache
def loading_digest():
    """Of all the code, data and packages that go into a load."""
    digest = hashlib.sha256(str(sorted((d.name, d.version) for d in distributions())).encode())
    for top in (path for pattern in _LOADING_CODE for path in sorted(ROOT.glob(pattern))):
        for path in (top, *sorted(top.rglob("*"))):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def copy_of(name, digest, build, target):
    """Copies the cached folder to `target`, after calling `build(folder)` if there is none."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    kept = FOLDER / f"{name}.{digest}"
    with FileLock(FOLDER / f"{name}-lock"):
        if not kept.exists():
            for old in FOLDER.glob(f"{name}.*"):
                shutil.rmtree(old)
            (partial := FOLDER / f"{name}.partial").mkdir()
            build(partial)
            partial.rename(kept)
        return shutil.copytree(kept, target, dirs_exist_ok=True)
