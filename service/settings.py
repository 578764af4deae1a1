"""Settings. Each field is read from the variable `ANAGRID_<FIELD>`."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)

from service.errors import BadSetting

BUILTIN_NAME = "en"
_AnyCase = BeforeValidator(str.lower)


def _as_root_path(text: str) -> str:
    """`words`, `/words` and `/words/` are all `/words`."""
    if not re.fullmatch(r"/?([\w~-][\w.~-]*(/|$))*", text, re.ASCII):
        raise ValueError("Write a path alone, such as /words")
    return f"/{text.strip('/')}".removesuffix("/")


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    database_url: str = Field(default="", repr=False)
    database_password_file: str = ""
    default_dictionary: str = BUILTIN_NAME
    lookups: Annotated[Literal["database", "memory"], _AnyCase] = "database"
    pool_size: PositiveInt = 8
    query_timeout_ms: PositiveInt = 2_000
    lookup_queue: NonNegativeInt = 256
    scan_threads: PositiveInt = 1
    search_workers: PositiveInt = 2
    search_queue: NonNegativeInt = 16
    max_timeout_ms: PositiveInt = 10_000
    memory_cache_mb: PositiveInt = 256
    embeddings: bool = True
    model_file: str = ""
    pdf_font: str = ""
    cache_folder: str = ""
    cache_max_age_s: NonNegativeInt = 0
    cors_origins: str = ""
    root_path: Annotated[str, AfterValidator(_as_root_path)] = ""
    request_timeout_s: PositiveInt = 25
    keep_alive_s: PositiveInt = 75
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = "info"

    @model_validator(mode="before")
    @classmethod
    def _with_variables(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A blank one is unset."""
        variables = {name.lower(): value for name, value in os.environ.items()}
        given = {name: variables.get(f"anagrid_{name}", "") for name in cls.model_fields} | given
        stripped = {k: v.strip() if isinstance(v, str) else v for k, v in given.items()}
        return {name: value for name, value in stripped.items() if value != ""}

    @classmethod
    def from_environment(cls) -> "Settings":
        """A bad value is one line that names its variable."""
        try:
            return cls()
        except ValidationError as error:
            finding = error.errors()[0]
            variable = f"ANAGRID_{finding['loc'][0]}".upper()
            advice = finding["msg"].removeprefix("Value error, ")
            raise BadSetting(f"{variable} is {finding['input']!r}. {advice}.") from None

    @property
    def url(self) -> str:
        if not (self.database_url and self.database_password_file):
            return self.database_url or f"sqlite:///{embedded_path()}"
        try:
            password = Path(self.database_password_file).read_text(encoding="utf-8").strip("\r\n")
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", "it is not UTF-8")
            raise BadSetting(f"ANAGRID_DATABASE_PASSWORD_FILE cannot be read: {reason}.") from None
        secret = quote(password, safe="")
        return re.sub(r"(?<=://)([^:@/]*)(:[^@]*)?@", rf"\1:{secret}@", self.database_url, count=1)

    @property
    def cache_path(self) -> Path:
        return Path(self.cache_folder or user_cache_path("anagrid")).expanduser() / "arrays"

    @property
    def model_path(self) -> Path:
        chosen = self.model_file or embedded_path().with_name("language-model.safetensors")
        return Path(chosen).expanduser()


def embedded_path() -> Path:
    """The SQLite file that is used when no database URL is set."""
    return user_data_path("anagrid", appauthor=False) / "anagrid.db"
