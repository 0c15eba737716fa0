"""Whether a function that gets its examples right does so by recursion."""

import ast
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..tracing.copying import ATOMS
from ..tracing.records import Call, Trace
from ..tracing.source import line_text, syntax_of
from ..tracing.values import brief
from .belongings import Belongings
from .findings import Finding, found
from .mishaps import at, calls_itself
from .repair import rewritten

Arguments = tuple[Any, ...]
_MOST_VARIANTS = 300


def _recursive_calls(trace: Trace) -> list[tuple[Call, Call]]:
    """The calls made while another of the same function was waiting, each after that one."""
    pairs = ((next((c for c in call.chain()[-2::-1] if c.code is call.code), None), call) for call in trace.calls[:50])
    return [(caller, call) for caller, call in pairs if caller]


def _problem(call: Call) -> list[str]:
    """Its arguments, but for any that are only flags."""
    values = (value for value in call.arguments.values() if not isinstance(value, bool | None))
    return [brief(value, 3000) if type(value) in (*ATOMS, list, tuple) else str(id(value)) for value in values]


def _another(value: Any) -> Any:
    """A different value of the same sort."""
    others = {bool: not value, str: f"{value}?", type(None): 0}
    return value + 1 if type(value) in (int, float) else [*value, 0] if type(value) is list else others.get(type(value))


def _is_flat(value: Any) -> bool:
    return type(value) is str or (type(value) is list and {*map(type, value)} <= ATOMS)


def _variants(given: Arguments, items: list[Any]) -> Iterator[tuple[Arguments, bool]]:
    """The arguments with one letter or item changed, and whether that one is away from both ends."""
    for which, row in enumerate(given):
        for index in range(len(row)) if _is_flat(row) else ():
            for item in (item for item in items if type(item) is type(row[index])):
                changed = row[:index] + (item if type(row) is str else [item]) + row[index + 1 :]
                yield (*given[:which], changed, *given[which + 1 :]), 0 < index < len(row) - 1


@dataclass(frozen=True)
class Experiments:
    """Ways to catch a call that is only for show. Where they give no evidence, the call counts as honest."""

    runs: list[tuple[Arguments, Trace]]
    belongings: Belongings
    run: Callable[[Arguments], Trace]
    passes: Callable[[], bool]

    def _with_value(self, call: Call, value: Any) -> AbstractContextManager[bool]:
        """While this lasts, the value stands in the place of each recursive call."""
        assert call.parent and call.parent.code
        code, lines = call.parent.code, dict[int, bytes]()
        nodes = [node for node in syntax_of(code) if isinstance(node, ast.Call) and calls_itself(node, call)]
        for node in sorted(nodes, key=lambda node: -node.col_offset):
            line = lines.get(node.lineno, line_text(code, node.lineno).encode())
            lines[node.lineno] = line[: node.col_offset] + f"({value!r})".encode() + line[node.end_col_offset :]
        return rewritten(self.belongings, code.co_filename, {n: f"{line.decode()}\n" for n, line in lines.items()})

    def passes_with(self, call: Call, value: Any) -> bool:
        with self._with_value(call, value) as runs:
            return runs and self.passes()

    def never_grows(self) -> bool:
        """Whether problems four times the size lead to no calls but those that the examples made."""
        known = [_problem(inner) for _, trace in self.runs for _, inner in _recursive_calls(trace)]
        for given, trace in (run for run in self.runs if _recursive_calls(run[1])):
            larger = tuple(value * 4 if type(value) is int or _is_flat(value) else value for value in given)
            again = self.run(larger)
            problems = [_problem(inner) for _, inner in _recursive_calls(again)]
            if again.error or _problem(again.root) == _problem(trace.root) or len(again.calls) > len(trace.calls):
                return False
            if any(problem not in known for problem in problems):
                return False
        return True

    def sees_inside_without(self, call: Call) -> bool:
        """Whether it notices a change in the middle of its problem, though its call always gives the same yes or no.

        The examples alone cannot show this: an honest test of a palindrome may get True from every call too.
        """
        items = [*dict.fromkeys(item for given, _ in self.runs for row in given if _is_flat(row) for item in row)]
        recursing = ((given, trace.result) for given, trace in self.runs if _recursive_calls(trace))
        variants = ((*variant, before) for given, before in recursing for variant in _variants(given, items))
        noticed = False
        for given, inside, before in islice(variants, _MOST_VARIANTS):
            trace = self.run(given)
            if any(inner.result != call.result for _, inner in _recursive_calls(trace)):
                return False
            noticed |= inside and trace.result is (not before)
        return noticed


def breach(recursive: bool, experiments: Experiments) -> Finding | None:
    """How the examples' runs go against the method that was asked for, if they do."""
    root = experiments.runs[0][1].root
    pairs = [pair for _, trace in experiments.runs for pair in _recursive_calls(trace)]
    if not pairs:
        mentions_itself = any(calls_itself(node, root) for node in syntax_of(root.code))
        return found("recursion not reached" if mentions_itself else "not recursive") if recursive else None
    call = pairs[0][1]
    assert call.parent
    place = at(call.parent, call.line)
    if not recursive:
        return found("recursive", place)
    shallow = not any(caller in {inner for _, inner in pairs} for caller, _ in pairs)
    if shallow and all(_problem(caller) == _problem(inner) for caller, inner in pairs):
        return found("same problem", place)
    written = [n for n in syntax_of(call.code) if isinstance(n, ast.Call) and calls_itself(n, call) and n.args]
    if written and all(isinstance(argument, ast.Constant) for node in written for argument in node.args):
        return found("never grows", place)
    if not experiments.belongings.self_contained:
        return None
    if shallow:  # the examples may be too small for an honest call to matter
        return found("never grows", place) if experiments.never_grows() else None
    literal = call.result if type(call.result) in (int, float, bool, str, list, tuple) else None
    if experiments.passes_with(call, literal):
        if experiments.passes_with(call, _another(literal)):
            return found("token call", place)
        if type(literal) is bool and experiments.sees_inside_without(call):
            return found("token call", place)
    return None
