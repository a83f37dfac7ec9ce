"""How familiar each English and Spanish word is: its Zipf frequency, if it is no name."""

import gzip
import io
import textwrap
from collections.abc import Iterable

from sources import LATIN, SPANISH, SPANISH_FOLD, SPELLINGS, Files, decisions, scowl_words

# Frequencies are in hundredths on the Zipf scale, where 300 is once in a million words.
RAREST = 200
LENGTHS = range(3, 10)
# SCOWL's sizes: 35 is a small dictionary, and 50 a medium one.
SMALL, MEDIUM = 35, 50
UNWELCOME = ("names", "slurs_and_insults", "sexual", "distasteful", "profanity")

HEAD = """\
# How familiar {language} words are. A line has a Zipf frequency, then words of one length.
# Adapted from wordfreq 3.1.1 by Robyn Speer, under CC BY-SA 4.0, as is this file:
# https://creativecommons.org/licenses/by-sa/4.0/
# It draws on SUBTLEX by Marc Brysbaert et al., which is freely available data, OpenSubtitles,
# Google Books Ngrams, Wikipedia, ParaCrawl and the Leeds Internet Corpus.
# Changes: dictionary words only, without names and offensive words; folded, and rounded down.
# The full notice is words/licenses/wordfreq.txt.
"""


def frequencies(wordfreq: Files, language: str) -> dict[str, int]:
    """Read a MessagePack array of a header, then the words of each step down from Zipf 9."""
    packed = io.BytesIO(gzip.decompress(wordfreq[f"wordfreq/data/large_{language}.msgpack.gz"]))

    def size(short: range, long: dict[int, int]) -> int:
        mark = packed.read(1)[0]
        return mark - short.start if mark in short else int.from_bytes(packed.read(long[mark]))

    def items() -> int:
        return size(range(0x90, 0xA0), {0xDC: 2, 0xDD: 4})

    def text() -> str:
        return packed.read(size(range(0xA0, 0xC0), {0xD9: 1, 0xDA: 2})).decode()

    steps, header = items() - 1, b"\x82\xa6format\xa2cB\xa7version\x01"
    if packed.read(len(header)) != header:
        raise ValueError("wordfreq's format has changed")
    return {text(): 900 - step for step in range(steps) for _ in range(items())}


def names(scowl: Files) -> set[str]:
    """Return SCOWL's names in lower case. Their frequency says little of a word spelt alike."""
    kinds = ("english-upper.", "english-proper-names.")
    files = (path for path in scowl if any(kind in path for kind in kinds))
    common = (path for path in files if int(path.rpartition(".")[2]) <= MEDIUM)
    return {name for path in common for name in scowl[path].decode().lower().split()}


def render(language: str, alphabet: str, words: Iterable[tuple[str, int]]) -> str:
    """Write words by length, and then the commonest first. Of two spelt alike, the commoner."""
    letters, lines = set(alphabet), dict[tuple[int, int], list[str]]()
    for word, zipf in dict(sorted(words)).items():
        if zipf >= RAREST and len(word) in LENGTHS and set(word) <= letters:
            lines.setdefault((len(word), -(zipf // 10)), []).append(word)
    return HEAD.format(language=language) + "".join(
        f"{-tenths / 10} {line}\n"
        for (_, tenths), group in sorted(lines.items())
        for line in textwrap.wrap(" ".join(group), 96)
    )


def english(wordfreq: Files, scowl: Files) -> str:
    """Build en.txt."""
    known = scowl_words(scowl, SPELLINGS, MEDIUM) - names(scowl)
    known |= scowl_words(scowl, SPELLINGS, SMALL)
    unwelcome = decisions("familiarity", "en")
    for name in ("en4", "en5", "en6", "en7"):
        known |= decisions(name, "add") | decisions(name, "accept", ["modern"])
        unwelcome |= decisions(name, "remove", UNWELCOME) | decisions(name, "accept", UNWELCOME)
    known -= unwelcome | {word + "s" for word in unwelcome}
    counted = frequencies(wordfreq, "en").items()
    return render("English", LATIN, (entry for entry in counted if entry[0] in known))


def spanish(wordfreq: Files, scowl: Files, dictionary: list[str]) -> str:
    """Build es.txt, folded as es5 is."""
    fold, in_english = str.maketrans(SPANISH_FOLD), frequencies(wordfreq, "en")
    known = {word.translate(fold) for word in dictionary}
    answers, named = decisions("es5", "add"), names(scowl)
    unwelcome = decisions("familiarity", "es")

    def is_spanish(word: str, zipf: int) -> bool:
        # Names and English words are counted in Spanish text too, but are no commoner there.
        lead = zipf - in_english.get(word, 0)
        return word in known and lead > (120 if word in named else 30)

    counted = ((word.translate(fold), zipf) for word, zipf in frequencies(wordfreq, "es").items())
    kept = (it for it in counted if it[0] in answers or is_spanish(*it))
    return render("Spanish", SPANISH, (it for it in kept if it[0] not in unwelcome))


def notice(wordfreq: Files) -> str:
    """Return what wordfreq's README says of its licence and sources."""
    readme = wordfreq["wordfreq-3.1.1.dist-info/METADATA"].decode()
    return readme[readme.index("## License") :].rstrip() + "\n"
