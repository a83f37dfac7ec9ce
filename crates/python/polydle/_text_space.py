"""A space of any text, which also works in Gymnasium's shared memory.

Gymnasium reads a shared `Text` only once, so its asynchronous environments never show a new one.
"""

import multiprocessing
import string
from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.vector import utils


class AnyText(spaces.Text):
    """Samples are printable ASCII of up to `max_length`, but every string belongs to it."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class _SharedTexts(Sequence[str]):
    def __init__(self, slots: list[Any]) -> None:
        self._slots = slots

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, index: Any) -> Any:
        return [slot.value.decode() for slot in self._slots][index]

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(slot.value.decode() for slot in self._slots)


@utils.create_shared_memory.register(AnyText)
def _create(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> list[Any]:
    return [ctx.Array("c", 4 * space.max_length) for _ in range(n)]


@utils.read_from_shared_memory.register(AnyText)
def _read(space: AnyText, shared_memory: list[Any], n: int = 1) -> _SharedTexts:
    return _SharedTexts(shared_memory)


@utils.write_to_shared_memory.register(AnyText)
def _write(space: AnyText, index: int, value: str, shared_memory: list[Any]) -> None:
    shared_memory[index].value = value.encode()
