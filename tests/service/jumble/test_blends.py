import random
from collections import Counter

import pytest

from service.jumble.blends import Hosts, blends, host_arrays
from service.models.sounds.distance import Sounds, chunk_sound, distances
from service.models.sounds.index import SoundIndex, index_arrays
from service.models.sounds.pronouncer import Pronouncer
from tests.support.dictionaries import asking, load_text

HOSTS = ["perfect", "created", "catalog", "delighted", "season", "person", "relate", "temper"]
WORDS = ["purr", "eight", "cat", "light", "sea", "sun", "log"]
PRONOUNCER = Pronouncer()


@pytest.fixture
def hosts(sqlite_url):
    load_text(sqlite_url, "".join(f"{host};50\n" for host in HOSTS))
    with asking(sqlite_url) as ask:
        index = SoundIndex(index_arrays(ask.snapshot.shelves(), PRONOUNCER))
    return Hosts(**host_arrays(index, PRONOUNCER))


def obvious_blends(word, sound, pool, layout):
    """Every way to cut each host in three, tried in every place."""
    for host in HOSTS:
        for start, end in ((a, b) for b in range(len(host) + 1) for a in range(b)):
            middle = b"".join(map(chunk_sound, PRONOUNCER.listed(host)[0][start:end]))
            split = tuple(filter(None, (host[:start], word, host[end:])))
            if (
                len(split) > 1
                and Counter("".join(split)) <= Counter(pool)
                and end - start <= len(word) + 2
                and abs(len(middle) - len(sound)) <= 1
                and distances(Sounds.of([sound]), Sounds.of([middle])) <= 0.2 + 0.15 * len(sound)
            ):
                for pieces in {split, ("".join(split),)} - {(host,)}:
                    for first in range(len(layout)):
                        if layout[first : first + len(pieces)] == list(map(len, pieces)):
                            yield first, pieces, host


def test_coinages_are_those_of_brute_force(hosts):
    rng, every = random.Random(0), set()
    for _ in range(150):
        word = rng.choice(WORDS)
        pool = word + "".join(rng.sample("fectcredalogdeedsonreltemsea", 22))
        layout = [rng.choice([2, 3, 3, 4, 5, 6, 8, "the"]) for _ in range(4)]
        sound = PRONOUNCER.sounds([word])[word]
        found = {(c.first, c.pieces, c.host) for c in blends(word, sound, pool, layout, hosts)}
        assert found == set(obvious_blends(word, sound, pool, layout))
        every |= {pieces for _, pieces, _ in found}
    assert {("purrfect",), ("sea", "son"), ("purr", "fect")} <= every
