"""The environments."""

import copy
import pickle
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence

import polydle.gym

IDS = ["Polydle-v0", "PolydleText-v0"]
GAMES = [
    {},
    {"difficulty": "hard"},
    {"rules": "octordle-sequence"},
    {"rules": "octordle-rescue"},
    {"rules": "absurdle", "guesses": 8},
    {"rules": "mastermind"},
    {"rules": "dordle", "words": "es5"},
]


def started(name, answers, **options):
    env = gymnasium.make(name, **options).unwrapped
    env.reset(options={"answers": answers.split()})
    return env


class BothTest(unittest.TestCase):
    def test_gymnasium_finds_no_fault(self):
        for name in IDS:
            for options in GAMES:
                with self.subTest(name, **options), warnings.catch_warnings():
                    warnings.simplefilter("error", UserWarning)
                    check_env(gymnasium.make(name, render_mode="ansi", **options).unwrapped)

    def test_the_vector_wrappers_show_what_one_game_does(self):
        for name, action in zip(IDS, [7, "niño [árbol]"]):
            one = gymnasium.make(name, words="es5")
            one.reset(seed=6)
            expected = one.step(action)[0]
            for mode in ["sync", "async"]:
                envs = gymnasium.make_vec(name, 2, mode, words="es5")
                self.addCleanup(envs.close)
                envs.reset(seed=5)
                seen = envs.step([action] * 2)[0]
                _, second = gymnasium.vector.utils.iterate(envs.observation_space, seen)
                self.assertTrue(
                    data_equivalence(dict(second) if name == IDS[0] else second, expected)
                )
                infos = [envs.step([action] * 2)[4] for _ in range(5)]
                self.assertTrue(any("replay" in info for info in infos))

    def test_a_copy_goes_on_alike_and_by_itself(self):
        for name, action in zip(IDS, [7, "crony"]):
            env = gymnasium.make(name)
            env.reset(seed=1)
            env.step(action)
            copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
            expected = env.step(action), env.reset()
            for other in copies:
                self.assertTrue(data_equivalence((other.step(action), other.reset()), expected))


