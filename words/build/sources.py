"""The pinned packages and the decision files that the word data is built from."""

import hashlib
import io
import subprocess
import sys
import tarfile
import tomllib
import unicodedata
import zipfile
from collections.abc import Iterable
from pathlib import Path

WORDS = Path(__file__).resolve().parent.parent

# File name: (the command that downloads it, its SHA-256).
PACKAGES = {
    "scowl_2020.12.07-2_all.deb": (
        "apt-get download scowl=2020.12.07-2",
        "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
    ),
    "word-list-4.1.0.tgz": (
        "npm pack --silent word-list@4.1.0",
        "c0cd6e2a112392204960e9998d79347a8ae1571dab5e3fdbfa685ef5977faedb",
    ),
    "wspanish_1.0.30_all.deb": (
        "apt-get download wspanish=1.0.30",
        "a2b7504fb8c12deaf6c4e868f749a3d05a42caee348f0f5bb006238e925cde18",
    ),
    "an-array-of-spanish-words-2.0.0.tgz": (
        "npm pack --silent an-array-of-spanish-words@2.0.0",
        "a852c0c011f8aaac89bd526f498eed22886e2e936f7b5c6c06cd33ad54b44978",
    ),
    "wordfreq-3.1.1-py3-none-any.whl": (
        "pip download --quiet --no-deps wordfreq==3.1.1",
        "4b1c6ecffc6198be3396d5cf871c4423ca71c907c231348d352dd54d62b97473",
    ),
}

LATIN = "abcdefghijklmnopqrstuvwxyz"
SPANISH = "abcdefghijklmnñopqrstuvwxyz"
SPANISH_FOLD = dict(zip("áéíóúü", "aeiouu", strict=True))
# SCOWL's categories: answers take American spellings, guesses British and variant ones too.
AMERICAN = ("english", "american")
SPELLINGS = (*AMERICAN, "british", "british_z", "variant_1", "variant_2", "british_variant_1")

Files = dict[str, bytes]


def unpack(name: str, folder: Path) -> Files:
    """Return a package's files by path, downloading it unless `folder` holds it."""
    command, digest = PACKAGES[name]
    path = folder / name
    if not path.exists():
        try:
            subprocess.run(command.split(), cwd=folder, check=True, stdout=subprocess.DEVNULL)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"`{command}` failed ({error}); put {name} in a folder and pass --packages")
    data = path.read_bytes()
    if hashlib.sha256(data).hexdigest() != digest:
        sys.exit(f"{path} is not the pinned package: its SHA-256 should be {digest}")
    if path.suffix == ".whl":
        with zipfile.ZipFile(io.BytesIO(data)) as wheel:
            return {member: wheel.read(member) for member in wheel.namelist()}
    if path.suffix == ".deb":
        # An ar archive, whose last member follows a 60-byte header that starts with its name.
        data = data[data.index(b"data.tar.xz") + 60 :]
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        return {m.name: f.read() for m in tar if m.isfile() and (f := tar.extractfile(m))}


def scowl_words(scowl: Files, spellings: Iterable[str], size: int) -> set[str]:
    """Return SCOWL's words up to a size, without accents. Its names are in other files."""
    text = "\n".join(
        scowl.get(f"./usr/share/dict/scowl/{spelling}-words.{level}", b"").decode()
        for spelling in spellings
        for level in range(size + 1)
    )
    return set(unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().split())


def decisions(name: str, table: str, reasons: Iterable[str] | None = None) -> set[str]:
    """Return the words of one table of a decision file, for some reasons or for any."""
    text = (WORDS / "build" / "decisions" / f"{name}.toml").read_text(encoding="utf-8")
    groups = tomllib.loads(text).get(table, {})
    return {word for reason in reasons or groups for word in groups.get(reason, "").split()}
