"""Gymnasium environments. Importing this registers `Polydle-v0` and `PolydleText-v0`.

Each takes the `rules`, `words`, `feedback`, `difficulty`, `boards` and `guesses` of a `Game`. A
guess costs 1, and a board that is unsolved at the end 1 more. After `max_refusals` refused words,
the next cuts the game short, which also costs the guesses that were left. The `options` of `reset`
may choose the puzzle, with `seed` and `deal` or with `answers`.
"""

from typing import Any, SupportsIndex

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("polydle.gym needs the extra `polydle[gym]`") from error
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from polydle._native import Episodes, Game
from polydle._text_space import AnyText

Arrays = dict[str, NDArray[np.int32]]
Info = dict[str, Any]


class _Games:
    """What the environments share."""

    words: list[str]
    """The accepted words. An action is an index among them."""
    answers: list[str]
    """The words that can be dealt."""
    alphabet: list[str]
    """The tiles. In an observation the first is 1."""
    render_mode: str | None

    def __init__(
        self, count: int, render_mode: str | None, refusals: tuple[int, float], rules: Info
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode is "ansi" or None, not {render_mode!r}')
        if puzzle := sorted(rules.keys() & {"seed", "deal", "answers"}):
            raise TypeError(f"give {puzzle[0]} to reset(), among its options")
        self.render_mode = render_mode
        game = Game(**rules)
        self._episodes = Episodes([(game, 0)] * count, *refusals, "gym", 0)
        self.words, self.answers, self.alphabet = self._episodes.lists()
        self._shape = [game.observation["rules"][it] for it in ("boards", "guesses", "length")]
        _, turns, length = self._shape
        self._boxes = {
            "guesses": (-1, len(self.words) - 1, (turns,)),
            "tiles": (0, len(self.alphabet), (turns, length)),
            "colors": (0, 3, tuple(self._shape)),
        }

    def _deal(self, random: np.random.Generator, options: Info | None) -> None:
        drawn: Info = {"seed": f"gym-{random.integers(2**63)}"}
        self._episodes.reset(**drawn | (options or {}))

    def _array_space(self) -> spaces.Space[Any]:
        return spaces.Dict({key: spaces.Box(*box, np.int32) for key, box in self._boxes.items()})

    def _arrays(self, *batch: int) -> Arrays:
        parts = zip(self._boxes.items(), self._episodes.arrays())
        return {key: np.ndarray(batch + box[2], np.int32, data) for (key, box), data in parts}


class _OneGame(_Games, gymnasium.Env[Any, Any]):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    @property
    def game(self) -> Game:
        """A copy of the game, to ask the engine about."""
        return self._episodes.games()[0]

    def render(self) -> Any:
        return self.game.render(color=True) if self.render_mode else None

    def _info(self, has_ended: bool, refused: str | None) -> Info:
        info = {"replay": self.game.replay} if has_ended else {}
        return info | {"refused": refused} if refused else info


class PolydleEnv(_OneGame):
    """An action is an index into `words`. A refused one costs 1, and changes nothing.

    An observation has the `guesses` so far, then -1; their `tiles`, then 0; and for each board,
    turn and tile, `colors`: 1 gray, 2 yellow, 3 green, or 0 where there is none to see.
    """

    def __init__(
        self, render_mode: str | None = None, max_refusals: int = 100, **rules: Any
    ) -> None:
        super().__init__(1, render_mode, (max_refusals, 1), rules)
        self.action_space = spaces.Discrete(len(self.words))
        self.observation_space = self._array_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        super().reset(seed=seed)
        self._deal(self.np_random, options)
        return self._arrays(), {}

    def step(self, action: SupportsIndex) -> tuple[Arrays, float, bool, bool, Info]:
        reward, is_over, is_cut, refused = self._episodes.step_index(action)
        return self._arrays(), reward, is_over, is_cut, self._info(is_over or is_cut, refused)

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        return np.frombuffer(self._episodes.masks(), np.bool_)


class PolydleTextEnv(_OneGame):
    """An observation is the rules and the rows, in sentences. An action is any text.

    The guess is its last `[word]`, or else its last word. A refusal costs nothing, and the next
    observation explains it.
    """

    def __init__(self, render_mode: str | None = None, max_refusals: int = 5, **rules: Any) -> None:
        super().__init__(1, render_mode, (max_refusals, 0), rules)
        self._rules = (
            f"{self._episodes.rules_text()}\nEnd your reply with one guess, in square brackets. "
            f"A guess that is refused costs nothing, up to {max_refusals} times in a game; "
            "one more ends the game.\n\n"
        )
        boards, turns, length = self._shape
        self.action_space = AnyText(80)
        self.observation_space = AnyText(len(self._rules) + 1000 + 80 * boards * turns * length)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        super().reset(seed=seed)
        self._deal(self.np_random, options)
        return self._rules + self._episodes.position_text(), {}

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        reward, is_over, is_cut, refused = self._episodes.step_text(action)
        text = self._rules + self._episodes.position_text()
        if refused:
            text += f"\n{refused}{' That ends the game.' if is_cut else ''}"
        return text, reward, is_over, is_cut, self._info(is_over or is_cut, refused)


class PolydleVectorEnv(_Games, VectorEnv[Any, Any, Any]):
    """`num_envs` of `PolydleEnv`, stepped in one native call.

    A game that has ended starts again at its next step, whose action is ignored. Successive games
    are successive deals of one seed.
    """

    metadata = _OneGame.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int, render_mode: str | None = None, max_refusals: int = 100, **rules: Any
    ) -> None:
        super().__init__(num_envs, render_mode, (max_refusals, 1), rules)
        self.num_envs = num_envs
        self.single_action_space = spaces.Discrete(len(self.words))
        self.single_observation_space = self._array_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    @property
    def games(self) -> list[Game]:
        """A copy of each game, to ask the engine about."""
        return self._episodes.games()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        super().reset(seed=seed)
        self._deal(self.np_random, options)
        return self._arrays(self.num_envs), {}

    def step(self, actions: ArrayLike) -> tuple[Arrays, Any, Any, Any, Info]:
        indexes = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        rewards, over, cut, replays = self._episodes.step_all(indexes.tobytes())
        is_over, is_cut = np.frombuffer(over, np.bool_), np.frombuffer(cut, np.bool_)
        info: Info = {}
        if replays:
            info = {"replay": np.empty(self.num_envs, object), "_replay": is_over | is_cut}
            info["replay"][info["_replay"]] = np.array(replays, object)
        return self._arrays(self.num_envs), np.frombuffer(rewards), is_over, is_cut, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game, whether each action is legal now."""
        return np.frombuffer(self._episodes.masks(), np.bool_).reshape(self.num_envs, -1)

    def render(self) -> Any:
        return tuple(game.render(color=True) for game in self.games) if self.render_mode else None


gymnasium.register(
    "Polydle-v0", f"{__name__}:PolydleEnv", vector_entry_point=f"{__name__}:PolydleVectorEnv"
)
gymnasium.register("PolydleText-v0", f"{__name__}:PolydleTextEnv")
