"""Rebuilds the built-in dictionary's data file and its notices.

apt-get install scowl wordnet-base hunspell-en-us hunspell-en-gb
python -m scripts.build_wordlist
"""

import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from loaders.builtin.recipe import DATA_FILE
from loaders.definitions.wordnet import parse_wordnet, read_files

SHARE = Path("/usr/share")
SCOWL_KINDS = {
    "words": "word",
    "contractions": "word",
    "hacker": "word",
    "upper": "name",
    "proper-names": "name",
    "abbreviations": "abbreviation",
    "roman-numerals": "abbreviation",
}
# A variant spelling counts as no commoner than this size.
VARIANT_SIZES = {"variant_1": 50, "variant_2": 70, "variant_3": 80}
OFFENSIVE_DOMAINS = {"obscenity", "ethnic slur"}


def scowl_rows() -> Iterator[tuple[str, str, int]]:
    smallest: dict[tuple[str, str], int] = {}
    for path in sorted((SHARE / "dict/scowl").iterdir()):
        spelling, category = path.stem.split("-", 1)
        size = max(int(path.suffix[1:]), VARIANT_SIZES.get(spelling[-9:], 0))
        for word in path.read_text(encoding="utf-8").split():
            if category == "contractions" or not word.endswith("'s"):
                key = word, SCOWL_KINDS[category]
                smallest[key] = min(size, smallest.get(key, size))
    return ((word, kind, size) for (word, kind), size in smallest.items())


def wordnet_rows() -> Iterator[tuple[str, str, int]]:
    wordnet = parse_wordnet(read_files(SHARE / "wordnet"))
    readings: dict[str, list[bool]] = defaultdict(list)
    for synset in wordnet.synsets.values():
        marked = {
            pointer.lemma
            for pointer in synset.pointers
            if pointer.symbol == ";u"
            and wordnet.synsets[pointer.target].lemmas[0] in OFFENSIVE_DOMAINS
        }
        slur = "offensive term" in synset.definition or "offensive name" in synset.definition
        for number, lemma in enumerate(synset.lemmas, 1):
            yield lemma, "lemma", 0
            readings[lemma.lower()].append(slur or bool(marked & {0, number}))
    yield from ((lemma, "offensive", 0) for lemma, marks in readings.items() if all(marks))


def hunspell_rows() -> Iterator[tuple[str, str, int]]:
    """Only the fact that a word is marked no-suggest is taken."""
    for name in ("en_US", "en_GB"):
        text = (SHARE / f"hunspell/{name}.dic").read_text(encoding="utf-8")
        yield from (
            (word, "offensive", 0) for word in re.findall(r"^(.+?)/\S*!", text, re.MULTILINE)
        )


def main() -> None:
    rows = sorted({*scowl_rows(), *wordnet_rows(), *hunspell_rows()})
    text = "".join(f"{word}\t{kind}\t{size}\n" for word, kind, size in rows)
    DATA_FILE.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))
    scowl = (SHARE / "doc/scowl/copyright").read_text(encoding="utf-8")
    with (SHARE / "wordnet/data.noun").open(encoding="utf-8") as nouns:
        wordnet = [re.sub(r"^ +\d+ ?", "", line).rstrip() for line in nouns if line[0] == " "]
    notices = ["SCOWL", "=====", scowl[scowl.index("The collective work") :], "WordNet", "======="]
    DATA_FILE.with_name("NOTICES.txt").write_text("\n".join([*notices, *wordnet, ""]), "utf-8")
    print(f"{len(rows):,} rows, {DATA_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
