"""The inflected forms of WordNet's lemmas: its irregular ones, and the regular rest.

Too many forms do little harm, since only a dictionary's real entries are ever looked up.
"""

from collections.abc import Iterator

from loaders.definitions.wordnet import WordNet
from loaders.inflections import with_ending
from service.words.senses import Inflection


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
        yield from ((with_ending(lemma, end), Inflection.COMPARED) for end in ("er", "est"))
    if part == "n" and irregular and not lemma.endswith(("s", "y")):
        yield lemma + "s", Inflection.PLURAL  # cactuses and indexes, as well


def _plurals(noun: str) -> list[str]:
    if len(noun) < 2:
        return []
    extra = [noun[:-3] + "men"] if noun.endswith("man") else []
    return [with_ending(noun, "s"), *extra]


def _verb_forms(verb: str, irregular: list[str]) -> Iterator[tuple[str, Inflection]]:
    kinds = {_verb_kind(form) for form in irregular}
    yield from ((form, _verb_kind(form)) for form in irregular)
    if Inflection.THIRD_PERSON not in kinds:
        yield verb + "es" if verb.endswith("o") else with_ending(verb, "s"), Inflection.THIRD_PERSON
    if Inflection.PARTICIPLE not in kinds:
        yield with_ending(verb, "ing"), Inflection.PARTICIPLE
    if len(verb) > 3 or Inflection.PAST not in kinds:  # dreamed beside dreamt, but no seed from see
        yield with_ending(verb, "ed"), Inflection.PAST


def _verb_kind(form: str) -> Inflection:
    head = form.partition(" ")[0]
    if head.endswith("ing"):
        return Inflection.PARTICIPLE
    return Inflection.THIRD_PERSON if head.endswith("s") and head != "was" else Inflection.PAST
