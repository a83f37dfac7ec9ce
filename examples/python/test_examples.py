"""Runs the examples against the `polydle` on the PATH: `python3 -m unittest` in this folder."""

import io
import json
import subprocess
import sys
import unittest
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from shlex import join
from tempfile import TemporaryDirectory

import gymnasium
import llm_agent
import numpy as np
from gymnasium.utils.env_checker import check_env
from polydle_env import MAX_REFUSALS, PolydleEnv

GAMES = [
    ("wordle", []),
    ("wordle", ["--hard"]),
    ("octordle-sequence", []),
    ("octordle-rescue", []),
    ("absurdle", []),
    ("dordle", ["--words", "es5"]),
]


def polydle(*args: str) -> str:
    return subprocess.run(["polydle", *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def bot_at(path: Path) -> str:
    return "exec:" + join([sys.executable, str(path)])


class BotTest(unittest.TestCase):
    def test_it_plays_as_the_lua_bot_first_does(self) -> None:
        bot = bot_at(Path(__file__).with_name("bot.py"))
        lines = polydle("arena", bot, "first", "--rules", "wordle", "--games", "50", "--json")
        ours, first = map(json.loads, lines.splitlines())
        self.assertEqual(ours["wins_by_guesses"], first["wins_by_guesses"])

    def test_a_new_bot_plays_every_kind_of_game_and_is_proved(self) -> None:
        with TemporaryDirectory() as folder:
            polydle("new", "bot", "mine", "--python", "--dir", folder)
            bot, record = bot_at(Path(folder, "mine.py")), f"{folder}/games.replay"
            for rules, flags in [*GAMES, ("quordle", ["--hard"]), ("quordle", ["--ultra"])]:
                with self.subTest(rules=rules, flags=flags):
                    polydle("arena", bot, "--rules", rules, "--games=5", "--record", record, *flags)
                    self.assertIn("5 valid", polydle("verify", record, "--rerun", "--bot", bot))


class EnvironmentTest(unittest.TestCase):
    def make(self, rules: str, flags: list[str]) -> PolydleEnv:
        env = gymnasium.make("Polydle-v0", rules=rules, flags=flags).unwrapped
        self.addCleanup(env.close)
        assert isinstance(env, PolydleEnv)
        return env

    def test_gymnasium_finds_no_fault(self) -> None:
        for rules, flags in GAMES:
            with self.subTest(rules=rules, flags=flags), warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                check_env(self.make(rules, flags))

    def test_a_game_has_its_colours_and_rewards(self) -> None:
        env = self.make("wordle", [])
        env.reset(options={"answers": ["plant"]})
        slate, plant = (np.int64(env.words.index(word)) for word in ("slate", "plant"))
        seen, *rest = env.step(slate)
        self.assertEqual(seen["colors"][0, :2].tolist(), [[1, 3, 3, 2, 1], [0] * 5])
        self.assertEqual(seen["guesses"].tolist(), [slate, -1, -1, -1, -1, -1])
        self.assertEqual(rest[:3], [-1.0, False, False])
        self.assertEqual(env.step(plant)[1:4], (-1.0, True, False))
        env.reset(options={"answers": ["plant"]})
        self.assertEqual(sum(env.step(slate)[1] for _ in range(6)), -7.0)

    def test_endless_refusals_cut_a_game_short(self) -> None:
        env = self.make("wordle", ["--hard"])
        env.reset(options={"answers": ["plant"]})
        env.step(np.int64(env.words.index("slate")))
        cuts = [env.step(np.int64(env.words.index("fuzzy")))[3] for _ in range(MAX_REFUSALS)]
        self.assertEqual(cuts.index(True), MAX_REFUSALS - 1)


class AgentTest(unittest.TestCase):
    def test_a_refusal_goes_back_to_the_model(self) -> None:
        reply = json.loads(polydle("play", "wordle", "--json", "--no-save", "--bot", "first"))
        refusals = [None, {"reason": "not-a-word", "message": "Not a word"}]
        turns = [{"type": "turn", "id": 0, "game": reply["game"], "refused": it} for it in refusals]

        def model(prompt: str) -> str:
            return 'I say "crane".' if '"qqqqq" was refused: Not a word' in prompt else "qqqqq"

        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
            llm_agent.play(map(json.dumps, turns), model)
        self.assertEqual(out.getvalue(), '{"word": "qqqqq"}\n{"word": "crane"}\n')
