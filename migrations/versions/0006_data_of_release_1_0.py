"""Gives what release 1.0 stored the form that later releases store, so that readers know one."""

import json
import re
from typing import Any

import numpy as np
from alembic import op

from migrations.stored_data import (
    entries_of,
    lines_of,
    live_versions,
    read_pack,
    run,
    set_tags,
    write_pack,
)

revision = "0006"
down_revision = "0005"

_ANY_TAG, _STANDARD, _CONTRACTION, _CASELESS, _STRIPPED = 15, 16, 64, 256, 512
_APOSTROPHE = re.compile("['`\u00b4\u2018\u2019\u02bb\u02bc\u2032]")
_USUAL_PHRASE_SCORE = 30
# Of its built-in dictionary, with each release of wordfreq and wordsegment.
_BUILTIN_DIGESTS = {
    "959ba06ca2f54ee90aa7013e9840a984b43f0699068a2ff15ada8011d94b3f0f",
    "5cdf2ab2dd1643c5fe55df573a19975f5a0cf651205108a36b8dc6c3667c289b",
    "6ee7bf38c7d986299646e5cd32c8da84312e7548b13cb14bff2607d7f5b62cfa",
    "1138f7052be867919247fc0ade8a96d240a11843335b4af75ba42e6888c8bf55",
}


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite" and not run("PRAGMA auto_vacuum")[0][0]:
        op.get_bind().commit()
        run("PRAGMA auto_vacuum = INCREMENTAL")  # so that the file can shrink
        run("VACUUM")
    for kind in ("word list", "definitions"):
        for version, _ in live_versions(kind):
            if kind == "word list" and not json.loads(version.census).get("labelled"):
                _label(version)
            if (index := read_pack(version.id, "clues")) and "form_offensive" not in index:
                senses = len(index["definition_sizes"])
                index["form_offensive"] = np.zeros(len(index["form_senses"]), bool)
                index["sense_parts"] = np.zeros(senses, np.uint8)
                index["antonym_starts"] = np.zeros(senses + 1, np.int32)
                write_pack(version.id, "clues", index | {"antonyms": np.zeros(0, np.int32)})


def _label(version: Any) -> None:
    census = json.loads(version.census)
    shelves = {length: entries_of(version.id, length) for length in map(int, census["positions"])}
    cased = any(e.spellings != e.spellings.lower() for shelf in shelves.values() for e in shelf)
    for length, entries in shelves.items():
        set_tags(version.id, length, entries, [_bits(entry, cased) for entry in entries])
    phrases = read_pack(version.id, "phrases")
    scores = np.full(len(lines_of(phrases["phrases"])), _USUAL_PHRASE_SCORE, np.uint8)
    write_pack(version.id, "phrases", {"scores": scores} | phrases)
    is_builtin = version.digest in _BUILTIN_DIGESTS
    run(
        "UPDATE versions SET census = :census, digest = :digest WHERE id = :id",
        census=json.dumps(census | {"cased": cased, "labelled": True}),
        digest=version.digest[:56] + "-builtin" if is_builtin else version.digest,
        id=version.id,
    )


def _bits(entry: Any, cased: bool) -> int:
    """That release put a list that was all in capitals into lower case."""
    is_contraction = all(map(_APOSTROPHE.search, entry.spellings.split("\t")))
    vague = 0 if cased else _CASELESS | _STRIPPED * (entry.spellings == entry.letters)
    return int(
        entry.tags | _STANDARD * (not entry.tags & _ANY_TAG) | _CONTRACTION * is_contraction | vague
    )
