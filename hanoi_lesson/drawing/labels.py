"""Short names for calls and values, which keep whatever tells them apart."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

from ..messages import tr
from ..runs import Run
from ..tracing.copying import ATOMS
from ..tracing.records import Call, Trace
from ..tracing.values import DIGITS, short_repr
from ..tracing.variables import Variable
from ..words import alike_for, shorten

_WHOLE = 300  # only so many characters of a value are searched for a difference
_BRACKETS = {str: ("'", "'"), list: ("[", "]"), tuple: ("(", ")")}


def _first_difference(one: Sequence[Any], other: Sequence[Any]) -> int | None:
    for index in compress(count(), map(is_not, one, other)):
        a = one[index]
        b = other[index]
        if {type(a), type(b)} <= ATOMS:
            differs = (type(a), a) != (type(b), b)
        else:
            differs = short_repr(a, _WHOLE) != short_repr(b, _WHOLE)
        if differs:
            return index
    return None


def _with_gaps(kept: dict[int, str], last: int) -> Iterator[str]:
    """The items that were kept, in order, with an ellipsis wherever some were not."""
    for at in sorted(kept):
        if at > 0 and at - 1 not in kept:
            yield "…"
        yield kept[at]
    if last not in kept:
        yield "…"


def _around(places: Sequence[int], length: int, most: int) -> list[int]:
    """These places of a sequence, and then their neighbours, the nearest first."""
    near = (place + side * step for step in range(most) for place in places for side in (-1, 1))
    return [place for place in dict.fromkeys(near) if 0 <= place < length]


def _cut(
    value: str | list[Any] | tuple[Any, ...], other: Any, most: int, pointed_at: Sequence[int]
) -> str:
    """The items pointed at, and the part where it differs from the other; or else its two ends."""
    is_text = isinstance(value, str)
    places = [*pointed_at]
    if type(other) is type(value) and len(other) == len(value):
        if (index := _first_difference(value, other)) is not None:
            places.insert(0, index)
    last = len(value) - 1
    order = _around(places or [0, last], len(value), most)
    opening, closing = _BRACKETS[type(value)]
    separator = "" if is_text else ", "
    text = ""
    kept = dict[int, str]()
    for place in order:
        item = value[place]
        kept[place] = repr(item)[1:-1] if is_text else short_repr(item, most - 6, DIGITS)
        longer = opening + separator.join(_with_gaps(kept, last)) + closing
        if text and len(longer) > most:
            break
        text = longer
    return text


def repr_of_difference(value: Any, other: Any, most: int, pointed_at: Sequence[int] = ()) -> str:
    """The value in about so many characters, keeping the part where it differs from the other.

    A sequence also keeps the items at the positions `pointed_at`.

    >>> repr_of_difference([*range(40), 0, 41, 42], list(range(43)), 20)
    '[…, 39, 0, 41, …]'
    >>> repr_of_difference("abcdefghij", None, 8), repr_of_difference(2 / 3, None, 8)
    ("'abc…ij'", '0.6666…')
    """
    if len(text := short_repr(value, most + 1, DIGITS)) <= most:
        return text
    if type(value) in (str, list, tuple):
        return _cut(value, other, most, pointed_at)
    text = short_repr(value, _WHOLE, DIGITS)
    alike = alike_for(text, short_repr(other, _WHOLE, DIGITS))
    start = min(alike - 4, len(text) - most + 6)
    return shorten(
        text if alike < most - 3 or alike == len(text) else f"{text[:5]}…{text[start:]}", most
    )


def distinct_reprs(values: Sequence[Any], most: int = 24) -> list[str]:
    """A text for each of these values, each set against the one before."""
    texts: list[str] = []
    for index, value in enumerate(values):
        other = values[index - 1] if index else values[1 % len(values)]
        texts.append(
            texts[-1] if index and value is other else repr_of_difference(value, other, most)
        )
    lengths = {
        (text, len(value))
        for text, value in zip(texts, values)
        if type(value) in (str, list, tuple)
    }
    if len(lengths) > len(dict(lengths)):  # they differ only in how long they are
        return [
            (
                tr("{text} ({length:,} long)", text=text, length=len(value))
                if "…" in text and type(value) in (str, list, tuple)
                else text
            )
            for text, value in zip(texts, values)
        ]
    return texts


def _on_entry(trace: Trace, calls: list[Call]) -> dict[Call, dict[str, Variable]]:
    """Each call's arguments, and the lists outside it, as they were when it began."""
    found: dict[Call, dict[str, Variable]] = {}
    wanted = set(calls)
    outside = dict[str, Variable]()
    for kind, call, _, changed in trace.events:
        if call not in wanted:
            break
        if kind == "globals":
            outside |= {name: held for name, held in changed.items() if held}
        elif kind == "variables" and call not in found:
            found[call] = outside | {name: held for name, held in changed.items() if held}
    return found


