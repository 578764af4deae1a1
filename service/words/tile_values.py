"""What each tile is worth, in the standard Scrabble set of each language."""

from collections.abc import Mapping

TileValues = Mapping[str, int]

_NORWEGIAN = {1: "adeilnrst", 2: "fgkmo", 3: "h", 4: "bjpuvå", 5: "ø", 6: "yæ", 8: "w", 10: "c"}
_SETS = {
    "da": {1: "aenr", 2: "dlost", 3: "bfgikmuv", 4: "hjpyæøå", 8: "cxz"},
    "de": {1: "adeinrstu", 2: "ghlo", 3: "bmwz", 4: "cfkp", 6: "jväü", 8: "xö", 10: "qy"},
    "en": {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"},
    "es": {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvy", 5: "q", 8: "jxñ", 10: "z"},
    "fi": {1: "aeinst", 2: "kloä", 3: "mu", 4: "hjprvy", 7: "dö", 8: "bfgw", 10: "c"},
    "fr": {1: "aeilnorstu", 2: "dgm", 3: "bcp", 4: "fhv", 8: "jq", 10: "kwxyz"},
    "it": {1: "aeio", 2: "crst", 3: "lmnu", 5: "bdfpv", 8: "ghz", 10: "q"},
    "nb": _NORWEGIAN,
    "nl": {1: "aeino", 2: "drst", 3: "bgklmp", 4: "fhjuvz", 5: "cw", 8: "xy", 10: "q"},
    "nn": _NORWEGIAN,
    "no": _NORWEGIAN,
    "pl": {1: "aeinorswz", 2: "cdklmpty", 3: "bghjuł", 5: "fąęóśż", 6: "ć", 7: "ń", 9: "ź"},
    "pt": {1: "aeimorstu", 2: "cdlp", 3: "bnç", 4: "fghv", 5: "j", 6: "q", 8: "xz"},
    "ru": {1: "авеинорст", 2: "дклмпу", 3: "бгёья", 4: "йы", 5: "жзхцч", 8: "шэю", 10: "фщъ"},
    "sv": {1: "adeilnrst", 2: "ghkmo", 3: "fvä", 4: "bpuåö", 7: "jy", 8: "cx", 10: "z"},
    "tr": {1: "aeiklnrt", 2: "mosuı", 3: "bdyü", 4: "czçş", 5: "ghp", 7: "fvö", 8: "ğ", 10: "j"},
}
TILE_VALUES: Mapping[str, TileValues] = {
    language: {letter: points for points, letters in tiles.items() for letter in letters}
    for language, tiles in _SETS.items()
}
"""A letter that has no tile is left out."""
