"""Times the Python package in CPU time: `python3 benches/python.py`, with `polydle[gym]` installed.

If `textarena` is installed, its Wordle is timed beside the text environment, on the same words.
"""

import copy
import importlib.util
import random
import resource
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import mock

import gymnasium
import numpy as np

import polydle
import polydle.gym

GAMES = 1024
WORDS = polydle.gym.PolydleEnv()


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def vector() -> None:
    envs = gymnasium.make_vec("Polydle-v0", GAMES)
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(len(WORDS.words), size=(1000, GAMES))

    def run() -> None:
        for row in actions:
            envs.step(row)

    def megabytes() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10

    run()
    before, taken = megabytes(), sum(seconds(run) for _ in range(9))
    print(f"Vector of {GAMES}: {9 * actions.size / taken:,.0f} steps a second", end="; ")
    print(f"{before} MB after a tenth, and {megabytes()} MB at the end")
    assert megabytes() < 1.1 * before, "memory grows with the steps"


def rate(name: str, actions: list[Any]) -> float:
    env = gymnasium.make(name)
    env.reset(seed=0)

    def run() -> None:
        for action in actions:
            if "replay" in env.step(action)[4]:
                env.reset()

    return len(actions) / seconds(run)


def textarena_rate(actions: list[str]) -> float:
    """NLTK's word lists and tagger are replaced, so nothing is downloaded."""
    words = mock.Mock(words=lambda *_: WORDS.answers)
    with (
        mock.patch("nltk.corpus.words", words),
        mock.patch("nltk.pos_tag", lambda words: [(it, "NN") for it in words]),
        mock.patch("nltk.download"),
    ):
        env = importlib.import_module("textarena").make("Wordle-v0")
    inner = env
    while "env" in vars(inner):
        inner = inner.env
    inner._check_word = set(WORDS.words).__contains__
    env.reset(num_players=1)

    def run() -> None:
        for action in actions:
            env.get_observation()
            if env.step(action)[0]:
                env.close()
                env.reset(num_players=1)
                # Its wrapper would otherwise keep every earlier game in the observation.
                env.full_observations.clear()

    return len(actions) / seconds(run)


def single() -> None:
    indexes = random.Random(0).choices(range(len(WORDS.words)), k=50_000)
    texts = [f"My guess is [{WORDS.words[index]}]" for index in indexes]
    print(f"Polydle-v0: {rate('Polydle-v0', indexes):,.0f} steps a second")
    ours = rate("PolydleText-v0", texts)
    print(f"PolydleText-v0: {ours:,.0f} steps a second")
    if importlib.util.find_spec("textarena"):
        theirs = textarena_rate(texts)
        print(
            f"TextArena: {theirs:,.0f} steps a second; polydle makes {ours / theirs:.1f} times that"
        )
        assert ours > 3 * theirs


def copies() -> None:
    game = polydle.Game(seed=0)
    game.guess("slate")
    ways: dict[str, Callable[[polydle.Game], polydle.Game]]
    ways = {"copy()": polydle.Game.copy, "copy.copy": copy.copy, "copy.deepcopy": copy.deepcopy}
    for name, way in ways.items():
        started = time.process_time()
        for _ in range(100_000):
            way(game)
        print(f"{name}: {10 * (time.process_time() - started):.2f} µs")


def grading() -> None:
    chance = random.Random(0)

    def slate_then_any(game: polydle.Game) -> str:
        return chance.choice(WORDS.words) if game.history else "slate"

    def any_word(_: polydle.Game) -> str:
        return chance.choice(WORDS.words)

    bots: list[tuple[Any, int]] = [("entropy", 1000), (slate_then_any, 1000), (any_word, 100)]
    with TemporaryDirectory() as folder:
        for bot, games in bots:
            path = Path(folder, "games.replay")
            name = polydle.arena([bot], games=games, seed="bench", record=path)[0]["bot"]
            started = time.process_time()
            exact = [move["exact"] for game in polydle.review(path, jobs=1) for move in game]
            taken = time.process_time() - started
            print(f"Grading {games} games of {name}: {taken:.1f} s, {np.mean(exact):.0%} exact")


if __name__ == "__main__":
    for part in (vector, single, copies, grading):
        part()