class Labels:
    """Each call's arguments as short texts. Pegs go by their bare names, as on the board."""

    def __init__(self, trace: Trace, run: Run | None, calls: list[Call]) -> None:
        self.arguments: dict[Call, dict[str, str]] = {call: {} for call in calls}
        # Where only a list outside the calls tells them apart, this holds its text.
        self.state = dict.fromkeys(calls, "")
        # This holds the names of the arguments that vary, the most varied first.
        self.varying: dict[Call, list[str]] = {}
        entries = _on_entry(trace, calls)
        for code in dict.fromkeys(call.code for call in calls):
            family = [call for call in calls if call.code is code]
            self._fill(family, [entries.get(call, {}) for call in family], run)

    def _fill(self, calls: list[Call], entries: list[dict[str, Variable]], run: Run | None) -> None:
        pegs = run.roles.values() if run and calls[0].code is run.first_call.code else ()
        columns = {}
        shared = []
        for name in calls[0].arguments:
            held = [
                entry.get(name) or Variable(call.arguments.get(name), None)
                for call, entry in zip(calls, entries)
            ]
            # Late in a long run, a call's variables are no longer recorded.
            identities = [entry[name].identity for entry in entries if name in entry]
            is_one_object = (
                len(identities) > 1 and None not in identities and len({*identities}) == 1
            )
            if run and name in pegs:
                columns[name] = [shorten(run.peg_names[call][name], 12) for call in calls]
            elif name not in ("self", "cls") or len({variable.identity for variable in held}) > 1:
                columns[name] = distinct_reprs([variable.value for variable in held])
                if is_one_object:
                    shared.append(name)

        def distinct(*without: str) -> int:
            return len(set(zip(*(texts for name, texts in columns.items() if name not in without))))

        for name in shared:
            # One object that all the calls share goes by its name, unless the rest are too alike.
            if distinct(name) == distinct() or any("…" in text for text in columns[name]):
                columns[name] = [name] * len(calls)
        outside = [
            n
            for n, v in entries[-1].items()
            if n not in calls[0].arguments and type(v.value) is list
        ]
        if not run and distinct() < len(calls):
            for name in outside:
                texts = distinct_reprs(
                    [entry[name].value if name in entry else [] for entry in entries]
                )
                if len({*texts}) > distinct() and not any("…" in text for text in texts):
                    self.state |= dict(zip(calls, texts))
                    break
        varying = sorted(
            (name for name in columns if len({*columns[name]}) > 1),
            key=lambda n: -len({*columns[n]}),
        )
        for index, call in enumerate(calls):
            self.arguments[call] = {name: texts[index] for name, texts in columns.items()}
            self.varying[call] = varying if not run else list(columns)

    def __getitem__(self, call: Call) -> str:
        """The call as it would be written, like hanoi(2, A, C, B)."""
        return shorten(f"{call.name}({', '.join(self.arguments[call].values())})", 70)

    def shorter_and_shorter(self, call: Call) -> list[str]:
        """Its names for a tree, from the full call down to the argument that varies most."""
        texts = self.arguments[call]
        varying = self.varying[call]
        state = self.state[call]
        kept = [text for name, text in texts.items() if name in varying] or list(texts.values())
        most_varied = texts[varying[0]] if varying else "".join(kept[:1])
        if state:
            return [
                f"{self[call]} {state}",
                state,
                state.replace(" ", ""),
                state[1:-1].replace(", ", ""),
            ]
        return [
            self[call],
            ", ".join(kept),
            " ".join(text.replace(", ", ",") for text in kept),
            most_varied,
        ]
