"""A bot that asks a language model for each guess. It needs `pip install transformers torch`.

    polydle arena "exec:python3 llm_agent.py" --rules wordle --games 5 --jobs 1 --retries 5

Each refused word goes back to the model with the reason. To ask another kind of model, such as
one behind an API, give `play` another function in place of `local_model`'s.
"""

import argparse
import json
import re
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import Any

Chat = list[dict[str, str]]
Model = Callable[[Chat], str]

COLOR_NAMES = {"G": "green", "Y": "yellow", ".": "gray"}


def local_model(name: str, temperature: float, seed: int) -> Model:
    """A chat model from the Hugging Face hub, or from a folder."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    generate = transformers.pipeline("text-generation", model=name)

    def answer(chat: Chat) -> str:
        # The same chat gets the same answer, so `verify --rerun` can prove a game. One seed for
        # all chats would have a retry repeat the refused word.
        transformers.set_seed(zlib.crc32(json.dumps([seed, chat]).encode()))
        outputs = generate(chat, max_new_tokens=16, do_sample=True, temperature=temperature)
        return str(outputs[0]["generated_text"][-1]["content"])

    return answer


def question(game: dict[str, Any]) -> str:
    rules = game["rules"]
    lines = [
        f"We are playing Wordle. Find each secret word of {rules['length']} letters.",
        "Green: right letter, right place. Yellow: right letter, wrong place. Gray: not there.",
    ]
    if rules["difficulty"] != "normal":
        lines.append("Every guess must agree with the colours so far.")
    for number, board in enumerate(game["boards"], 1):
        if board["rows"] and not board["solved"]:
            lines.append(f"Guesses for secret word {number}:")
            for row in board["rows"]:
                colors = ", ".join(COLOR_NAMES[color] for color in row["colors"])
                lines.append(f"{row['word']}: {colors}")
    lines.append(f"Guesses left: {game['guesses_left']}.")
    lines.append(f"Reply with one new word of {rules['length']} letters, and nothing else.")
    return "\n".join(lines)


def word_in(reply: str, length: int) -> str:
    """The last word of the right length, or else the last word: polydle will say what is wrong."""
    words: list[str] = re.findall(r"[^\W_]+", reply) or [""]
    return next((word for word in reversed(words) if len(word) == length), words[-1])


def play(lines: Iterable[str], model: Model) -> None:
    chat: Chat = []
    for message in map(json.loads, lines):
        if message["type"] != "turn":
            continue
        game, refused = message["game"], message["refused"]
        if refused:
            again = f"{refused['message']}. Reply with another word."
            chat.append({"role": "user", "content": again})
        else:
            chat = [{"role": "user", "content": question(game)}]
        # Standard output is for the answers alone, whatever a library prints.
        with redirect_stdout(sys.stderr):
            reply = model(chat)
        chat.append({"role": "assistant", "content": reply})
        print(f"game {message['id']}, turn {game['turn']}: {reply!r}", file=sys.stderr)
        print(json.dumps({"word": word_in(reply, game["rules"]["length"])}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="A polydle bot that asks a language model.")
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--temperature", type=float, default=0.8)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with redirect_stdout(sys.stderr):
        model = local_model(args.model, args.temperature, args.seed)
    play(sys.stdin, model)


if __name__ == "__main__":
    main()
