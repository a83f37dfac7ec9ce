#!/usr/bin/env python3
"""Rebuild the lists, familiarity and licenses in words/ from pinned packages and decisions/."""

import argparse
import gzip
import json
import sys
import tempfile
import textwrap
from collections.abc import Iterable
from pathlib import Path

import computed
import familiarity
from sources import (
    AMERICAN,
    LATIN,
    PACKAGES,
    SPANISH,
    SPANISH_FOLD,
    SPELLINGS,
    WORDS,
    Files,
    decisions,
    scowl_words,
    unpack,
)

Head = dict[str, str | bool | list[str] | dict[str, str]]

# Word length: (its name, the largest SCOWL size that answers come from).
ENGLISH = {4: ("Four", 40), 5: ("Five", 40), 6: ("Six", 35), 7: ("Seven", 35)}


def playable(words: Iterable[str], length: int, alphabet: str) -> set[str]:
    """Keep the words of one length that are spelt in the alphabet, so in lower case."""
    return {word for word in words if len(word) == length and set(word) <= set(alphabet)}


def inflected(word: str, stems: set[str]) -> bool:
    """Tell whether a word looks like a stem with a regular -s or -ed."""
    if word.endswith("ss") or not word.endswith(("s", "ed")):
        return False
    found = {word[:-1]}
    if word.endswith(("es", "ed")):
        found.add(word[:-2])
        if word[-3] == "i":
            found.add(word[:-3] + "y")
        if word[-3] == word[-4]:
            found.add(word[:-3])
    return not found.isdisjoint(stems)


def refuse(name: str, problem: str, words: set[str]) -> None:
    """Stop at decisions that cannot take effect, since they are probably misspelt."""
    if words:
        sys.exit(f"decisions/{name}.toml: {problem}: {' '.join(sorted(words))}")


def render(head: Head, answers: set[str], accepted: set[str]) -> str:
    """Write a list as TOML. Code point order is also the order of UTF-8 bytes."""
    lines = []
    for key, value in head.items():
        if isinstance(value, dict):
            text = "{ " + ", ".join(f'"{a}" = "{b}"' for a, b in value.items()) + " }"
        else:
            text = json.dumps(value, ensure_ascii=False)
        lines.append(f"{key} = {text}")
    for key, words in (("answers", answers), ("allowed", accepted - answers)):
        if words:
            lines += [f'{key} = """', *textwrap.wrap(" ".join(sorted(words)), 100), '"""']
    return "\n".join(lines) + "\n"


def english(length: int, scowl: Files, word_list: Files) -> str:
    """Build the English list of one length."""
    name = f"en{length}"
    title, size = ENGLISH[length]
    known = scowl_words(scowl, SPELLINGS, 80) | set(word_list["package/words.txt"].decode().split())
    extra = decisions(name, "accept")
    refuse(name, "not playable", extra - playable(extra, length, LATIN))
    accepted = playable(known, length, LATIN) | extra

    common = scowl_words(scowl, AMERICAN, size)
    candidates = {word for word in playable(common, length, LATIN) if not inflected(word, common)}
    removed, added = decisions(name, "remove"), decisions(name, "add")
    refuse(name, "removed, but no candidate", removed - candidates)
    refuse(name, "added, but a candidate already", added & candidates)
    refuse(name, "added, but not accepted", added - accepted)
    return render(
        {
            "name": name,
            "description": f"{title}-letter English",
            "credit": "SCOWL, Copyright 2000-2018 Kevin Atkinson (permissive licence), which "
            "includes ENABLE (public domain), WordNet 1.6 (Copyright 1997 Princeton University) "
            "and UKACD (Copyright (c) J Ross Beresford 1993-1999, All Rights Reserved); "
            "word-list by Sindre Sorhus (MIT). The full notices are in words/licenses.",
            "alphabet": LATIN,
            "keyboard": ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
        },
        candidates - removed | added,
        accepted,
    )


