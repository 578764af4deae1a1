"""The inflected forms of English lemmas.

Too many forms do little harm, since only a dictionary's real entries are ever looked up.
"""

import re
from collections.abc import Iterator

from loaders.definitions.wordnet import WordNet
from service.words.senses import Inflection

_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def inflections(wordnet: WordNet, lemma: str, part: str) -> Iterator[tuple[str, Inflection]]:
    """A phrasal verb changes its first word (dug up), and a compound noun its last."""
    irregular = wordnet.irregular.get((lemma, part), [])
    if part == "n":
        yield from ((form, Inflection.PLURAL) for form in irregular or _plurals(lemma))
    elif part == "v":
        head, space, rest = lemma.partition(" ")
        forms = _verb_forms(head, wordnet.irregular.get((head, part), []))
        yield from ((form + space + rest, kind) for form, kind in forms)
        yield from ((form, _verb_kind(form)) for form in irregular if space)
    elif irregular:
        yield from ((form, Inflection.COMPARED) for form in irregular)
    elif part == "a" and lemma.isalpha() and 2 < len(lemma) < 9:
        yield from ((_before_vowel(lemma) + end, Inflection.COMPARED) for end in ("er", "est"))
    if part == "n" and irregular and not lemma.endswith(("s", "y")):
        yield lemma + "s", Inflection.PLURAL  # cactuses and indexes, as well


def _plurals(noun: str) -> list[str]:
    if len(noun) < 2:
        return []
    extra = [noun[:-3] + "men"] if noun.endswith("man") else []
    return [_with_s(noun), *extra]


def _verb_forms(verb: str, irregular: list[str]) -> Iterator[tuple[str, Inflection]]:
    kinds = {_verb_kind(form) for form in irregular}
    yield from ((form, _verb_kind(form)) for form in irregular)
    if Inflection.THIRD_PERSON not in kinds:
        yield verb + "es" if verb.endswith("o") else _with_s(verb), Inflection.THIRD_PERSON
    if Inflection.PARTICIPLE not in kinds:
        keeps_e = verb.endswith(("ee", "oe", "ye")) or verb == "be"
        yield (verb if keeps_e else verb.removesuffix("e")) + "ing", Inflection.PARTICIPLE
    if len(verb) > 3 or Inflection.PAST not in kinds:  # dreamed beside dreamt, but no seed from see
        yield _before_vowel(verb) + "ed", Inflection.PAST


def _verb_kind(form: str) -> Inflection:
    head = form.partition(" ")[0]
    if head.endswith("ing"):
        return Inflection.PARTICIPLE
    return Inflection.THIRD_PERSON if head.endswith("s") and head != "was" else Inflection.PAST


def _with_s(word: str) -> str:
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _before_vowel(word: str) -> str:
    return word[:-1] + "i" if _CONSONANT_Y.search(word) else word.removesuffix("e")
