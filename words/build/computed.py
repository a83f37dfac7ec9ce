"""The words of the lists that a rule generates."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction


def primes(length: int) -> set[str]:
    """List the primes of this many digits."""
    numbers = range(10 ** (length - 1), 10**length)
    return {str(n) for n in numbers if all(n % d for d in range(2, math.isqrt(n) + 1))}


def codes(tiles: str, length: int, *, repeats: bool) -> set[str]:
    """List every code of these tiles."""
    if repeats:
        return {"".join(code) for code in itertools.product(tiles, repeat=length)}
    return {"".join(code) for code in itertools.permutations(tiles, length)}


def expressions(
    text: str, total: Fraction, term: Fraction, room: int
) -> Iterator[tuple[str, Fraction]]:
    """Yield each way to go on from `text`, which is worth `total` and its last `term`."""
    for number in range(1, 10 ** max(room - 1, 0)):
        for sign, (before, last) in {
            "+": (total + term, Fraction(number)),
            "-": (total + term, Fraction(-number)),
            "*": (total, term * number),
            "/": (total, term / number),
        }.items():
            more = f"{sign}{number}"
            yield text + more, before + last
            yield from expressions(text + more, before, last, room - len(more))


def equations(length: int) -> set[str]:
    """List the true equations whose right side is a whole number from 0 up."""
    longest = length - len("=0")
    sides = (
        side
        for first in range(1, 10 ** (longest - len("+1")))
        for side in expressions(str(first), Fraction(0), Fraction(first), longest - len(str(first)))
    )
    true = (f"{text}={value}" for text, value in sides if value.denominator == 1 and value >= 0)
    return {equation for equation in true if len(equation) == length}
