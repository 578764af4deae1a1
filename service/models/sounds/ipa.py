"""CMUdict's phones in the International Phonetic Alphabet."""

_SYMBOLS = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AH0": "ə", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ",
    "ER": "ɝ", "ER0": "ɚ", "EY": "eɪ", "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ",
    "UW": "u", "CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ", "NG": "ŋ", "R": "ɹ",
    "SH": "ʃ", "TH": "θ", "Y": "j", "ZH": "ʒ",
}  # fmt: skip
_STRESSES = {"1": "ˈ", "2": "ˌ"}


def in_ipa(phones: str) -> str:
    """A stress mark stands just before its vowel, since CMUdict does not mark syllables."""
    return "".join(
        _STRESSES.get(phone[-1], "") + (_SYMBOLS.get(phone) or _SYMBOLS.get(bare, bare.lower()))
        for phone in phones.split()
        for bare in [phone.rstrip("012")]
    )
