from contextlib import closing

import pytest

from service.errors import BadSetting, NotReady, Unavailable
from service.store.database import Database
from tests.support.dictionaries import load_text
from tests.support.mysql import execute, scratch_schema


def test_the_database_itself_ends_a_slow_query(sample_url):
    endless = "SELECT COUNT(*) FROM " + ", ".join(f"rotations r{n}" for n in range(7))
    slow = f"{endless} WHERE {' + '.join(f'r{n}.ranking' for n in range(7))} < 0"
    with closing(Database(sample_url, 1, 300)) as database:
        with pytest.raises(Unavailable, match="time limit of 300 ms"):
            database.rows(slow)
        assert list(database.rows("SELECT ?", ["100%"])) == [("100%",)]


def test_an_unmigrated_database_names_the_command(url):
    with closing(Database(url, 1, 2000)) as database, pytest.raises(NotReady, match="anagrid load"):
        database.rows("SELECT * FROM dictionaries")


def test_a_dropped_connection_is_replaced_unnoticed(mysql_server):
    with scratch_schema(mysql_server) as url, closing(Database(url, 1, 2000)) as database:
        load_text(url, "cat")
        [(connection,)] = database.rows("SELECT CONNECTION_ID()")
        execute(url, f"KILL {connection}")
        assert list(database.rows("SELECT letters FROM words")) == [("cat",)]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("nonsense secret", "not a database URL"),
        ("mysql://u:secret@127.0.0.1:port/x", "not a database URL"),
        ("postgresql://u:secret@127.0.0.1/x", "cannot use postgresql"),
        ("mysql://u:secret@127.0.0.1", "no schema"),
        ("mysql://u:my@secret@127.0.0.1/x", "%40"),
        ("sqlite://", "no SQLite file"),
        ("mysql://u:secret@127.0.0.1/x?sll=true", "sll"),
        ("mysql://u:secret@127.0.0.1/x?connect_timeout=soon", "soon"),
        ("mysql://u:secret@127.0.0.1/x?compress=true", "compress"),
        ("mysql://u:secret@127.0.0.1/x?ssl=true&ssl=true", "ssl twice"),
        ("mysql://u:secret@127.0.0.1/x?ssl=perhaps", "Write true or false"),
        ("mysql://u:secret@127.0.0.1/x?ssl_ca=/no/such.pem", "ssl_ca=/no/such.pem"),
        ("mysql://u:secret@127.0.0.1/x?ssl_disabled=true&ssl_verify_cert=true", "turns TLS off"),
        ("mysql://u:secret@127.0.0.1/x?ssl_verify_cert=0&ssl_check_hostname=1", "host's name"),
    ],
)
def test_a_malformed_url_is_explained_without_its_password(url, cause):
    with pytest.raises(BadSetting, match=cause) as raised:
        Database(url, 1, 2000)
    assert "secret" not in str(raised.value)
