"""The commands as functions, and the `polydle` command of the wheel."""

import json
import shlex
import signal
import subprocess
import sys
import threading
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

import polydle

ROOT = Path(__file__).parents[3]
BOT = "exec:" + shlex.join([sys.executable, str(ROOT / "examples/python/bot.py")])


def setUpModule():
    # A shell's background job ignores Ctrl-C, and so would the processes that these tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def command(line, stdin=""):
    run = ["polydle", *shlex.split(line), "--json"]
    output = subprocess.run(run, input=stdin, capture_output=True, text=True, check=False).stdout
    return [json.loads(it) for it in output.splitlines()]


def untimed(results):
    return [{key: it[key] for key in it if not key.startswith("seconds")} for it in results]


def first(game):
    return game.candidates()[0]


class CommandTest(unittest.TestCase):
    def test_replays_are_verified_and_reviewed_as_by_the_command(self):
        path = ROOT / "replays/wordle.replay"
        text = path.read_text() + "\n" + (ROOT / "replays/dordle-minimax.replay").read_text()
        self.assertEqual(polydle.verify(text), command("verify -", text))
        self.assertEqual(polydle.verify(path)[0]["file"], str(path))
        one, two = polydle.review(text)
        self.assertEqual(one + two, command("review -", text))
        unbegun = polydle.Game().replay
        self.assertEqual([len(it) for it in polydle.review(unbegun + text + unbegun)][::3], [0, 0])
        false = text.replace("result won", "result lost")
        self.assertEqual(polydle.verify(false)[0]["verdict"], "invalid")
        self.assertRaisesRegex(ValueError, "lost", polydle.review, false)

    def test_solve_takes_the_commands_flags(self):
        found = polydle.solve("mastermind", opener="1122", difficulty="hard", after=["3344:...."])
        flags = "--rules mastermind --opener 1122 --hard --after 3344:...."
        self.assertEqual(untimed([found]), untimed(command(f"solve {flags}")))
        self.assertEqual(len(polydle.solve("mastermind", top=2)), 2)
        for _ in range(2):
            self.assertTrue(polydle.solve(time=0)["interrupted"])
        self.assertEqual(polydle.solve("mastermind")["total"], 5625)
        self.assertRaisesRegex(ValueError, "cannot be the opener", polydle.solve, opener="qqqqq")
        self.assertRaisesRegex(ValueError, "--opener", polydle.solve, openr="slate")

    def test_a_function_a_program_and_a_script_play_alike(self):
        results = polydle.arena([first, BOT, "first"], games=20, seed="a", baseline=first)
        (alone,) = command("arena first --rules wordle --games 20 --seed a")
        self.assertEqual([it["wins_by_guesses"] for it in results], [alone["wins_by_guesses"]] * 3)
        self.assertEqual((results[0]["bot"], results[0].keys()), ("first", alone.keys()))

    def test_a_function_runs_on_this_thread_and_sees_no_answer(self):
        def bot(game):
            self.assertIs(threading.current_thread(), threading.main_thread())
            self.assertIsNone(game.observation["answers"])
            self.assertRaises(polydle.Refused, getattr, game, "replay")
            self.assertRaises(polydle.Refused, game.guess, "slate")
            return game.best()

        ours, best = polydle.arena([bot, "best"], games=3, seed="a", jobs=2)
        self.assertEqual(ours["total_guesses"], best["total_guesses"])

    def test_a_refused_word_forfeits_and_an_exception_is_passed_on(self):
        with TemporaryDirectory() as folder, self.assertWarnsRegex(UserWarning, "qqqqq"):
            record = Path(folder, "games.replay")
            results = polydle.arena(
                [lambda _: "qqqqq", lambda it: first(it)], games=2, record=record
            )
            self.assertEqual([it["verdict"] for it in polydle.verify(record)], ["valid"] * 4)
        self.assertEqual([it["forfeits"] for it in results], [2, 0])
        self.assertRaises(ZeroDivisionError, polydle.arena, [lambda _: 1 / 0])
        self.assertRaisesRegex(TypeError, "not NoneType", polydle.arena, [lambda _: None])
        self.assertRaisesRegex(ValueError, "no bot named", polydle.arena, ["entrpy"])

    def test_ctrl_c_stops_a_long_call_which_lets_other_threads_run(self):
        # The thread that sends the signal can run only if the call has released the lock.
        script = """if True:
            import _thread, threading, polydle
            game = polydle.Game()
            replays = "".join(f"polydle 1\\nrules wordle\\nseed a\\n1 {it}\\n" for it in game.legal())
            for call in [
                lambda: polydle.solve(all=True),
                lambda: polydle.arena(["best"], "octordle", games=10**9),
                lambda: polydle.review(replays),
                lambda: game.evaluate(game.legal()),
            ]:
                threading.Timer(0.3, _thread.interrupt_main).start()
                try:
                    call()
                except KeyboardInterrupt:
                    print("stopped")
        """
        output = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
        self.assertEqual(output.split(), ["stopped"] * 4)

    def test_the_command_has_its_statuses_and_ends_at_ctrl_c(self):
        failed = subprocess.run(["polydle", "show", "lost"], capture_output=True, check=False)
        self.assertEqual(failed.returncode, 2)
        pipe = [sys.executable, "-m", "polydle", "play", "--json", "--no-save", "--random"]
        with subprocess.Popen(pipe, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), -signal.SIGINT)

    def test_the_manuals_examples_run(self):
        blocks = (ROOT / "docs/python.md").read_text().split("```python\n")[1:]
        code = "".join(block.split("```")[0] for block in blocks)
        self.assertIn("'win'", subprocess.check_output([sys.executable, "-c", code], text=True))
