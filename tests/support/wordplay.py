"""Reads an explanation as a solver would, and checks that it makes the answer from the clue.

It shares no code with the search. It takes a synonym on trust, but not the words that it is of.
"""

import re
from collections import Counter
from itertools import combinations

from lark import Lark

from service.models.sounds.pronouncer import phones
from service.words.letters import ENGLISH

_GRAMMAR = Lark(
    r"""
    ?chain: link | link " + " chain                               -> joined
    ?link: plain
        | operand " around " operand INDICATOR                    -> around
        | "anagram of " operand INDICATOR?                        -> anagram
        | "reversal of " operand INDICATOR                        -> reversal
        | plain " without " plain INDICATOR                       -> without
        | plain " without its " PART INDICATOR                    -> trimmed
        | PART " of " "each of "? LETTERS INDICATOR               -> selected
        | PARITY " letters of " plain INDICATOR                   -> alternate
        | "hidden in " MARKED INDICATOR?                          -> hidden
        | LETTERS " sounds like " plain INDICATOR                 -> sounds
    ?operand: plain | "{" chain "}"
    plain: LETTERS WORDS?
    LETTERS: /[A-Z0-9]+( [A-Z0-9]+)*/
    MARKED: /[A-Za-z0-9]+( [A-Za-z0-9]+)*/
    WORDS: / \([^()]+\)/
    INDICATOR: / \[[^\]]+\]/
    PART: "first letter" | "last letter" | "outer letters" | "middle"
    PARITY: "odd" | "even"
    """,
    start="chain",
)


def _words(text):
    return [ENGLISH.fold(word) for word in re.findall(r"\w[\w'’.]*", text)]


def _places(part, word):
    last = len(word) - 1
    ends = {"first letter": {0}, "last letter": {last}, "outer letters": {0, last}}
    return ends.get(part, {last // 2, (last + 1) // 2})


def _letters(tree):
    """Of plain words, or a chain of them."""
    if tree.data == "joined":
        return "".join(map(_letters, tree.children))
    assert tree.data == "plain", tree
    return ENGLISH.fold(tree.children[0])


def _makes(tree, answer, sounds):
    first, second, *_ = [*tree.children, None]
    size = len(answer)
    match tree.data:
        case "plain":
            return _letters(tree) == answer
        case "joined":
            return any(
                _makes(first, answer[:at], sounds) and _makes(second, answer[at:], sounds)
                for at in range(1, size)
            )
        case "around":
            return any(
                _makes(first, answer[:a] + answer[b:], sounds)
                and _makes(second, answer[a:b], sounds)
                for a, b in combinations(range(1, size), 2)
            )
        case "anagram":
            return sorted(_letters(first)) == sorted(answer)
        case "reversal":
            return _makes(first, answer[::-1], sounds)
        case "without":
            whole, part = _letters(first), _letters(second)
            return any(answer[:at] + part + answer[at:] == whole for at in range(size + 1))
        case "trimmed":
            whole = _letters(first)
            return answer == "".join(
                letter for at, letter in enumerate(whole) if at not in _places(second, whole)
            )
        case "selected":
            return answer == "".join(
                w[at] for w in _words(second) for at in sorted(_places(first, w))
            )
        case "alternate":
            return answer == _letters(second)[first == "even" :: 2]
        case "hidden":
            return re.findall("[A-Z]+", first.replace(" ", "")) == [answer.upper()]
    return ENGLISH.fold(first) == answer and bool(sounds(answer) & sounds(_letters(second)))


def _quoted(tree):
    """The clue's words that it says it uses."""
    for each in tree.iter_subtrees():
        tokens = {getattr(child, "type", None): child for child in each.children}
        literal = "WORDS" not in tokens and each.data != "sounds"
        for kind in ("WORDS", "INDICATOR", "MARKED", *["LETTERS"] * literal):
            yield from _words(tokens.get(kind, ""))


def check(wordplay, answer, clue, pronouncer):
    """Fails unless the explanation is true, and no word of the clue is used twice."""

    def sounds(letters):
        return {re.sub(r"\d", "", " ".join(phones(each))) for each in pronouncer.listed(letters)}

    explanation, definition = wordplay["explanation"], wordplay["definition"]
    assert definition in clue
    if wordplay["kind"] == "double definition":
        both = re.fullmatch(
            rf"{answer.upper()} \((.+)\) and {answer.upper()} \((.+)\)", explanation
        )
        assert _words(both[1]) == _words(definition)
        used = _words(both[2])
    else:
        tree = _GRAMMAR.parse(explanation)
        assert _makes(tree, answer, sounds), (clue, answer, explanation)
        used = list(_quoted(tree))
    spare = Counter(_words(clue))
    for word in (*_words(definition), *used):
        typed = word if spare[word] else f"{word}s"  # an 's may be dropped
        assert spare[typed], (clue, word, explanation)
        spare[typed] -= 1
