"""Plays a word that could be the answer. Try it: polydle arena "exec:python3 bot.py" entropy"""

import json
import sys

hello = json.loads(input())
script = hello.get("feedback", {"compare": None, "show": {}})


def colors(guess: str, answer: str) -> str:
    spare = [wanted for letter, wanted in zip(guess, answer) if letter != wanted]
    shown = ""
    for letter, wanted in zip(guess, answer):
        is_yellow = wanted in script["compare"][letter] if script["compare"] else letter in spare
        shown += "G" if letter == wanted else "Y" if is_yellow else "."
        if shown[-1] == "Y" and letter in spare:
            spare.remove(letter)
    return str(script["show"].get(shown, shown))


for game in (it["game"] for it in map(json.loads, sys.stdin) if it["type"] == "turn"):
    rows = next(board["rows"] for board in game["boards"] if not board["solved"])
    words = (word for key in ("answers", "accepted") for word in hello[key])
    fitting = (w for w in words if all(colors(row["word"], w) == row["colors"] for row in rows))
    print(next(fitting, hello["answers"][0]), flush=True)  # Other output goes to sys.stderr.