class ArrayTest(unittest.TestCase):
    def test_a_game_has_its_arrays_and_rewards(self):
        env = started("Polydle-v0", "plant")
        slate, plant = (np.int64(env.words.index(word)) for word in ("slate", "plant"))
        seen, *rest = env.step(slate)
        self.assertEqual(seen["colors"][0, :2].tolist(), [[1, 3, 3, 2, 1], [0] * 5])
        self.assertEqual([env.alphabet[tile - 1] for tile in seen["tiles"][0]], list("slate"))
        self.assertEqual(seen["guesses"].tolist(), [slate, -1, -1, -1, -1, -1])
        self.assertEqual(rest, [-1.0, False, False, {}])
        *rest, info = env.step(plant)[1:]
        self.assertEqual(rest, [-1.0, True, False])
        self.assertEqual(polydle.verify(info["replay"])[0]["verdict"], "valid")
        self.assertRaises(polydle.Refused, env.step, plant)
        env.reset(options={"answers": ["plant"]})
        self.assertEqual(sum(env.step(slate)[1] for _ in range(6)), -7.0)
        self.assertRaisesRegex(ValueError, "an action is from 0", env.step, -1)
        self.assertRaisesRegex(ValueError, "word of en5", env.reset, options={"answers": ["qqqqq"]})

    def test_hidden_boards_have_no_colours(self):
        env = gymnasium.make("Polydle-v0", rules="octordle-sequence")
        env.reset(seed=0)
        self.assertEqual(env.step(0)[0]["colors"].any(axis=(1, 2)).tolist(), [True] + [False] * 7)

    def test_the_mask_has_the_legal_words_and_others_cut_the_game_short(self):
        env = started("Polydle-v0", "plant", difficulty="hard", max_refusals=2)
        env.step(env.words.index("slate"))
        self.assertEqual(np.array(env.words)[env.action_masks()].tolist(), env.game.legal())
        steps = [env.step(env.words.index("fuzzy"))[1:4] for _ in range(3)]
        self.assertEqual(steps, [(-1, False, False), (-1, False, False), (-7, False, True)])

    def test_the_native_vector_plays_each_game_as_one_environment_does(self):
        for options in GAMES:
            envs = gymnasium.make_vec("Polydle-v0", 3, max_refusals=3, **options)
            self.assertIsInstance(envs, polydle.gym.PolydleVectorEnv)
            ones = [gymnasium.make("Polydle-v0", max_refusals=3, **options) for _ in range(3)]
            envs.reset(options={"seed": "a"})
            envs.action_space.seed(0)
            ended, deals = [True] * 3, iter(range(1000))
            for step in range(30):
                actions = envs.action_space.sample()
                if step == 0:
                    ended = [
                        not it.reset(options={"seed": "a", "deal": next(deals)}) for it in ones
                    ]
                seen, *results, infos = envs.step(actions)
                self.assertIn(seen, envs.observation_space)
                for at, one in enumerate(ones):
                    if ended[at]:
                        start, info = one.reset(options={"seed": "a", "deal": next(deals)})
                        own, result = start, [0, False, False]
                    else:
                        own, *result, info = one.step(actions[at])
                    ended[at] = "replay" in info
                    self.assertTrue(data_equivalence({it: seen[it][at] for it in seen}, own))
                    self.assertEqual([it[at] for it in results], result)
                    self.assertEqual(infos.get("replay", [None] * 3)[at], info.get("replay"))
            self.assertEqual(envs.action_masks()[2].tolist(), one.unwrapped.action_masks().tolist())
            self.assertGreater(next(deals), 5)

    def test_bad_actions_step_no_game(self):
        envs = gymnasium.make_vec("Polydle-v0", 2)
        envs.reset(seed=0)
        self.assertRaisesRegex(ValueError, "not 99999", envs.step, [0, 99999])
        self.assertRaisesRegex(ValueError, "2 games", envs.step, [0])
        self.assertRaises(TypeError, envs.step, [0.5, 1])
        self.assertEqual([game.history for game in envs.games], [[], []])
        self.assertRaisesRegex(ValueError, "num_envs", gymnasium.make_vec, "Polydle-v0", 0)


class TextTest(unittest.TestCase):
    def test_the_guess_is_the_last_in_brackets_or_else_the_last_word(self):
        for text in [
            "crane",
            "[slate] or rather [ CRANE ], I think",
            "[crane] [not a guess] []",
            "My guess:**Crane**. 🎉\n",
            "“crane” \ud800",
            "a] [slate crane",
        ]:
            env = started("PolydleText-v0", "plant")
            env.step(text)
            self.assertEqual(env.game.history, ["crane"], ascii(text))
        env = started("PolydleText-v0", "12+35=47", rules="equations")
        self.assertIn("You won in 1 guess.", env.step("It is 12+35=47.")[0])

    def test_rows_are_told_in_the_words_of_their_feedback(self):
        for rules, row in [
            ("wordle", "SLATE: S gray, L green, A green, T yellow, E gray.\nYou have 5 guesses"),
            ("word500", "SLATE: 2 in place, 1 out of place, 2 no match."),
        ]:
            text = started("PolydleText-v0", "plant", rules=rules).step("slate")[0]
            self.assertIn(row, text)
            self.assertNotIn("plant", text.lower())

    def test_refusals_are_explained_and_free_until_they_end_the_game_as_a_loss(self):
        env = started("PolydleText-v0", "plant", max_refusals=2)
        for text in ["qqqqq", ""]:
            seen, *rest, _ = env.step(text)
            self.assertIn(f'You have 6 guesses left.\n"{text}" was refused: ', seen)
            self.assertEqual(rest, [0, False, False])
        self.assertIn("up to 2 times", seen)
        self.assertNotIn("was refused", env.step("slate")[0])
        _, *rest, info = env.step("qqqqq")
        self.assertEqual(rest, [-6, False, True])
        self.assertIn("result gave-up", info["replay"])
