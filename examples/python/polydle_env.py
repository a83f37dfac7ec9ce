"""A Gymnasium environment for any of polydle's games, over `polydle play --json --no-save`.

    import gymnasium, polydle_env
    env = gymnasium.make("Polydle-v0", rules="quordle", flags=["--hard"])

Run as a program, this has Gymnasium check the environment, and then times it.
"""

import json
import shutil
import subprocess
import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env

Observation = dict[str, Any]
Info = dict[str, Any]

# The codes of the tiles in an observation. 0 is a tile not played, or one of a hidden board.
COLORS = bytes.maketrans(b".YG", bytes([1, 2, 3]))
MAX_REFUSALS = 100


class PolydleEnv(gymnasium.Env[Observation, np.int64]):
    """An action is an index into `words`. Each guess costs 1, and an unsolved board 1 more.

    `guesses` in an observation holds the actions so far, and -1 for the turns to come. `colors`
    has a code for each board, turn and tile. `info` has polydle's own `game` and `refused`.
    A word that hard mode refuses costs 1 and changes nothing; too many cut the game short.
    """

    def __init__(
        self, rules: str = "wordle", flags: Sequence[str] = (), program: str = "polydle"
    ) -> None:
        if shutil.which(program) is None:
            raise FileNotFoundError(f"{program} is not on the PATH; give its path as `program`")
        command = [program, "play", rules, "--json", "--hello", "--no-save", "--random", *flags]
        # In a session of its own, Ctrl-C in a notebook leaves it running.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        hello = self._read()
        self._read()
        self.words: list[str] = hello["accepted"]
        self.answers: list[str] = hello["answers"]
        self._actions = {word: action for action, word in enumerate(self.words)}
        self._is_dealt = not hello["rules"]["adversary"]
        self._refusals = 0
        self._shape = tuple(hello["rules"][key] for key in ("boards", "guesses", "length"))

        self.action_space = spaces.Discrete(len(self.words))
        parts: dict[str, spaces.Space[Any]] = {
            "guesses": spaces.Box(-1, len(self.words) - 1, self._shape[1:2], np.int32),
            "colors": spaces.Box(0, 3, self._shape, np.int32),
        }
        self.observation_space = spaces.Dict(parts)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options` may choose the puzzle, with `seed` and `deal` or with `answers`."""
        super().reset(seed=seed)
        dealt = {"seed": f"gym-{self.np_random.integers(2**63)}"} if self._is_dealt else {}
        reply = self._ask(json.dumps({**(options or dealt), "action": "new"}))
        if reply["refused"]:
            raise ValueError(reply["refused"]["message"])
        self._refusals = 0
        return self._observe(reply["game"]), reply

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        if not 0 <= int(action) < len(self.words):
            raise ValueError(f"an action is from 0 to {len(self.words) - 1}, not {action}")
        reply = self._ask(self.words[action])
        game = reply["game"]
        self._refusals += reply["refused"] is not None
        is_over = game["outcome"] is not None
        is_cut = not is_over and self._refusals >= MAX_REFUSALS
        unsolved = sum(not it["solved"] for it in game["boards"]) if is_over or is_cut else 0
        return self._observe(game), -1.0 - unsolved, is_over, is_cut, reply

    def close(self) -> None:
        # A forked worker may hold the pipe open, so the end of input is not enough.
        if self._process.returncode is None:
            self._process.terminate()
            self._process.communicate()

    def _observe(self, game: dict[str, Any]) -> Observation:
        _, turns, length = self._shape
        actions = [self._actions[word] for word in game["history"]]
        boards = ("".join(row["colors"] for row in board["rows"]) for board in game["boards"])
        tiles = b"".join(it.encode().ljust(turns * length, b"\0") for it in boards)
        colors = np.frombuffer(tiles.translate(COLORS), np.uint8).reshape(self._shape)
        guesses = np.array(actions + [-1] * (turns - len(actions)), np.int32)
        return {"guesses": guesses, "colors": colors.astype(np.int32)}

    def _ask(self, line: str) -> Info:
        assert self._process.stdin
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()
        return self._read()

    def _read(self) -> Info:
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line:
            raise RuntimeError(f"polydle ended with exit status {self._process.wait()}")
        reply: Info = json.loads(line.decode())
        return reply


gymnasium.register("Polydle-v0", entry_point=f"{__name__}:PolydleEnv")


def steps_a_second(env: PolydleEnv, steps: int) -> float:
    """The rate of random guesses, with the resets between games."""
    actions = np.random.default_rng(0).integers(len(env.words), size=steps)
    env.reset(seed=0)
    started = time.perf_counter()
    for action in actions:
        _, _, is_over, is_cut, _ = env.step(action)
        if is_over or is_cut:
            env.reset()
    return steps / (time.perf_counter() - started)


if __name__ == "__main__":
    with PolydleEnv() as wordle:
        check_env(wordle, skip_render_check=True)
        assert isinstance(wordle, PolydleEnv)
        print(f"{steps_a_second(wordle, 20_000):,.0f} steps a second")
