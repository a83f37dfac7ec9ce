"""A language model plays `PolydleText-v0`. It needs `polydle[gym]`, `transformers` and `torch`.

    python3 llm_agent.py --games 5 > games.replay
    polydle review games.replay --json

To ask another kind of model, such as one behind an API, give `play` another function in place of
`local_model`'s.
"""

import argparse
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

import gymnasium

Model = Callable[[str], str]


def local_model(name: str, temperature: float, seed: int) -> Model:
    """A chat model from the Hugging Face hub, or from a folder."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    generate = transformers.pipeline("text-generation", model=name)
    if generate.device.type == "cpu":
        generate.model.float()  # Few processors are fast at half precision.
    transformers.set_seed(seed)

    def answer(prompt: str) -> str:
        chat = [{"role": "user", "content": prompt}]
        outputs = generate(chat, max_new_tokens=16, do_sample=True, temperature=temperature)
        return str(outputs[0]["generated_text"][-1]["content"])

    return answer


def play(model: Model, rules: str, seed: int, deal: int) -> str:
    """One game's replay. An observation has the whole game, so no chat is kept."""
    env = gymnasium.make("polydle.gym:PolydleText-v0", rules=rules, max_refusals=20)
    text, info = env.reset(options={"seed": seed, "deal": deal})
    while "replay" not in info:
        reply = model(text)
        text, _, _, _, info = env.step(reply)
        print(f"game {deal}: {reply!r} {info.get('refused', '')}", file=sys.stderr)
    return str(info["replay"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the replays of a language model's games.")
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--rules", default="wordle")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--temperature", type=float, default=0.8)
    parser.add_argument("--seed", type=int, default=0)
    args, out = parser.parse_args(), sys.stdout
    # Standard output is for the replays alone, whatever a library prints.
    with redirect_stdout(sys.stderr):
        model = local_model(args.model, args.temperature, args.seed)
        for deal in range(args.games):
            print(play(model, args.rules, args.seed, deal), file=out, flush=True)


if __name__ == "__main__":
    main()
