"""A drill's code and call: made from a template, and run."""

import ast
import linecache
import re
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from ..exercises.templates import VALUES
from ..tracing.records import Trace
from ..tracing.tracer import record

_Item = TypeVar("_Item")
_DEEPEST = 12  # calls. A misconception can make a run endless


def pick(random: Random, options: Sequence[_Item]) -> _Item:
    """One of the options. Only `random()` is promised to be the same on every Python."""
    return options[int(random.random() * len(options))]


class Program(NamedTuple):
    code: str
    call: str

    @classmethod
    def from_template(cls, template: str, random: Random) -> "Program":
        text = re.sub(r"\{(.*?)\}", lambda choice: pick(random, choice[1].split("|")), template)
        text = re.sub("|".join(VALUES), lambda name: pick(random, VALUES[name[0]]), text)
        code, _, call = text.strip().rpartition("\n\n")
        return cls(code, call)

    @property
    def name(self) -> str:
        return self.call.partition("(")[0]

    @property
    def level(self) -> int:
        """1 if the code makes one call, on n - 1; 2 if it makes another call; 3 if it makes two."""
        _, body = self.code.split("\n", 1)
        if body.count(f"{self.name}(") > 1:
            return 3
        return 1 if f"{self.name}(n - 1)" in body else 2

    def names(self) -> dict[str, Any]:
        """What the code defines. The stepper can find its source."""
        file = f"<drill {crc32(self.code.encode())}>"
        names = dict[str, Any]()
        linecache.cache[file] = 0, None, f"{self.code}\n".splitlines(keepends=True), file
        exec(compile(self.code, file, "exec"), names)
        return names

    def run(self) -> Trace:
        arguments = ast.literal_eval(f"{self.call.removeprefix(self.name)[:-1]},)")
        return record(self.names()[self.name], arguments, {}, depth=_DEEPEST)
