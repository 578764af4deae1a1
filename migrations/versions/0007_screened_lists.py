"""Screens the English that earlier releases stored, as a load now does.

Word lists and release 1.0's definitions gain marks. A clue bank's innocent answers lose theirs.
"""

import json
from typing import Any

import numpy as np

from loaders.screen import Screen
from migrations.stored_data import (
    change_digest,
    entries_of,
    lines_of,
    live_versions,
    read_pack,
    run,
    set_tags,
    write_pack,
)
from service.words.letters import ENGLISH
from service.words.past_clues import clue_words
from service.words.terms import keys_of_many

revision = "0007"
down_revision = "0006"

_OFFENSIVE, _OFFENSIVE_FORM = 8, 1


def upgrade() -> None:
    screen = Screen()
    steps = {"word list": _mark_words, "definitions": _mark_senses, "clue bank": _mark_answers}
    for kind, mark in steps.items():
        for version, is_english in live_versions(kind):
            if is_english and mark(version, screen):
                change_digest(version, revision)


def _mark_words(version: Any, screen: Screen) -> bool:
    changed, offensive = False, set()
    for length in map(int, json.loads(version.census)["positions"]):
        entries = entries_of(version.id, length)
        tags = [
            e.tags if e.tags & _OFFENSIVE else e.tags | screen.bits_of_entry(e.letters, e.spellings)
            for e in entries
        ]
        if tags != [entry.tags for entry in entries]:
            set_tags(version.id, length, entries, tags)
            offensive |= {
                e.letters for e, bits in zip(entries, tags, strict=True) if bits & _OFFENSIVE
            }
            changed = True
    if offensive:  # an offensive phrase must not guide a search
        pack = read_pack(version.id, "phrases")
        phrases = lines_of(pack["phrases"])
        kept = [n for n, phrase in enumerate(phrases) if phrase.replace(" ", "") not in offensive]
        text = np.frombuffer("".join(f"{phrases[n]}\n" for n in kept).encode(), np.uint8)
        write_pack(version.id, "phrases", {"phrases": text, "scores": pack["scores"][kept]})
    return changed


def _mark_senses(version: Any, screen: Screen) -> bool:
    """Only release 1.0's have no flags at all."""
    if run("SELECT 1 FROM forms WHERE version = :v AND flags > 0 LIMIT 1", v=version.id):
        return False
    forms = run(
        "SELECT f.letters, f.ranking, f.lemma, s.definition FROM forms f JOIN senses s"
        " ON s.version = f.version AND s.id = f.sense WHERE f.version = :v",
        v=version.id,
    )
    slurs = [form for form in forms if screen.is_offensive_sense(form.lemma, form.definition)]
    index = read_pack(version.id, "clues")
    words = index["word_keys"].searchsorted(keys_of_many([form.letters for form in slurs]))
    for form, word in zip(slurs, words.tolist(), strict=True):
        index["form_offensive"][index["form_starts"][word] + form.ranking] = True
        run(
            "UPDATE forms SET flags = :flag WHERE version = :v AND letters = :w AND ranking = :n",
            flag=_OFFENSIVE_FORM,
            v=version.id,
            w=form.letters,
            n=form.ranking,
        )
    write_pack(version.id, "clues", index)
    return bool(slurs)


def _mark_answers(version: Any, screen: Screen) -> bool:
    changed: dict[str, int] = {}
    for length in json.loads(version.census)["lengths"]:
        shelf = read_pack(version.id, f"shelf-{length}")
        answers = shelf["letters"].tolist()
        tags = np.array(list(map(screen.bits_of_letters, answers)), np.uint8)
        if rows := np.flatnonzero(tags != shelf["tags"]).tolist():
            changed |= {answers[row]: int(tags[row]) for row in rows}
            write_pack(version.id, f"shelf-{length}", shelf | {"tags": tags})
    for letters, bits in changed.items():
        where, key = "WHERE version = :v AND letters = :w", {"v": version.id, "w": letters}
        for ranking, clue in run(f"SELECT ranking, clue FROM clues {where}", **key):
            both = bits | screen.bits_in_prose(clue_words(clue, ENGLISH))
            run(f"UPDATE clues SET tags = :t {where} AND ranking = :n", t=both, n=ranking, **key)
    if changed:
        pack = read_pack(version.id, "answers")
        for row, letters in enumerate(lines_of(pack["answer_letters"])):
            if letters in changed:
                pack["answer_offensive"][row] = changed[letters] & _OFFENSIVE
        write_pack(version.id, "answers", pack)
    return bool(changed)
