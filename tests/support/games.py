"""Slow, obvious players of a board and of Wordle, and self-played games."""

from collections import Counter

VALUES = {
    letter: points
    for points, letters in {
        1: "aeilnorstu",
        2: "dg",
        3: "bcmp",
        4: "fhvwy",
        5: "k",
        8: "jx",
        10: "qz",
    }.items()
    for letter in letters
}
BAG = "??" + "".join(
    letter * count
    for count, letters in {
        12: "e",
        9: "ai",
        8: "o",
        6: "nrt",
        4: "dlsu",
        3: "g",
        2: "bcfhmpvwy",
        1: "jkqxz",
    }.items()
    for letter in letters
)
PREMIUMS = """
    T..d...T...d..T .D...t...t...D. ..D...d.d...D.. d..D...d...D..d ....D.....D.... .t...t...t...t.
    ..d...d.d...d.. T..d...D...d..T ..d...d.d...d.. .t...t...t...t. ....D.....D.... d..D...d...D..d
    ..D...d.d...D.. .D...t...t...D. T..d...T...d..T
""".split()


def every_play(rows, rack, words, premiums=PREMIUMS, values=VALUES, bonus=50, bonus_tiles=7):
    """The most points for each set of new letters, by trying each tile in each square in turn."""
    board = {(r, c): e for r, row in enumerate(rows) for c, e in enumerate(row) if e != "."}
    squares = {(r, c) for r, row in enumerate(rows) for c in range(len(row))}
    starts, letters, found = (
        {word[:n] for word in words for n in range(len(word) + 1)},
        set("".join(words)),
        {},
    )

    def run_through(tiles, square, step):
        (r, c), run = square, []
        while (r - step[0], c - step[1]) in tiles:
            r, c = r - step[0], c - step[1]
        while (r, c) in tiles:
            run.append((r, c))
            r, c = r + step[0], c + step[1]
        return tuple(run)

    def points_of(run, tiles):
        total, times = 0, 1
        for r, c in run:
            premium = "." if (r, c) in board else premiums[r][c]
            total += values.get(tiles[r, c], 0) * {"d": 2, "t": 3, "q": 4}.get(premium, 1)
            times *= {"D": 2, "T": 3, "Q": 4}.get(premium, 1)
        return total * times

    def judge(new):
        tiles = board | new
        runs = {
            run
            for s in new
            for step in ((0, 1), (1, 0))
            if len(run := run_through(tiles, s, step)) > 1
        }
        needed = board or {(len(rows) // 2, len(rows[0]) // 2)}
        if any(s in needed for run in runs for s in run) and all(
            "".join(map(tiles.get, run)).lower() in words for run in runs
        ):
            key = frozenset((*square, letter.lower()) for square, letter in new.items())
            points = sum(points_of(run, tiles) for run in runs) + bonus * (len(new) >= bonus_tiles)
            found[key] = max(points, found.get(key, 0))

    def extend(square, step, word, new, left):
        following = square[0] + step[0], square[1] + step[1]
        if word not in starts:
            return
        if square in board:
            extend(following, step, word + board[square].lower(), new, left)
            return
        if new and word in words:
            judge(new)
        for tile in set(left) if square in squares else ():
            for letter in map(str.upper, letters) if tile == "?" else tile:
                extend(
                    following,
                    step,
                    word + letter.lower(),
                    new | {square: letter},
                    left.replace(tile, "", 1),
                )

    for r, c in squares:
        for step in ((0, 1), (1, 0)):
            if (r - step[0], c - step[1]) not in board:
                extend((r, c), step, "", {}, rack)
    return found


def by_tiles(plays):
    found = {
        frozenset((e["row"], e["column"], e["letter"]) for e in p["tiles"]): p["points"]
        for p in plays
    }
    assert len(found) == len(plays)
    return found


def self_played(best_play, random, bag=BAG, size=(15, 15)):
    """Yields the board and the rack at each turn. `best_play` takes those, and may give None."""
    bag, rack, passes = random.sample(bag, len(bag)), "", 0
    rows = [["."] * size[1] for _ in range(size[0])]
    while bag and passes < 3:
        rack += "".join(bag.pop() for _ in range(min(7 - len(rack), len(bag))))
        yield (board := list(map("".join, rows))), rack
        play = best_play(board, rack)
        rack, passes = (play["leaves"], 0) if play else ("", passes + 1)
        for tile in play["tiles"] if play else ():
            rows[tile["row"]][tile["column"]] = (
                tile["letter"].upper() if tile["blank"] else tile["letter"]
            )


def marks_for(guess, answer):
    spare, marks = Counter(a for g, a in zip(guess, answer, strict=True) if g != a), ""
    for own, right in zip(guess, answer, strict=True):
        marks += "g" if own == right else "y" if spare[own] > 0 else "."
        spare[own] -= own != right
    return marks


def turns_taken(best_guess, answers, guesses=()):
    """For each answer. `best_guess` takes the guesses so far, and the answers that are left."""
    word, parts = best_guess(list(guesses), answers), {}
    for answer in answers:
        parts.setdefault(marks_for(word, answer), []).append(answer)
    turns = [len(guesses) + 1] * len(parts.pop("g" * len(word), []))
    for marks, part in parts.items():
        turns += turns_taken(best_guess, part, [*guesses, {"word": word, "marks": marks}])
    return turns
