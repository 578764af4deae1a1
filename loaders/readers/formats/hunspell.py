"""Hunspell dictionaries. spylls reads the .aff file's rules and the .dic file's flags."""

import codecs
import re
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from loaders.job import LoadError
from loaders.readers.formats.rows import Document, ParsedList, Row, Skip
from service.text import decode

_STEM = re.compile(r"(?:\\/|[^/\t])+?(?=/|\t| \w\w:|$)")
_CHARSET = re.compile(rb"^SET[ \t]+(\S+)", re.MULTILINE)


def declared_encoding(affixes: bytes | None) -> str | None:
    if affixes and affixes.startswith(codecs.BOM_UTF8):
        return "utf-8"
    declared = _CHARSET.search(affixes or b"")
    return declared[1].decode("latin-1").lower().removeprefix("microsoft-") if declared else None


def hunspell(document: Document, affixes: bytes | None, encoding: str) -> ParsedList:
    expander = _Expander(document, affixes, encoding) if affixes is not None else None

    def rows() -> Iterator[Row | Skip]:
        for number, line in document.raw_lines():
            is_count = number == 1 and line.split("#")[0].strip().isdecimal()
            if not (is_count or line.startswith(("#", "/", "\t", " "))) and (
                stem := _STEM.match(line)
            ):
                word = stem[0].strip().replace("\\/", "/")
                yield from (
                    Row(number, form) for form in (expander.forms(word) if expander else [word])
                )

    parsed = ParsedList("hunspell", rows)
    if not expander:
        parsed.notes.append("Warning: stems only. Put its .aff file beside it to get every form.")
    return parsed


class _Expander:
    def __init__(self, document: Document, affixes: bytes, encoding: str) -> None:
        from spylls.hunspell import Dictionary  # noqa: PLC0415 - only this format needs it

        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # spylls leaves its files for the collector to close
            base = Path(folder, "words")
            # Comments are often in another encoding than the rules.
            uncommented = re.sub(rb"(?m)^#.*", b"", affixes)
            text = decode(f"The .aff file beside {document.name}", uncommented, encoding).text
            rules = re.sub(r"(?m)^SET[ \t].*$", "", text)
            base.with_suffix(".aff").write_text(f"SET UTF-8\n{rules}", encoding="utf-8")
            base.with_suffix(".dic").write_text(document.whole().text, encoding="utf-8")
            try:
                dictionary = Dictionary.from_files(str(base))
            except (ValueError, LookupError, TypeError, StopIteration, re.error) as error:
                raise LoadError(
                    f"Cannot read the .aff file beside {document.name} ({error!r}). "
                    "Move it away to load the stems only."
                ) from None
        self._rules, self._stems = dictionary.aff, dictionary.dic
        self._not_words = {self._rules.FORBIDDENWORD, self._rules.ONLYINCOMPOUND}
        self._prefixes, self._suffixes = (
            self._usable(self._rules.PFX),
            self._usable(self._rules.SFX),
        )

    def forms(self, stem: str) -> list[str]:
        entries = self._stems.homonyms(stem)
        forms = [form for entry in entries for form in self._forms(stem, set(entry.flags))]
        allowed = (form for form in dict.fromkeys(forms) if not self._forbidden(form))
        return list(map(self._converted, allowed if entries else [stem]))

    def _converted(self, form: str) -> str:
        """OCONV turns the dictionary's inner spelling into the written one, as ĳ into ij."""
        table = self._rules.OCONV
        if table and any(inner in form for inner, _, _ in table.table):
            return str(table(form))
        return form

    def _forms(self, stem: str, flags: set[str]) -> Iterator[str]:
        if flags & self._not_words:
            return
        bases = [(stem, flags, self._rules.NEEDAFFIX not in flags)]
        for once, first in self._affixed(stem, flags, self._suffixes):
            inherited = flags if first.crossproduct else set()
            bases.append((once, inherited | first.flags, self._stands(first)))
            for twice, second in self._affixed(once, first.flags, self._suffixes):
                bases.append((twice, inherited | second.flags, self._stands(second)))
        for base, base_flags, stands in bases:
            if stands:
                yield base
            for form, prefix in self._affixed(base, base_flags, self._prefixes):
                if prefix.crossproduct or base == stem:
                    yield form

    def _usable(self, rules: Any) -> dict[str, list[Any]]:
        """Possessives and elisions (dog's, l'arbre) are left out: no puzzle takes them as words."""
        return {
            flag: [
                affix
                for affix in affixes
                if not re.search("['\u2019]", affix.add) and not affix.flags & self._not_words
            ]
            for flag, affixes in rules.items()
        }

    def _affixed(self, word: str, flags: set[str], rules: Any) -> Iterator[tuple[str, Any]]:
        is_suffix = rules is self._suffixes
        strips = word.endswith if is_suffix else word.startswith
        for affix in (affix for flag in sorted(flags) for affix in rules.get(flag, ())):
            if strips(affix.strip) and affix.cond_regexp.search(word):
                if is_suffix:
                    yield word.removesuffix(affix.strip) + affix.add, affix
                else:
                    yield affix.add + word.removeprefix(affix.strip), affix

    def _stands(self, suffix: Any) -> bool:
        return not suffix.flags & {self._rules.NEEDAFFIX, self._rules.CIRCUMFIX}

    def _forbidden(self, form: str) -> bool:
        flag = self._rules.FORBIDDENWORD
        return bool(flag) and any(flag in entry.flags for entry in self._stems.homonyms(form))
