"""Rebuilds the list of pronunciations and the letter-to-sound network. It takes five minutes.

It needs the folder of CMUdict, which has cmudict.dict and LICENSE.
"""

import argparse
import lzma
import re
import shutil
from pathlib import Path

import numpy as np

from scripts.pronunciations.alignment import Listed, aligned
from scripts.pronunciations.trainer import trained
from service.models.sounds.guesser import Guesser
from service.models.sounds.pronouncer import GUESSER_FILE, LISTED_FILE, Sounded, phones

_HELD_OUT = 40  # one word in so many


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.pronunciations", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    listed = _read(folder / "cmudict.dict")
    lines, usual = [], dict[str, Sounded]()
    for (word, said), sounded in zip(listed, aligned(listed), strict=True):
        lines.append(f"{word}\t{'|'.join(sounded or [' '.join(said)] + [''] * (len(word) - 1))}\n")
        if sounded:
            usual.setdefault(word, sounded)
    LISTED_FILE.write_bytes(lzma.compress("".join(lines).encode()))
    shutil.copyfile(folder / "LICENSE", LISTED_FILE.with_name("CMUDICT-LICENSE.txt"))
    held_out = {word: usual.pop(word) for word in list(usual)[::_HELD_OUT]}
    network = trained(usual)
    np.savez_compressed(GUESSER_FILE, allow_pickle=False, **network)
    guesses = Guesser(network).guess(list(held_out))
    pairs = list(zip(map(phones, guesses), map(phones, held_out.values()), strict=True))
    unstressed = [[[phone.rstrip("012") for phone in each] for each in pair] for pair in pairs]
    print(f"{len(lines):,} pronunciations. Of {len(pairs):,} words that it was not trained on,")
    for name, compared in (("every phone", unstressed), ("every phone and stress", pairs)):
        print(f"the guess has {name} right for {np.mean([a == b for a, b in compared]):.1%}")


def _read(path: Path) -> list[Listed]:
    """In order of the words, less those that have digits, stops or hyphens."""
    found = re.findall(r"(?m)^([a-z']+)(?:\(\d\))? ([^#\n]+)", path.read_text(encoding="utf-8"))
    return sorted(((word, said.split()) for word, said in found), key=lambda each: each[0])


if __name__ == "__main__":
    main()
