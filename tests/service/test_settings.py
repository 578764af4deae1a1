import pytest

from service.errors import BadSetting
from service.settings import Settings


def test_variables_become_typed_fields(monkeypatch):
    expected = Settings(pool_size=3, search_queue=0, lookups="memory")
    given = {"POOL_SIZE": " 3 ", "SEARCH_QUEUE": "0", "LOG_LEVEL": " ", "LOOKUPS": "Memory"}
    for name, value in given.items():
        monkeypatch.setenv(f"ANAGRID_{name}", value)
    assert Settings.from_environment() == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("POOL_SIZE", "0"),
        ("POOL_SIZE", "many"),
        ("SEARCH_QUEUE", "-1"),
        ("LOG_LEVEL", "loud"),
        ("LOOKUPS", "disk"),
    ],
)
def test_a_bad_value_names_its_variable(name, value, monkeypatch):
    monkeypatch.setenv(f"ANAGRID_{name}", value)
    with pytest.raises(BadSetting, match=f"ANAGRID_{name} is '{value}'"):
        Settings.from_environment()


def test_settings_never_show_the_password():
    assert "secret" not in repr(Settings(database_url="mysql://u:secret@127.0.0.1/x"))


def test_a_password_file_completes_the_url(tmp_path):
    (file := tmp_path / "password").write_text("p@ss/word\n")
    settings = Settings(database_url="mysql://me@host/db", database_password_file=str(file))
    assert settings.url == "mysql://me:p%40ss%2Fword@host/db"
    file.unlink()
    with pytest.raises(BadSetting, match="PASSWORD_FILE cannot be read"):
        _ = settings.url
