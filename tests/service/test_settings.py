import pytest

from service.errors import BadSetting
from service.settings import Settings


def test_variables_become_typed_fields():
    given = {"ANAGRID_POOL_SIZE": " 3 ", "ANAGRID_SEARCH_QUEUE": "0", "ANAGRID_LOG_LEVEL": ""}
    assert Settings.from_environment(given) == Settings(pool_size=3, search_queue=0)


@pytest.mark.parametrize(
    ("name", "value"),
    [("POOL_SIZE", "0"), ("POOL_SIZE", "many"), ("SEARCH_QUEUE", "-1"), ("LOG_LEVEL", "loud")],
)
def test_a_bad_value_names_its_variable(name, value):
    with pytest.raises(BadSetting, match=f"ANAGRID_{name}"):
        Settings.from_environment({f"ANAGRID_{name}": value})


def test_settings_never_show_the_password():
    assert "secret" not in repr(Settings(database_url="mysql://u:secret@127.0.0.1/x"))
