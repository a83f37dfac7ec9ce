"""`polydle.Game`."""

import copy
import json
import multiprocessing
import os
import pickle
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import polydle
from polydle import Game


def played(words, *args, **options):
    game = Game(*args, **options)
    for word in words.split():
        game.guess(word)
    return game


def finished(game):
    while not game.outcome:
        game.guess(game.best())
    return game


class GameTest(unittest.TestCase):
    def test_it_is_the_game_of_the_pipe(self):
        for rules in ["dordle", "octordle-sequence", "octordle-rescue", "jotto"]:
            pipe = ["polydle", "play", rules, "--json", "--no-save", "--seed=7", "--deal=3"]
            replies = subprocess.check_output(pipe, input="slate\n", text=True).splitlines()
            game = played("slate", rules, seed=7, deal=3)
            self.assertEqual(game.observation, json.loads(replies[-1])["game"])

    def test_a_guess_gives_the_colours_that_can_be_seen(self):
        game = Game("dordle", answers=["plant", "slate"])
        self.assertEqual(game.guess("SLATE"), [".GGY.", "GGGGG"])
        self.assertIn("plant", game.candidates(0))
        self.assertEqual(game.candidates(1), ["slate"])
        self.assertEqual(game.guess("plant"), ["GGGGG", None])
        self.assertEqual(repr(game), "<polydle.Game dordle [slate plant] won>")
        self.assertEqual(polydle.verify(game.replay)[0]["verdict"], "valid")
        self.assertEqual(Game("octordle-sequence", seed=1).guess("fuzzy")[1:], [None] * 7)

    def test_a_refusal_has_its_reason_and_costs_nothing(self):
        game = played("slate", answers=["plant"], difficulty="hard")
        for word, reason in [("qqqqq", "not-a-word"), ("cat", "too-short"), ("fuzzy", "illegal")]:
            for attempt, argument in [(game.guess, word), (game.evaluate, [word])]:
                with self.assertRaises(polydle.Refused) as caught:
                    attempt(argument)
                self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).reason, reason)
        self.assertEqual(game.history, ["slate"])
        self.assertLess(set(game.candidates()), set(game.legal()) - {"fuzzy"})
        game.give_up()
        self.assertRaisesRegex(polydle.Refused, "over", game.best)

    def test_bad_arguments_get_the_commands_messages(self):
        for options, message in [
            ({"rules": "wordel"}, "no ruleset named `wordel`.*wordle"),
            ({"words": "lost.toml"}, "cannot read lost.toml"),
            ({"difficulty": "hrad"}, 'did you mean "hard"'),
            ({"seed": "a b"}, "seed"),
            ({"deal": 1}, "needs a `seed`"),
            ({"seed": 1, "deal": 2**60}, "deal"),
            ({"seed": 1, "answers": ["plant"]}, "not both"),
            ({"answers": []}, "needs an answer"),
            ({"answers": ["plant", "slate"]}, "answer"),
            ({"boards": 0}, "1 to 256 boards"),
        ]:
            with self.subTest(options):
                self.assertRaisesRegex(ValueError, message, Game, **options)
        self.assertRaises(TypeError, Game, answers="plant")
        self.assertRaises(IndexError, Game().candidates, 1)

    def test_the_engine_wins_every_kind_of_game(self):
        games = [Game(it, seed=1) for it in ["wordle", "quordle", "mastermind", "peaks"]]
        for game in [*games, Game("absurdle")]:
            game.guess(game.best())
            (value,) = game.evaluate([game.best()])
            self.assertGreater(value["win"], 0.9)
            self.assertTrue(1 <= value["expected"] <= game.observation["guesses_left"])
            self.assertEqual(finished(game).outcome, "won")

    def test_a_guess_has_its_value_where_a_win_is_not_sure(self):
        game = played("fuzzy puppy eight might", answers=["night"])
        words = len(game.candidates())
        value = {"word": "light", "expected": (2 * words - 1) / words, "win": 2 / words}
        self.assertEqual(game.evaluate(["LIGHT"]), [value | {"exact": True}])
        game.guess("light")
        last = polydle.review(game.replay)[0][-1]
        self.assertEqual({key: last[key] for key in value}, value)

    def test_it_shows_as_its_boards(self):
        game = played("slate", "dordle", answers=["plant", "crony"])
        self.assertEqual(game._repr_html_().count('title="green"'), 2)
        self.assertNotIn("\x1b", str(game))
        self.assertIn("\x1b[", game.render(color=True))

    def test_a_list_that_changes_is_read_again_and_nothing_is_written(self):
        with TemporaryDirectory() as home, mock.patch.dict(os.environ, POLYDLE_HOME=home):
            path = Path(home, "words", "lists", "pets.toml")
            path.parent.mkdir(parents=True)
            for words in ["cat cow", "cat cow dog"]:
                path.write_text(f"name = 'pets'\nanswers = '{words}'")
                self.assertEqual(Game(words="pets").candidates(), words.split())
            polydle.review(finished(Game(words="pets")).replay)
            self.assertLessEqual(set(os.listdir(home)), {"words", "cache"})


class CopyTest(unittest.TestCase):
    def test_a_copy_goes_on_by_itself(self):
        games = [Game("octordle-rescue"), played("slate", "absurdle"), Game(answers=["zorro"])]
        for game in [*games, Game("peaks"), Game(answers=["strawberry"])]:
            before = game.replay
            for other in [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
                self.assertEqual(other.replay, before)
                other.guess("strawberry" if "strawberry" in before else "crony")
                self.assertEqual(pickle.loads(pickle.dumps(other)).observation, other.observation)
            self.assertEqual(game.replay, before)

    def test_worker_processes_play_on_a_list_given_by_path(self):
        with TemporaryDirectory() as folder:
            path = Path(folder, "pets.toml")
            path.write_text("name = 'pets'\nanswers = 'cat cow dog'")
            games = [Game(words=path, seed=1, deal=deal) for deal in range(3)]
            expected = [finished(game.copy()).replay for game in games]
            for method in multiprocessing.get_all_start_methods():
                with multiprocessing.get_context(method).Pool(1) as pool:
                    self.assertEqual([it.replay for it in pool.map(finished, games)], expected)

    def test_a_damaged_pickle_is_refused(self):
        whole = pickle.dumps(played("slate", seed="abc"))
        for part, other in [(b"abc", b"abd"), (b"slate", b"crane"), (b"wordle", b"dordle")]:
            self.assertRaisesRegex(ValueError, "damaged", pickle.loads, whole.replace(part, other))
