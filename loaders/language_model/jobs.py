"""Fetches or reads a model, tries it, and puts it in place with one rename."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from filelock import FileLock

from loaders.job import LoadError, Say
from loaders.language_model.converter import CONFIG, FILES, converted, read_geometry
from service.models.model_file import Damaged, has_runtime, mapped, read_model, write_model
from service.models.transformer import Continuations

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_NEEDS_EXTRA = 'This needs the model extra. Install it from a clone: pipx install ".[model]".'


def load_model(source: str, path: Path, say: Say) -> None:
    """`source` is a folder, or a name on the model hub. A failure leaves the old model alone."""
    folder = Path(source).expanduser()
    fetches = not folder.is_dir()
    if fetches and not _HUB_NAME.fullmatch(source):
        raise LoadError(
            f"{source} is neither a folder nor a model's name, such as {DEFAULT_MODEL}."
        )
    if not has_runtime() or (fetches and not find_spec("huggingface_hub")):
        raise LoadError(_NEEDS_EXTRA)
    work = path.with_name(f"{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if fetches and _is_installed(source, path):
                say(f"{source} is installed already, at {path}.")
                return
            shutil.rmtree(work, ignore_errors=True)  # what a killed job left
            work.mkdir()
            try:
                if fetches:
                    say(f"Fetching {source} from the model hub")
                    _fetch(source, folder := work)
                _build(folder, source if fetches else "", work / "built")
                (work / "built").replace(path)
            finally:
                shutil.rmtree(work)
    except OSError as error:
        raise LoadError(f"The model could not be installed at {path}: {error}.") from None
    say(f"Installed the language model at {path} ({path.stat().st_size / 1e6:,.0f} MB).")


def _is_installed(name: str, path: Path) -> bool:
    """A file that has no scales of its own is twice the size, and worth replacing."""
    try:
        tensors, notes = mapped(path)
        return notes.get("name") == name and "0.attend_scale" in tensors and bool(read_model(path))
    except (Damaged, FileNotFoundError):
        return False


def _fetch(name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download  # noqa: PLC0415 - optional

    for file in FILES:
        try:
            hf_hub_download(name, file, local_dir=folder)
        except Exception as error:  # noqa: BLE001 - its errors, and its HTTP client's, share no base
            cause = (str(error).strip() or repr(error)).splitlines()[0].rstrip(".")
            raise LoadError(
                f"{file} of {name} could not be fetched: {cause}. Check the name and the network, "
                "or give a folder that has the model."
            ) from None
        if file == CONFIG:
            read_geometry(folder / file)  # refuses another kind of model before its weights come


def _build(folder: Path, name: str, path: Path) -> None:
    write_model(path, *converted(folder), name)
    path.chmod(0o644)  # the service may run as another user
    try:
        with np.errstate(all="ignore"):
            trial = Continuations(read_model(path), "It was raining cats and")
            usual, odd = map(sum, trial.log_likelihoods([" dogs.", " sgod."]))
    except (ValueError, IndexError) as error:
        raise LoadError(f"The files in {folder} are not of one model ({error}).") from None
    if not usual > odd:
        raise LoadError(f"The model in {folder} does not know English. It may be damaged.")
