"""Runs the examples against the installed package: `python3 -m unittest` in this folder."""

import io
import json
import re
import subprocess
import sys
import unittest
from contextlib import redirect_stderr
from pathlib import Path
from shlex import join
from tempfile import TemporaryDirectory

import llm_agent

import polydle

GAMES = [
    ("wordle", []),
    ("wordle", ["--hard"]),
    ("octordle-sequence", []),
    ("octordle-rescue", []),
    ("absurdle", []),
    ("dordle", ["--words", "es5"]),
]


def command(*args: str) -> str:
    return subprocess.run(["polydle", *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def bot_at(path: Path) -> str:
    return "exec:" + join([sys.executable, str(path)])


class BotTest(unittest.TestCase):
    def test_it_plays_as_the_lua_bot_first_does(self) -> None:
        bot = bot_at(Path(__file__).with_name("bot.py"))
        lines = command("arena", bot, "first", "--rules", "wordle", "--games", "50", "--json")
        ours, first = map(json.loads, lines.splitlines())
        self.assertEqual(ours["wins_by_guesses"], first["wins_by_guesses"])

    def test_a_new_bot_plays_every_kind_of_game_and_is_proved(self) -> None:
        with TemporaryDirectory() as folder:
            command("new", "bot", "mine", "--python", "--dir", folder)
            bot, record = bot_at(Path(folder, "mine.py")), f"{folder}/games.replay"
            for rules, flags in [*GAMES, ("quordle", ["--hard"]), ("quordle", ["--ultra"])]:
                with self.subTest(rules=rules, flags=flags):
                    command("arena", bot, "--rules", rules, "--games=5", "--record", record, *flags)
                    self.assertIn("5 valid", command("verify", record, "--rerun", "--bot", bot))


class AgentTest(unittest.TestCase):
    def test_a_refusal_goes_back_to_the_model(self) -> None:
        def model(prompt: str) -> str:
            return 'I say "crane".' if '"qqqqq" was refused' in prompt else "qqqqq"

        with redirect_stderr(io.StringIO()):
            replay = llm_agent.play(model, "wordle", 0, 0)
        self.assertEqual(polydle.verify(replay)[0]["verdict"], "valid")
        self.assertEqual(replay.count(" crane "), 6)

    def test_training_lowers_the_regret(self) -> None:
        train = [sys.executable, str(Path(__file__).with_name("train.py"))]
        report = subprocess.check_output([*train, "--train=1000", "--test=100"], text=True)
        untrained, trained = map(float, re.findall(r"regret (\S+),", report))
        self.assertLess(trained, untrained)
