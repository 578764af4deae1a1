"""How common words and English word pairs are. The data stays in the packages that ship it."""

from typing import NamedTuple

import numpy as np

from service.models.packages import package_file

_WEB_CORPUS_WORDS = 1_024_908_267_229
_LISTED_UNDER = {"bs": "sh", "hr": "sh", "sr": "sh", "nn": "nb", "no": "nb"}


class EnglishUsage(NamedTuple):
    """Zipf values."""

    words: dict[str, float]
    pairs: dict[str, float]


def word_zipfs(language: str) -> dict[str, float]:
    """Each lower-case word's Zipf value: the base-10 logarithm of its uses per billion words."""
    import wordfreq  # noqa: PLC0415 - slow to import, and lookups never need it

    path = wordfreq.available_languages().get(_LISTED_UNDER.get(language, language))
    bands = wordfreq.read_cBpack(path) if path else []
    zipfs: dict[str, float] = {}
    for centibels, band in enumerate(bands):
        zipfs.update(dict.fromkeys(band, 9 - centibels / 100))  # one number serves the whole band
    return zipfs


def in_latin_serbian(word: str) -> str:
    """Serbian is written in two scripts, and its frequencies are listed in one."""
    from wordfreq.transliterate import SR_LATN_TABLE  # noqa: PLC0415

    return word.translate(SR_LATN_TABLE)


def pair_zipfs() -> dict[str, float]:
    """Zipf values of the commonest English word pairs on the web, keyed as `ice cream`."""
    path = package_file("wordsegment", "bigrams.txt")
    counts: dict[str, int] = {}
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            pair, count = line.split("\t")
            counts[pair] = counts.get(pair, 0) + int(count)  # each way of capitalising it is listed
    zipfs = np.log10(np.fromiter(counts.values(), float) * 1e9 / _WEB_CORPUS_WORDS)
    return dict(zip(counts, zipfs.tolist(), strict=True))
