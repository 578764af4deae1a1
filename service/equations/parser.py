"""Reads a query into an equation, in the letters of a dictionary's language."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from lark import Token

from service.equations import terms
from service.equations.grammar import mistake, parse_tree
from service.errors import BadInput
from service.words.letters import Alphabet, describe
from service.words.limits import MAX_EQUATION_PATTERNS, MAX_LETTERS
from service.words.patterns import Run, parse_pattern

_OPERATORS = {"either": "|", "both": "&", "negated": "!"}
_LONGEST_TOTAL = 256 * MAX_LETTERS
_CELL = re.compile(r"\[.*?\]|.", re.DOTALL)


def parse_equation(typed: str, alphabet: Alphabet) -> terms.Equation:
    return _Reader(unicodedata.normalize("NFKC", typed), alphabet).equation()


class _Reader:
    """Its methods take the nodes and tokens of the parse tree."""

    def __init__(self, query: str, alphabet: Alphabet) -> None:
        self._query, self._alphabet = query, alphabet

    def equation(self) -> terms.Equation:
        clauses: list[Any] = parse_tree(self._query).children
        patterns = [self._pattern(each) for each in clauses if each.data == "pattern"]
        if not patterns:
            raise BadInput(
                "The equation has no pattern. Write one or more, as in AkB;AlB.", "query", "empty"
            )
        if len(patterns) > MAX_EQUATION_PATTERNS:
            raise BadInput(
                f"The equation has {len(patterns)} patterns; the limit is {MAX_EQUATION_PATTERNS}.",
                "query",
                "too_long",
            )
        rules = terms.plain_rules(sorted({name for each in patterns for name in each.form.names}))
        for clause in clauses:
            if clause.data != "pattern":
                self._constrain(clause, rules)
        return terms.Equation(patterns, rules)

    def _pattern(self, clause: Any) -> terms.Pattern:
        *size, body = clause.children
        lengths = (
            terms.overlap(self._range(size[0]), terms.ANY_LENGTH) if size else terms.ANY_LENGTH
        )
        if body.data == "form":
            return terms.Pattern(self._form(body), lengths)
        test = self._test(body, "& | and ! join only patterns that have none")
        assert isinstance(test, terms.Logic)
        return terms.Pattern(terms.Form((terms.Star(),)), lengths, test)

    def _constrain(self, clause: Any, rules: terms.Rules) -> None:
        tokens = [each for each in clause.children if isinstance(each, Token)]
        named = [each for each in tokens if each.type in ("VARIABLE", "SHAPED")]
        for token in named:
            if token[0] not in rules.lengths:
                raise self._mistake(token, f"no pattern has {token[0]}. Use it, or take this out.")
        names = tuple(token[0] for token in named)
        if clause.data == "different":
            if len(set(names)) < max(len(names), 2):
                why = "list two or more variables, each once, as in !=ABC."
                raise self._mistake(named[-1], why)
            rules.different.extend(combinations(names, 2))
        elif clause.data == "total":
            _limit(rules, terms.Total(names, self._compared(*tokens[-2:])))
        else:
            for part in clause.children[1:]:
                if isinstance(part, Token):
                    _limit(rules, terms.Total(names, self._range(part)))
                else:
                    why = "a variable's own pattern can have none"
                    rules.shapes.append((names[0], self._test(part, why)))

    def _compared(self, comparison: Token, number: Token) -> range:
        if comparison == "=":
            return self._range(number)
        if not number.isdigit():
            raise self._mistake(number, "a range goes with =, as in |A|=3-5.")
        if comparison[0] == "<":
            return range(1, min(int(number) + len(comparison) - 1, _LONGEST_TOTAL))
        return range(min(int(number) + 2 - len(comparison), _LONGEST_TOTAL), _LONGEST_TOTAL)

    def _range(self, token: Token) -> range:
        first, dash, last = token.replace(" ", "").rstrip(":").partition("-")
        low, high = int(first or 1), int((last or _LONGEST_TOTAL) if dash else first)
        if not 1 <= low <= high <= _LONGEST_TOTAL:
            why = f"a length is from 1 to {MAX_LETTERS}, and a range runs upwards, as in 3-5."
            raise self._mistake(token, why)
        return range(low, high + 1)

    def _test(self, node: Any, no_variables: str) -> terms.Form | terms.Logic:
        if node.data != "form":
            operands = tuple(self._test(each, no_variables) for each in node.children)
            return terms.Logic(_OPERATORS[node.data], operands)
        for token in node.children:
            if token.type in ("VARIABLE", "BACKWARDS"):
                why = f"{token[-1]} is a variable, and {no_variables}. Letters are in lower case."
                raise self._mistake(token, why)
        return self._form(node)

    def _form(self, node: Any) -> terms.Form:
        parts: list[terms.Part] = []
        for part in map(self._part, node.children):
            last = parts[-1] if parts else None
            plain = [e for e in (last, part) if isinstance(e, terms.Cells) and not e.misprinted]
            if len(plain) == 2:
                parts[-1] = terms.Cells(plain[0].cells + plain[1].cells)
            elif not (part == last == terms.Star()):
                parts.append(part)
        return terms.Form(tuple(parts))

    def _part(self, token: Token) -> terms.Part:
        if token.type in ("VARIABLE", "DIGIT", "BACKWARDS"):
            return terms.Variable(token[-1], token.type == "BACKWARDS")
        if token.type == "STAR":
            return terms.Star()
        cells: Run = tuple(cell for run in self._runs(token) for cell in run)
        if token.type == "ANAGRAM":
            return terms.Anagram("".join(cell.letters for cell in cells))
        return terms.Cells(cells, token.type == "MISPRINT")

    def _runs(self, token: Token) -> Iterator[Run]:
        for found in _CELL.finditer(token, token.type != "CELL"):
            if capital := next((c for c in found[0] if c != c.lower()), None):
                why = f"write {describe(capital)} in lower case. Only A to Z are variables."
                raise self._mistake(token, why, found.start() + found[0].index(capital))
            if not (found[0].isascii() or self._alphabet.fold(found[0])):
                raise self._mistake(token, f"{describe(found[0][0])} is no letter.", found.start())
            try:
                yield parse_pattern(found[0], self._alphabet).runs[0]
            except BadInput as error:
                why = str(error)
                raise self._mistake(token, why[0].lower() + why[1:], found.start()) from None

    def _mistake(self, token: Token, why: str, offset: int = 0) -> BadInput:
        return mistake(self._query, (token.start_pos or 0) + offset, why)


def _limit(rules: terms.Rules, total: terms.Total) -> None:
    """A total also bounds each of its variables, which stops them growing for nothing."""
    if len(total.names) > 1:
        rules.totals.append(total)
    least = total.lengths.start if len(total.names) == 1 else 1
    for name in total.names:
        own = range(least, total.lengths.stop - len(total.names) + 1)
        rules.lengths[name] = terms.overlap(rules.lengths[name], own)
