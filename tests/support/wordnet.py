"""A few senses, written for the tests, in WordNet's file format."""

from collections import defaultdict

SENSES = [
    ("noun", ["goose"], "a large water bird that honks"),
    ("noun", ["goose", "silly"], "a foolish person"),
    ("noun", ["rime", "hoar"], 'frost that forms on cold things; "rime on the hedge"'),
    ("noun", ["Rome"], "the capital city of Italy"),
    ("noun", ["cat"], "a small pet that purrs"),
    ("noun", ["dog", "hound"], "a pet that barks"),
    ("noun", ["ice_cream"], "a frozen dessert"),
    ("noun", ["lace"], "a delicate fabric with holes"),
    ("noun", ["NASA"], "the space agency"),
    ("verb", ["exhume", "dig_up"], "take out of the ground"),
    ("verb", ["dig"], "turn over soil"),
    ("adj", ["laic", "lay(a)"], "belonging to the people and not the clergy"),
    ("adv", ["well"], "in a good way"),
]
IRREGULAR = {"noun": "geese goose\n", "verb": "dug dig\ndigging dig\n", "adj": "", "adv": ""}


def write_wordnet(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for part, letter in {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}.items():
        data, index = ["  1 WordNet 0.1 Copyright nobody"], defaultdict(list)
        for offset, (own_part, lemmas, gloss) in enumerate(SENSES):
            if own_part == part:
                words = " ".join(f"{lemma} 0" for lemma in lemmas)
                data.append(f"{offset:08} 00 {letter} {len(lemmas):02x} {words} 000 | {gloss}")
                for lemma in lemmas:
                    index[lemma.lower().removesuffix("(a)")].append(f"{offset:08}")
        rows = (f"{w} {letter} {len(o)} 0 {len(o)} 1 {' '.join(o)}" for w, o in index.items())
        (folder / f"data.{part}").write_text("\n".join(data))
        (folder / f"index.{part}").write_text("\n".join(rows))
        (folder / f"{part}.exc").write_text(IRREGULAR[part])
    return folder
