"""Settings. Each field is read from the variable `ANAGRID_<FIELD>`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from service.errors import BadSetting

BUILTIN_NAME = "en"
LOG_LEVELS = ("debug", "info", "warning", "error")


@dataclass(frozen=True)
class Settings:
    database_url: str = field(default="", repr=False)
    default_dictionary: str = BUILTIN_NAME
    pool_size: int = 8
    query_timeout_ms: int = 2_000
    lookup_queue: int = 256
    search_workers: int = 2
    search_queue: int = 16
    max_timeout_ms: int = 10_000
    memory_cache_mb: int = 256
    cache_max_age_s: int = 0
    cors_origins: str = ""
    log_level: str = "info"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        given: dict[str, Any] = {}
        for setting in fields(cls):
            variable = f"ANAGRID_{setting.name.upper()}"
            if text := environment.get(variable, "").strip():
                least = 0 if setting.name.endswith(("_queue", "_age_s")) else 1
                given[setting.name] = (
                    _number(variable, text, least) if setting.type is int else text
                )
        settings = cls(**given)
        if settings.log_level.lower() not in LOG_LEVELS:
            raise BadSetting(f"ANAGRID_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
        return settings

    @property
    def url(self) -> str:
        return self.database_url or f"sqlite:///{embedded_path()}"


def embedded_path() -> Path:
    """The SQLite file that is used when no database URL is set."""
    return user_data_path("anagrid", appauthor=False) / "anagrid.db"


def _number(variable: str, text: str, least: int) -> int:
    if not text.isdecimal() or int(text) < least:
        raise BadSetting(f"{variable} must be a whole number of at least {least}, not {text!r}.")
    return int(text)
