"""The choices of a question on a Hanoi solver: the right one, then what misconceptions give."""

from collections.abc import Iterator, Mapping

from ..messages import tr
from ..puzzle import Move, Peg
from ..runs import Promise
from ..tracing.records import Call
from .choices import run_is_over
from .timeline import Choice

Promises = Mapping[Call, Promise]


def _roles(promise: Promise) -> str:
    return tr("source {source}, auxiliary {auxiliary}, target {target}", **promise._asdict())


def _move(disk: int, source: Peg, target: Peg) -> str:
    return tr("disk {disk} from {source} to {target}", disk=disk, source=source, target=target)


def _first_of(call: Call, promises: Promises) -> Promise:
    return next(promises[outer] for outer in call.chain() if outer in promises)


def _of_the_first_call() -> str:
    return tr("That uses the roles of the first call, but each call has its own.")


def _of_the_ending_call() -> str:
    return tr("That uses the roles of the call that ends, but its caller has its own.")


def roles_in_new_call(call: Call, caller: Call, promises: Promises) -> Iterator[Choice]:
    yield Choice(_roles(promises[call]))
    reply = tr("Those are the caller's roles, but Python matches arguments by position.")
    yield Choice(_roles(promises[caller]), reply)
    reply = tr("That is the swap of the other recursive call: read the arguments of this one.")
    for other in caller.children:
        if other in promises:
            yield Choice(_roles(promises[other]), reply)
    yield Choice(_roles(_first_of(call, promises)), _of_the_first_call())


def roles_after(ending: Call, caller: Call, name: str, promises: Promises) -> Iterator[Choice]:
    """The roles when a call has ended. `name` is the label of its caller."""
    yield Choice(_roles(promises[caller]))
    yield Choice(_roles(promises[ending]), _of_the_ending_call())
    yield Choice(_roles(_first_of(ending, promises)), _of_the_first_call())
    yield run_is_over(name)


def next_move(move: Move, ending: Call, name: str, promises: Promises) -> Iterator[Choice]:
    """The move that a caller makes when this call has ended. `name` is the caller's label."""
    own = promises[ending]
    first = _first_of(ending, promises)
    yield Choice(_move(*move))
    yield Choice(_move(move.disk, own.source, own.target), _of_the_ending_call())
    yield run_is_over(name)
    yield Choice(_move(move.disk, first.source, first.target), _of_the_first_call())
    if own.n:
        reply = tr("That uses the n of the call that ends, but its caller has its own.")
        yield Choice(_move(own.n, move.source, move.target), reply)
