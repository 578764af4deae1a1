"""A caption as it is typed, turned into ordinary prose that stops where the answer begins."""

import re
import unicodedata

_MARKS = str.maketrans(dict.fromkeys("‘’‚‛`´", "'") | dict.fromkeys("“”„‟«»", '"'))
# The last word and the marks that close it. Dashes, dots and blanks after it stand for the answer.
_UP_TO_THE_ANSWER = re.compile(r""".*[^\W_]["')%]*(?:[,;:?!]|\.(?!\.))?["')]*""")
_SENTENCE_START = re.compile(r"""(?:^|(?<!\.[a-z])[.?!]"? )"?[a-z]|\bi\b(?!\.)|\b(?:[a-z]\.){2,}""")


def as_prose(typed: str) -> str:
    """The caption in sentence case, since a language model reads capitals badly."""
    text = " ".join(unicodedata.normalize("NFKC", typed.translate(_MARKS)).split())
    text = found[0] if (found := _UP_TO_THE_ANSWER.match(text)) else ""
    if sum(map(str.isupper, text)) > sum(map(str.islower, text)):
        text = text.lower()
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text)
