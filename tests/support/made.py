"""Checkers for made puzzles. They share no code with the makers."""

import re
from collections import Counter

COMPASS = {
    "e": (0, 1), "w": (0, -1), "s": (1, 0), "n": (-1, 0),
    "se": (1, 1), "nw": (-1, -1), "ne": (-1, 1), "sw": (1, -1),
}  # fmt: skip


def answers_of(rows):
    """By their keys, such as 1a."""
    padded, found, number = (
        [f"#{row}#" for row in ["#" * len(rows[0]), *rows, "#" * len(rows[0])]],
        {},
        0,
    )
    for r, row in enumerate(padded):
        for c in (c for c, cell in enumerate(row) if cell != "#"):
            column = "".join(each[c] for each in padded)
            lines = {"a": row[c - 1 :], "d": column[r - 1 :]}
            runs = {
                way: m[1] for way, line in lines.items() if (m := re.match("#([^#]{2,})", line))
            }
            number += bool(runs)
            found |= {f"{number}{way}": run for way, run in runs.items()}
    return found


def runs_of(rows):
    return list(answers_of(rows).values())


def is_connected(rows):
    cells = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    edge = [cells.pop()]
    for r, c in edge:
        near = cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        cells -= near
        edge += near
    return not cells


def check_pattern(rows):
    """Symmetric and connected, with every cell in two slots of three or more cells."""
    blocks = [[cell == "#" for cell in row] for row in rows]
    assert blocks == [row[::-1] for row in blocks[::-1]]
    assert is_connected(rows)
    for line in [*rows, *map("".join, zip(*rows, strict=True))]:
        assert all(len(run) >= 3 for run in line.split("#") if run)


def check_crossword(reply):
    """Returns its answers."""
    answers = answers_of(reply["solution"])
    assert reply["rows"] == [re.sub("[^#]", "?", row) for row in reply["solution"]]
    assert reply["clues"].keys() == answers.keys()
    assert all(reply["clues"].values())
    assert len(set(answers.values())) == len(answers)
    assert is_connected(reply["solution"])
    return list(answers.values())


def give_aways(reply):
    answers = set(runs_of(reply["solution"]))
    found = []
    for clue in reply["clues"].values():
        words = re.findall(r"[^\W_]+", clue.lower().replace("'", ""))
        runs = {"".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, a + 4)}
        plurals = {word + "s" for word in words if len(word) > 3 and word[-1] not in "su"}
        found += [(answer, clue) for answer in answers & (runs | plurals)]
    return found


def places_in(grid, word):
    """The cells of each place where a word search has it, with the directions that it reads in."""
    size, found = len(grid), {}
    for name, (down, right) in COMPASS.items():
        for r, c in ((r, c) for r in range(size) for c in range(size) if grid[r][c] == word[0]):
            cells = [(r + n * down, c + n * right) for n in range(len(word))]
            if all(
                0 <= y < size and 0 <= x < size and grid[y][x] == e
                for (y, x), e in zip(cells, word, strict=True)
            ):
                found.setdefault(frozenset(cells), []).append((r, c, name))
    return found


def check_word_search(reply, directions, banned=()):
    """Only a word that another spells backwards may be there twice, in an unused direction."""
    rows = reply["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    own = {}
    for each in reply["placements"]:
        start = each["row"], each["column"], each["direction"]
        [own[each["letters"]]] = [
            c for c, s in places_in(rows, each["letters"]).items() if start in s
        ]
        assert each["direction"] in directions
    for word in [*own, *banned]:
        for cells, starts in places_in(rows, word).items():
            if cells != own.get(word):
                assert any(cells <= other for other in own.values()), word
                assert word not in own or not any(way in directions for *_, way in starts), word
    return own


def check_jumble(reply):
    circled = ""
    for each in reply["scrambles"]:
        letters, answer = each["letters"], each["answer"]
        assert sorted(letters) == sorted(answer)
        assert letters != answer
        assert len(set(each["circles"])) == len(each["circles"])
        assert all(1 <= circle <= len(answer) for circle in each["circles"])
        circled += "".join(answer[circle - 1] for circle in each["circles"])
    final = (reply["answer"] or "").split()
    assert Counter(circled) == Counter("".join(final))
    assert (reply["layout"] or []) == list(map(len, final))
