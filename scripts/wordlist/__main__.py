"""Rebuilds the built-in dictionary's data file and its notices.

It needs Debian's scowl and wordnet-base, PyPI's codespell, and two lists that docs/licences.md says
where to find.
"""

import argparse
import re
from pathlib import Path

from loaders.builtin.readings import DATA_FILE, Reading, write_readings
from loaders.definitions.wordnet import parse_wordnet, read_files
from scripts.wordlist.admission import Admission
from scripts.wordlist.inflected import Inflected
from scripts.wordlist.sources import SHARE, read_sources, split_ukacd


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.wordlist", description=__doc__)
    for name in ("ukacd", "kugelman", "kugelman_licence"):
        parser.add_argument(name, type=Path)
    paths = parser.parse_args()
    wordnet = parse_wordnet(read_files(SHARE / "wordnet"))
    entries = list(Admission(read_sources(wordnet, paths.ukacd, paths.kugelman)).entries())
    inflected = Inflected(wordnet, {each.spelling for readings in entries for each in readings})
    write_readings(
        [
            Reading(spelling, facts._replace(inflection=spelling in inflected))
            for spelling, facts in readings
        ]
        for readings in entries
    )
    _write_notices(paths.ukacd, paths.kugelman_licence)
    print(f"{len(entries):,} entries, {DATA_FILE.stat().st_size:,} bytes")


def _write_notices(ukacd: Path, kugelman_licence: Path) -> None:
    scowl = (SHARE / "doc/scowl/copyright").read_text(encoding="utf-8")
    with (SHARE / "wordnet/data.noun").open(encoding="utf-8") as nouns:
        wordnet = [re.sub(r"^ +\d+ ?", "", line).rstrip() for line in nouns if line[0] == " "]
    notices = {
        "SCOWL": scowl[scowl.index("The collective work") :],
        "WordNet": "\n".join(wordnet),
        "UK Advanced Cryptics Dictionary": split_ukacd(ukacd)[0],
        "John Kugelman's word list": kugelman_licence.read_text(encoding="utf-8"),
    }
    text = "\n".join(
        f"{name}\n{'=' * len(name)}\n{each.strip()}\n" for name, each in notices.items()
    )
    DATA_FILE.with_name("NOTICES.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
