"""Words one run of a line with its values put in, such as "2 == 1 is False".

Verdicts and the stepper's captions both use it. What the trace does not show is left unsaid.
"""

import ast
from collections.abc import Iterator
from typing import Any

from ..messages import tr
from ..turtle import Turtle
from .evaluating import is_plain
from .filling import with_values
from .grids import changed_part
from .line_runs import LineRun
from .records import Call
from .values import DIGITS, short_repr

_LONGEST = 60  # characters of a value
_LOOKED_UP = (ast.Name, ast.Attribute, ast.Subscript)


def _text(value: Any) -> str:
    return short_repr(value, _LONGEST, DIGITS)


def _worked(run: LineRun, node: ast.expr, outcome: list[Any]) -> Iterator[str]:
    """The expression with its values, and what it came to if `outcome` holds that."""
    if isinstance(node, ast.IfExp):
        for test in filter(is_plain, run.known.values(node.test)):
            yield from _tested(run, node.test, bool(test))
            yield from _worked(run, node.body if test else node.orelse, outcome)
            return
    written = ast.unparse(node)
    call = run.call_at(node)
    is_a_function = call and isinstance(getattr(node, "func", None), ast.Name)
    filled = call_text(call) if call and is_a_function else with_values(node, run.known)
    for value in map(_text, outcome or run.known.values(node)):
        if isinstance(node, ast.Subscript | ast.Attribute):  # its owner goes by name: memo[3]
            filled = with_values(node, run.known, kept=node.value)
        if value == written:
            return
        if isinstance(node, _LOOKED_UP) or filled not in (written, value):
            yield tr("{code} is {value}", code=filled, value=value)
        else:
            yield tr("gives {value}", value=value)
        return
    if filled != written:
        yield filled


def _gives_true_or_false(node: ast.expr) -> bool:
    if isinstance(node, ast.BoolOp):
        return all(map(_gives_true_or_false, node.values))
    return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)


def _tested(run: LineRun, test: ast.expr, is_true: bool | None) -> Iterator[str]:
    values = run.known.values(test)
    if values or is_true is None or _gives_true_or_false(test):
        yield from _worked(run, test, values or ([] if is_true is None else [is_true]))
    else:
        yield tr("{code} counts as {value}", code=with_values(test, run.known), value=is_true)


def has_finished(run: LineRun) -> bool:
    """Whether it surely ran to its end. Inside a `try`, it may have raised, unseen."""
    if run.then is None or run.then.kind == "raise":
        return False
    return run.statement is not None and not run.statement.may_be_caught


def enters_its_block(run: LineRun) -> bool | None:
    """Whether the line below an `if` or a loop ran next; or None, if that does not show."""
    node: Any = run.statement and run.statement.node
    if not (run.then and has_finished(run)) or node.body[0].lineno == run.line:
        return None
    block = range(node.body[0].lineno, node.body[-1].end_lineno + 1)
    return run.then.kind == "line" and run.then.line in block


def _value_after(run: LineRun, target: ast.expr) -> list[Any]:
    """What a name holds after the line."""
    after = run.before | run.changes
    is_known = isinstance(target, ast.Name) and target.id in after and has_finished(run)
    return [after[ast.unparse(target)].value] if is_known else []


def _changes(run: LineRun, told: ast.expr | None = None) -> Iterator[str]:
    """The variables that it has changed, but for one that has been told of."""
    for name, held in run.changed.items():
        if name != getattr(told, "id", None) and not callable(held.value):
            before = run.before[name].value if name in run.before else None
            part, value = changed_part(name, before, held.value)
            has_come_back = name in run.before and _text(value) == _text(before)
            if not has_come_back:
                yield tr("{name} is now {value}", name=part, value=_text(value))


def _returned(run: LineRun) -> list[Any]:
    has_returned = run.then is not None and run.then.kind == "return" and has_finished(run)
    return [run.call.result_then] if has_returned and not run.call.yields else []


def _in_a_test(run: LineRun, test: ast.expr, body: list[ast.stmt]) -> Iterator[str]:
    """An `if` or a `while`, with a `return` that stands after its colon."""
    yield from _tested(run, test, enters_its_block(run))
    match body, run.known.values(test):
        case [ast.Return(ast.expr() as value) as only], [True] if only.lineno == run.line:
            yield from _worked(run, value, _returned(run))
    yield from _changes(run)


def _in_a_loop(run: LineRun, loop: ast.For) -> Iterator[str]:
    if enters_its_block(run):
        names = [node for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
        for name in names:
            for value in _value_after(run, name):
                yield tr("{code} is {value}", code=name.id, value=_text(value))
    elif enters_its_block(run) is False:
        yield tr("no item is left")
    elif run.then and run.then.kind == "raise":
        yield from _worked(run, loop.iter, [])
    else:
        yield from _changes(run)


def _alone(run: LineRun, value: ast.expr) -> Iterator[str]:
    """An expression that is a statement by itself."""
    call = run.call_at(value)
    if call and (call.result is None or call.yields):
        yield tr("calls {calls}", calls=call_text(call))
    elif call or not (run.printed or run.yielded or run.changed):
        yield from _worked(run, value, [])
    yield from _changes(run)


def _statement(run: LineRun, node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.If(test, body) | ast.While(test, body):
            yield from _in_a_test(run, test, body)
        case ast.For():
            yield from _in_a_loop(run, node)
        case ast.Return(ast.expr() as value):
            yield from _worked(run, value, _returned(run))
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            yield from _worked(run, value, _value_after(run, target))
            yield from _changes(run, target)
        case ast.AugAssign(ast.Name(name) as target, sign, value) if name in run.known.variables:
            whole = ast.BinOp(ast.Name(name, ast.Load()), sign, value)
            outcome = _value_after(run, target)
            yield from _worked(run, whole, outcome) if outcome else _worked(run, value, [])
            yield from _changes(run, target)
        case ast.Expr(value):
            yield from _alone(run, value)
        case _:
            yield from _changes(run)


def call_text(call: Call, longest: int = _LONGEST) -> str:
    """The call as it would be typed, with so many characters for each value.

    A turtle goes by its name, since the lines around the call say where it is.
    """
    values = ", ".join(
        name if isinstance(value, Turtle) else short_repr(value, longest, DIGITS)
        for name, value in call.arguments_then.items()
        if name not in ("self", "cls")
    )
    return f"{tr('the function') if call.name == '<lambda>' else call.name}({values})"


def line_values(run: LineRun) -> list[str]:
    """What the line worked out and what it did, as short phrases."""
    said = [*_statement(run, run.statement.node)] if run.statement else [*_changes(run)]
    said += [tr("yields {value}", value=_text(value)) for value in run.yielded[:1]]
    if run.printed:
        said.append(tr("prints {text}", text=_text(run.printed.removesuffix("\n"))))
    return said
