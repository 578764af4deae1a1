"""What each span of a clue may stand for, with a cost: a negative logarithm of likelihood."""

from collections.abc import Callable
from typing import NamedTuple

from service.clues.cryptic.associates import Associates
from service.clues.cryptic.conventions import Tables
from service.clues.cryptic.synonyms import Synonyms
from service.clues.cryptic.tokens import ClueTokens, Span

Costs = dict[str, float]

_LONGEST = 3
_STAND_IN, _PLURAL_STAND_IN = 1.2, 2.0


class Substitutes(NamedTuple):
    tables: Tables
    synonyms: Synonyms | None
    associates: Associates

    def of(self, clue: ClueTokens, late: Callable[[], bool]) -> dict[Span, Costs]:
        """Associates are slow to find, so they are left out once it is `late`."""
        found = {}
        for run in clue.spans(_LONGEST):
            forms, telling = clue.forms(run), run.bits & ~clue.links
            loose = [self.synonyms.of("".join(f)) for f in forms if self.synonyms and telling]
            if run.bits.bit_count() == 1 and telling and len(forms[-1][0]) > 2 and not late():
                loose.insert(0, self.associates.of(forms[-1][0]))
            own = "".join(forms[-1])
            costs: Costs = {}
            for word, cost in (pair for each in loose for pair in each.items()):
                # A setter does not clue a word by another form of it.
                if not (word.startswith(own[:5]) or (len(word) > 3 and own.startswith(word))):
                    costs[word] = min(cost, costs.get(word, cost))
            for form in forms:
                costs |= self._stand_ins(" ".join(form))
            found[run] = costs
        return found

    def _stand_ins(self, words: str) -> Costs:
        table = self.tables.stand_ins
        singular = table.get(words[:-1], ()) if words.endswith("s") else ()
        plurals = {f"{each}s": _PLURAL_STAND_IN for each in singular if len(each) > 1}
        return plurals | dict.fromkeys(table.get(words, ()), _STAND_IN)
