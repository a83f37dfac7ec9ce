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

Model = Callable[[str], str]

COLOR_NAMES = {"G": "green", "Y": "yellow", ".": "gray"}


def local_model(name: str, temperature: float, seed: int) -> Model:
    """A chat model from the Hugging Face hub, or from a folder."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    generate = transformers.pipeline("text-generation", model=name)
    if generate.device.type == "cpu":
        generate.model.float()  # Few processors are fast at half precision.

    def answer(prompt: str) -> str:
        # The same prompt gets the same answer, so `verify --rerun` can prove a game.
        transformers.set_seed(zlib.crc32(f"{seed} {prompt}".encode()))
        chat = [{"role": "user", "content": prompt}]
        outputs = generate(chat, max_new_tokens=16, do_sample=True, temperature=temperature)
        return str(outputs[0]["generated_text"][-1]["content"])

    return answer


def question(game: dict[str, Any], refusals: list[str]) -> str:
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
    lines.extend(refusals)
    lines.append(f"Reply with one new word of {rules['length']} letters, and nothing else.")
    return "\n".join(lines)


def word_in(reply: str, length: int) -> str:
    """The last word of the right length, or else the last word: polydle will say what is wrong."""
    words: list[str] = re.findall(r"[^\W_]+", reply) or [""]
    return next((word for word in reversed(words) if len(word) == length), words[-1])


def play(lines: Iterable[str], model: Model) -> None:
    word, refusals = "", list[str]()
    for message in map(json.loads, lines):
        if message["type"] != "turn":
            continue
        game, refused = message["game"], message["refused"]
        # Not a running chat, since a small model would only copy its own last reply.
        refusals = [*refusals, f'"{word}" was refused: {refused["message"]}.'] if refused else []
        # Standard output is for the answers alone, whatever a library prints.
        with redirect_stdout(sys.stderr):
            reply = model(question(game, refusals))
        word = word_in(reply, game["rules"]["length"])
        print(f"game {message['id']}, turn {game['turn']}: {reply!r}", file=sys.stderr)
        print(json.dumps({"word": word}), flush=True)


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
