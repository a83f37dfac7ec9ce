"""Trains a small Wordle agent, and reports its regret beside `best`. It needs `polydle[gym]`.

The agent guesses a word that could be the answer, and learns which: a softmax over three features
of each word, trained by REINFORCE.
"""

import argparse
from collections import Counter
from functools import lru_cache

import gymnasium
import numpy as np
from numpy.typing import NDArray

import polydle

Vector = NDArray[np.float64]


@lru_cache(maxsize=1024)
def features(words: tuple[str, ...]) -> Vector:
    """How evenly each word's letters split the others, anywhere and in place, and its repeats."""
    anywhere = Counter(letter for word in words for letter in set(word))
    in_place = Counter(place for word in words for place in enumerate(word))

    def evenness(count: int) -> float:
        return 4 * count * (len(words) - count) / len(words) ** 2

    def of(word: str) -> tuple[float, float, float]:
        letters = sum(evenness(anywhere[letter]) for letter in set(word))
        return letters, sum(evenness(in_place[it]) for it in enumerate(word)), 5 - len(set(word))

    return np.array([of(word) for word in words])


def train(games: int) -> Vector:
    env = gymnasium.make("polydle.gym:Polydle-v0")
    actions = {word: action for action, word in enumerate(env.get_wrapper_attr("words"))}
    weights, usual, random = np.zeros(3), -4.0, np.random.default_rng(0)
    for seed in range(games):
        _, info = env.reset(seed=seed)
        gradient, total = np.zeros(3), 0.0
        while "replay" not in info:
            words = tuple(env.get_wrapper_attr("game").candidates())
            odds = np.exp(features(words) @ weights)
            chances = odds / odds.sum()
            choice = random.choice(len(words), p=chances)
            gradient += features(words)[choice] - chances @ features(words)
            _, reward, _, _, info = env.step(actions[words[choice]])
            total += float(reward)
        weights += 0.02 * (total - usual) * gradient
        usual += 0.02 * (total - usual)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=int, default=5000, metavar="GAMES")
    parser.add_argument("--test", type=int, default=500, metavar="GAMES")
    args = parser.parse_args()
    weights = train(args.train)

    def trained(game: polydle.Game) -> str:
        words = tuple(game.candidates())
        return words[np.argmax(features(words) @ weights)]

    def untrained(game: polydle.Game) -> str:
        return game.candidates()[0]

    *agents, best = polydle.arena([untrained, trained, "best"], games=args.test, seed="test")
    print(f"best: {best['mean_guesses']:.3f} guesses a game")
    for agent in agents:
        regret = next(it["guesses"] for it in agent["versus"] if it["bot"] == "best")
        low, high = regret["interval"]
        print(f"{agent['bot']}: regret {regret['difference']:.3f}, from {low:.3f} to {high:.3f}")


if __name__ == "__main__":
    main()
