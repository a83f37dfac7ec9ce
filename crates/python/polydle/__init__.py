"""An engine for Wordle, Octordle and their family. `polydle.gym` has its environments.

`verify`, `review`, `solve` and `arena` run the commands of those names, and give what `--json`
prints. Their keywords are the command's flags: `move_time=5` is `--move-time 5`, `all=True` is
`--all`, a list repeats its flag, and `difficulty="hard"` is `--hard`.
"""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from polydle import _native
from polydle._native import Game, Refused

__all__ = ["Game", "Refused", "arena", "review", "solve", "verify"]
__version__ = _native.VERSION

_Path = str | os.PathLike[str]
_Function = Callable[[Game], str]
_Object = dict[str, Any]

# The watcher of an `exec:` bot is this package again, whatever the current folder holds.
_START = "import sys; sys.path.append(sys.argv.pop(1)); from polydle.__main__ import main; main()"
_native.set_own_command([sys.executable, "-I", "-S", "-c", _START, os.path.dirname(__path__[0])])


def verify(replays: _Path | bytes, **flags: object) -> list[_Object]:
    """The verdict on each replay in a text, or in the file or folder of a `Path`."""
    return _on_replays("verify", replays, flags)


def review(replays: _Path | bytes, **flags: object) -> list[list[_Object]]:
    """For each replay, an object for each move. It uses all cores.

    It raises ValueError if a replay is invalid or cannot be checked.
    """
    # A game with no move has no object, but keeps its place.
    games: list[list[_Object]] = [[] for _ in verify(replays)]
    for move in _on_replays("review", replays, flags):
        games[move["index"]].append(move)
    return games


def solve(rules: _Path = "wordle", **flags: object) -> Any:
    """The best strategy for one board, with proof; with `top` or `all`, a list of them."""
    results = _call("solve", [], {"rules": rules, **flags})
    return results if flags.get("top") or flags.get("all") else results[0]


def arena(
    bots: Iterable[_Path | _Function], rules: _Path | None = "wordle", **flags: object
) -> list[_Object]:
    """Plays bots on the same deals, and gives an object for each.

    A function is given a `Game` without its answers, and returns a word. It is called on this
    thread, for one game after another. A refused word forfeits the game; an exception is passed on.
    """
    if isinstance(bots, str):
        raise TypeError(f"give the bots as a list, such as [{bots!r}]")
    names, functions = list[str](), dict[str, _Function]()
    for bot in bots:
        if not callable(bot):
            names.append(os.fspath(bot))
            continue
        name = "function:" + getattr(bot, "__name__", type(bot).__name__).strip("<>")
        names.append(f"{name}-{len(names) + 1}" if name in functions else name)
        functions[names[-1]] = bot
        if flags.get("baseline") is bot:
            flags["baseline"] = names[-1]
    jobs = 1 if functions else None
    return _call("arena", names, {"rules": rules, "jobs": jobs, **flags}, functions=functions)


def _on_replays(command: str, replays: _Path | bytes, flags: _Object) -> list[_Object]:
    if isinstance(replays, str | bytes):
        text = replays.encode(errors="replace") if isinstance(replays, str) else replays
        return _call(command, ["-"], flags, text, depth=4)
    return _call(command, [os.fspath(replays)], flags, depth=4)


def _call(
    command: str,
    operands: list[str],
    flags: _Object,
    stdin: bytes = b"",
    functions: Mapping[str, _Function] = {},
    depth: int = 3,
) -> list[_Object]:
    args = ["polydle", command, "--json"]
    for name, value in flags.items():
        if name == "difficulty" and value is not None:
            if value not in ("normal", "hard", "ultra"):
                raise ValueError(f"{value!r} is unknown; use normal, hard or ultra")
            name, value = value, value != "normal"
        flag = "--" + name.replace("_", "-")
        for item in value if isinstance(value, list | tuple) else [value]:
            if item is not None and item is not False:
                args.append(flag if item is True else f"{flag}={item}")
    output, reports = _native.call([*args, "--", *operands], stdin, list(functions.items()))
    for label, text in reports:
        if label == "error":
            raise ValueError(text)
        if label == "warning":
            warnings.warn(text, stacklevel=depth)
    return [json.loads(line) for line in output.splitlines()]
