"""Which English words are offensive in every reading.

WordNet's usage domains and Hunspell's no-suggest flag mark the dictionary words. The lists here are
model-labelled: they correct those marks, and cover the slang that only wordfreq knows.
"""

import re
from collections.abc import Iterable

_STEMS = """
    arsehole arsewipe assclown assface asshat asswipe ballsack beaner bitchass
    bitchy blowjob bollock boong buttplug chinaman chinamen chinkie clit cockblock cocksuck
    cumshot darkey darkie darky dickface dickhead dickless dickwad dickweed douchebag dumbass
    faggy fatass gangbang golliwog gollywog gook handjob honkey honkie hymie injun jackoff jerkoff
    jewboy jigaboo jism jizz kike lesbo libtard mongoloid muzzie negress niglet nignog paki
    pickaninny piccaninny piss poofta poontang raghead redskin rimjob sambo schlong
    shemale skank slut smartass spaz spazz spic squaw tard titty towelhead trannie
    twat wetback whitey wigger wog yid zipperhead stfu gtfo milf fck fcking fuk fukin fuq biatch
"""
# These have an innocent reading, though a source marks them or they look like a marked word's form.
_INNOCENT = """
    abo beanery bugger coon coons cushite cushites cushitic gooky greaser greasers honky
    jerry jerries kinoshita kraut krauts kushitic matsushita mick mickey mickeys micky mishit
    mishits mishitting nance nances nigra peeing peshito peshitos peshitta peshittas pissaba pissaro
    pissis scunthorpe screwing screwings shitake shitakes shittah shittahs shittim shittims
    shittimwood shittimwoods spiker spikers spikier spikiest spiking spiky spiked spikes tarded
    tardy tardier tardies tardiest wankel wankle washita whitier whities whitiest yamashita spiced
    spicer spicers spices spicing spicy spicier spiciest faggoted faggoting
"""
_ANYWHERE = re.compile(
    "fuck|shit|cunt|whore|cocksuck|asshole|arsehole|blowjob|faggot|dickhead"
    "|(?<!s)nigg(?:er|a(?!rd)|uh|let|r)|^wank|^slut|^twat(?!tl)|^jizz|^piss(?!oir|arro|al|as)"
)
_ENDINGS = ("", "s", "es", "ed", "er", "ers", "ing", "in", "y", "ier", "iest", "ish", "z")


class Offensive:
    def __init__(self, marked: Iterable[str]) -> None:
        stems = {*marked, *_STEMS.split()}
        self._innocent = frozenset(_INNOCENT.split())
        self._forms = {form for stem in stems - self._innocent for form in _forms(stem)}

    def marks(self, letters: str) -> bool:
        """Whether these very letters are marked. A phrase's letters can hold a stem by accident."""
        return letters in self._forms and letters not in self._innocent

    def __contains__(self, word: str) -> bool:
        """Takes one word's letters."""
        return word not in self._innocent and (word in self._forms or bool(_ANYWHERE.search(word)))


def _forms(stem: str) -> list[str]:
    if stem.endswith("y"):
        return [stem, stem + "s", *(stem[:-1] + ending for ending in ("ies", "ier", "iest"))]
    if len(stem) < 4 or stem[-1] in "aeiou":
        return [stem, stem + "s"]
    return [stem + ending for ending in _ENDINGS]