def spanish(known: list[str]) -> str:
    """Build es5. Words are written folded, so ARBOL stands for árbol."""
    fold = str.maketrans(SPANISH_FOLD)
    extra = decisions("es5", "accept")
    refuse("es5", "not playable", extra - playable(extra, 5, SPANISH))
    accepted = playable((word.translate(fold) for word in known), 5, SPANISH) | extra
    answers = decisions("es5", "add")
    refuse("es5", "added, but not accepted", answers - accepted)
    return render(
        {
            "name": "es5",
            "description": "Five-letter Spanish",
            "credit": "Debian's wspanish (public domain); an-array-of-spanish-words, Copyright (c) "
            "2016 Zeke Sikelianos (MIT). The full notices are in words/licenses.",
            "alphabet": SPANISH,
            "keyboard": ["qwertyuiop", "asdfghjklñ", "zxcvbnm"],
            "fold": SPANISH_FOLD,
        },
        answers,
        accepted,
    )


def by_rule() -> dict[str, str]:
    """Build the lists that a rule generates, by their names."""
    digits = "0123456789"
    equations = (
        "True equations like 12+35=47 or 20-3*4=8, where * and / come first and only a number "
        "follows ="
    )
    lists = {
        "primes5": ("Five-digit primes", digits, ["1234567890"], computed.primes(5)),
        "pegs4": (
            "Codes of four of the digits 1 to 6, which may repeat",
            "123456",
            ["123456"],
            computed.codes("123456", 4, repeats=True),
        ),
        "digits4": (
            "Codes of four different digits",
            digits,
            ["12345", "67890"],
            computed.codes(digits, 4, repeats=False),
        ),
        "equations8": (
            equations,
            digits + "+-*/=",
            ["123+-", "456*/", "7890="],
            computed.equations(8),
        ),
    }
    texts = {}
    for name, (description, alphabet, keyboard, words) in lists.items():
        head: Head = {
            "name": name,
            "description": description,
            "credit": "Computed; no outside source.",
        }
        head |= {"colored": True} if name == "pegs4" else {}
        texts[name] = render(head | {"alphabet": alphabet, "keyboard": keyboard}, words, words)
    return texts


def build(folder: Path) -> Files:
    """Return every generated file by its path under words/."""
    scowl, word_list, wspanish, array, wordfreq = (unpack(name, folder) for name in PACKAGES)
    spanish_words = wspanish["./usr/share/dict/spanish"].decode().split()
    spanish_words += json.loads(array["package/index.json"])
    lists = {f"en{length}": english(length, scowl, word_list) for length in ENGLISH}
    lists |= {"es5": spanish(spanish_words)} | by_rule()
    return {f"lists/{name}.toml": text.encode() for name, text in lists.items()} | {
        "../crates/solver/familiarity/en.txt": familiarity.english(wordfreq, scowl).encode(),
        "../crates/solver/familiarity/es.txt": familiarity.spanish(
            wordfreq, scowl, spanish_words
        ).encode(),
        "licenses/wordfreq.txt": familiarity.notice(wordfreq).encode(),
        "../crates/solver/familiarity/LICENSE": familiarity.notice(wordfreq).encode(),
        "licenses/scowl.txt": scowl["./usr/share/doc/scowl/copyright"],
        "licenses/scowl-readme.txt": gzip.decompress(scowl["./usr/share/doc/scowl/README.gz"]),
        "licenses/word-list.txt": word_list["package/license"],
        "licenses/wspanish.txt": wspanish["./usr/share/doc/wspanish/copyright"],
        "licenses/an-array-of-spanish-words.txt": array["package/license"],
    }


def main() -> int:
    """Write the generated files, or with --check say which of them differ."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument("--packages", type=Path, metavar="DIR", help="keep the downloads here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.packages or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        files = build(folder)
    differs = False
    for name, data in files.items():
        path = WORDS / name
        if path.exists() and path.read_bytes() == data:
            print(f"{name}: unchanged")
        elif args.check:
            print(f"{name}: differs")
            differs = True
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            print(f"{name}: written")
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
