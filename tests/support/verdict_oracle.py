"""Holds each sentence of a verdict on a function against a run of its own.

It shares nothing with the package: the source is rewritten so that each statement reports its value.
"""

import ast
import contextlib
import inspect
import io
import re
import sys
from copy import deepcopy
from types import SimpleNamespace

from support.slips import plainly

NOTES = "it crashes here|the same arguments again|this result is not used|it gives None|the call ends [a-z ]+"
_DEEPEST = 40
_LONGEST = 20_000  # characters of a call. A list that holds itself twice doubles in each
_MOST_STEPS = 20_000


class _Enough(BaseException):
    pass


class _Reporting(ast.NodeTransformer):
    """Wraps the expression of each statement in `report(line, value)`."""

    def visit(self, node):
        self.generic_visit(node)
        field = "test" if isinstance(node, ast.If | ast.While) else "value"
        if isinstance(node, ast.stmt) and getattr(node, field, None):
            wrapped = ast.Call(ast.Name("_report", ast.Load()), [getattr(node, field)], [])
            setattr(node, field, ast.fix_missing_locations(ast.copy_location(wrapped, getattr(node, field))))
        return node


def _data(variables):
    return deepcopy({name: value for name, value in variables.items() if not callable(value) and name[:2] != "__"})


def run(source, call, given=()):
    """Each call that is made, with its passes through its lines; and the names of the source."""
    calls, stack, steps, printed = [], [], iter(range(_MOST_STEPS)), io.StringIO()
    names = dict(given)

    def report(value):
        if stack and stack[-1].passes:
            stack[-1].passes[-1].values.append(deepcopy(value))
        return value

    def state(frame):
        return _data({name: names[name] for name in frame.f_code.co_names if name in names} | dict(frame.f_locals))

    def follow(frame, event, value):
        if frame.f_code.co_filename != "<answer>" or frame.f_code.co_name[0] == "<":
            return None
        if next(steps, None) is None or len(stack) > _DEEPEST:
            raise _Enough
        if event == "call":
            arguments = [frame.f_locals[name] for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]]
            text = f"{frame.f_code.co_name}({', '.join(map(repr, arguments))})"
            if len(text) > _LONGEST:
                raise _Enough
            made = SimpleNamespace(text=text, passes=[], raised=False, ended=False, start=printed.tell())
            made.live, made.given = dict(frame.f_locals), state(frame)
            if stack:
                stack[-1].passes[-1].calls.append(made)
            calls.append(made)
            stack.append(made)
            return follow
        running = stack[-1]
        last = running.passes[-1] if running.passes else None
        if last and event != "exception":
            last.after, last.printed = state(frame), printed.getvalue()[last.start :]
        if event == "line" and not (last and last.line == frame.f_lineno):
            new = {"before": state(frame), "after": {}, "start": printed.tell(), "printed": ""}
            running.passes.append(SimpleNamespace(line=frame.f_lineno, values=[], calls=[], **new))
        running.raised = event == "exception" or (running.raised and event == "return")
        if event == "return":
            running.result, running.ended, running.left = deepcopy(value), not running.raised, _data(running.live)
            running.printed = printed.getvalue()[running.start :]
            stack.pop()
        return follow

    names["_report"] = report
    exec(compile(_Reporting().visit(ast.parse(source)), "<answer>", "exec"), names)
    previous = sys.gettrace()
    with contextlib.redirect_stdout(printed), contextlib.suppress(Exception, _Enough):
        try:
            sys.settrace(follow)
            eval(call, names)
        finally:
            sys.settrace(previous)
    return calls, names


def _reads_as(text, value):
    """Whether the text is the value's, or its start up to a … that says so."""
    pieces = re.split(r"(?:, )?\[*…\]*", text)
    whole = repr(value)
    unrolled = whole.replace("[...]", whole)  # a list that holds itself may be written either way
    return any(re.fullmatch(".*".join(map(re.escape, pieces)), form, re.DOTALL) for form in (whole, unrolled))


def _on_one_line(printed):
    return " ⏎ ".join(line.rstrip() for line in printed.rstrip().splitlines())


def _comes_to(code, one):
    """What some code with values in it comes to. A call in it gives what that call gave on this line."""
    if "…" in code or re.search(r"\.\w+\(", code):
        raise LookupError
    answers = {}
    for call in one.calls:
        answers.setdefault(call.text.partition("(")[0], {})[call.text] = getattr(call, "result", None)

    def answering(name):
        return lambda *given: answers[name][f"{name}({', '.join(map(repr, given))})"]

    return eval(code, deepcopy(one.before) | {name: answering(name) for name in answers})


def _is_so(phrase, one, node):
    """Whether a phrase beside a line is true of this pass through it."""
    is_a_test = isinstance(node, ast.If | ast.While)
    after = [one.after.get(getattr(getattr(node, "target", None), "id", None))]
    outcomes = one.values + (after if isinstance(node, ast.AugAssign) else [])
    if found := re.fullmatch(r"calls (.*?\))(, \w+\(.*\), …)?", phrase):
        return any(_reads_as(found[1], SimpleText(call.text)) for call in one.calls)
    if found := re.fullmatch(r"prints (.*)", phrase):
        return ast.literal_eval(found[1]) in one.printed if "…" not in phrase else bool(one.printed)
    if found := re.fullmatch(r"([\w\[\]]+) is now (.*)", phrase):
        return _reads_as(found[2], eval(found[1], dict(one.after)))
    if found := re.fullmatch(r"gives (.*)", phrase):
        return any(_reads_as(found[1], value) for value in outcomes) or "if" in ast.unparse(node)
    if found := re.fullmatch(r"(.*) counts as (True|False)", phrase):
        return found[2] == str(bool(one.values[0]))
    if phrase == "no item is left":
        return isinstance(node, ast.For)
    found = re.fullmatch(r"(.*) is (?!not )(.*)", phrase)
    if isinstance(node, ast.For) and found:
        return _reads_as(found[2], eval(found[1], dict(one.after)))  # its variable, or what it loops over
    if not found or not outcomes:  # the line did not get to its end, so its values come to nothing
        return not outcomes or isinstance(node, ast.Expr | ast.AugAssign) or is_a_test
    is_the_lines_value = any(_reads_as(found[2], value) for value in outcomes)
    is_its_inner_test = any(isinstance(part, ast.IfExp) for part in ast.walk(node))
    try:
        is_right_itself = _reads_as(found[2], _comes_to(found[1], one))
    except (LookupError, NameError):  # a value is cut, or it calls a method or one of the lesson's functions
        is_right_itself = True
    return is_right_itself and (is_the_lines_value or is_its_inner_test)


class SimpleText(str):
    __repr__ = str.__str__


def _note_is_so(note, call, passes, node):
    is_last = passes[-1] is call.passes[-1]
    return {
        "it crashes here": lambda: is_last and call.raised and all(made.ended for made in passes[-1].calls),
        "the same arguments again": lambda: any(made.text == call.text for one in passes for made in one.calls),
        "this result is not used": lambda: isinstance(node, ast.Expr) and any(one.values != [None] for one in passes),
        "it gives None": lambda: is_last and call.result is None,
        "the call ends after this line": lambda: is_last and call.ended,
        "the call ends in the first round of the loop": lambda: is_last and call.ended and len(passes) == 1,
    }[note]()


def _line_is_so(row, call, source):
    number, rest = re.fullmatch(r"    [ ►] +(\d+)  (.*)", row).groups()
    code = source.splitlines()[int(number) - 1].strip()
    passes = [one for one in call.passes if one.line == int(number)]
    if not passes or not rest.startswith(code[:99]):
        return False
    node = next(n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.stmt) and n.lineno == int(number))
    values, notes = re.fullmatch(
        rf"(.*?) ?(?:\(((?:(?:{NOTES})(?:, )?)+)\))?", rest[min(len(code), 100) :].strip()
    ).groups()
    if not all(_note_is_so(note, call, passes, node) for note in re.findall(NOTES, notes or "")):
        return False
    if last := re.fullmatch(r"the last of ([\d,]+) times: (.*)", values):
        if not call.ended and not call.raised:
            return True  # the two runs were stopped at different times
        values, passes = last[2], passes[-2 if isinstance(node, ast.For) else -1 :]
    remaining = iter(passes)  # each text must fit a later pass than the one before
    texts = [text.split("; ") for text in values.split("; then ") if text]
    return all(any(all(_is_so(phrase, one, node) for phrase in text) for one in remaining) for text in texts)


def _opening_is_so(opening, call, first, names, truth):
    """What the call is said to have done, and what it should have."""
    said = opening.removeprefix(call)
    if found := re.match(r" returned (.*?)\. It should", said):
        is_so = first.ended and _reads_as(found[1], first.result)
    elif found := re.match(r" printed (.*?)\. It should", said):
        is_so = _reads_as(found[1], _on_one_line(first.printed)) or (found[1], first.printed.strip()) == ("nothing", "")
    elif said.startswith(" crashed."):
        is_so = first.raised
    else:
        is_so = said.startswith((" never ends.", " was stopped")) and not plainly(eval, call, names, most=10**5)
    result, printed = plainly(eval, call, {call.partition("(")[0]: truth}, most=10**7)
    if found := re.search(r"It should return (.*?)(, in any order)?\.( \S.* needs no recursive call\.|$)", said):
        if found[2]:
            return is_so and ("…" in found[1] or sorted(eval(found[1])) == sorted(result))
        return is_so and _reads_as(found[1], result)
    found = re.search(r"It should print (.*?)(, in any order)?\.( \S.* needs no recursive call\.|$)", said)
    if found[2]:
        return is_so and ("…" in found[1] or sorted(eval(found[1]).split(" ⏎ ")) == sorted(printed.splitlines()))
    return is_so and _reads_as(found[1], _on_one_line(printed))


def _with_defaults(truth, answer):
    """The truth, which also takes the answer's further parameters, but only at their defaults."""
    count = len(inspect.signature(truth).parameters)
    defaults = [parameter.default for parameter in inspect.signature(answer).parameters.values()][count:]

    def call(*arguments):
        assert [*arguments[count:]] == defaults[: len(arguments[count:])]
        return truth(*arguments[:count])

    return call


def untrue_lines(source, verdict, truth, given=()):
    """The lines of a verdict on a wrong function that a run does not confirm. The truth is a right function."""
    opening, *rows = str(verdict).splitlines()
    call = re.match(r"(.*?\)) (returned|printed|crashed|never ends|was stopped)", opening)[1]
    if "…" in call:  # it cannot be made again from its text
        return []
    calls, names = run(source, call, given)
    untrue = [] if _opening_is_so(opening, call, calls[0], names, truth) else [opening]
    opened = calls[:1]

    def named(text):
        return [made for made in calls if _reads_as(text, SimpleText(made.text))]

    for row in rows:
        if found := re.fullmatch(r"In (.*):", row):
            opened = named(found[1])
            is_so = bool(opened) or not calls[0].ended
        elif row.startswith("    "):
            is_so = not opened or any(_line_is_so(row, made, source) for made in opened)
        elif found := re.fullmatch(r"Its call (.*) (returned|printed) (.*), which is right\.", row):
            name = call.partition("(")[0]
            result, printed = plainly(eval, found[1], {name: _with_defaults(truth, names[name])}, most=10**7)
            ended = [made for made in named(found[1]) if made.ended]
            if found[2] == "printed":
                arranged = sorted if "any order" in opening else list
                is_so = any(arranged(made.printed.split()) == arranged(printed.split()) for made in ended)
            else:
                alike = [made for made in ended if made.result == result or "any order" in opening]
                is_so = any(_reads_as(found[3], made.result) for made in alike)
        elif found := re.fullmatch(r"(.*) ends with no return, so it gives None\.", row):
            is_so = any("return" not in source.splitlines()[made.passes[-1].line - 1] for made in named(found[1]))
        elif found := re.fullmatch(r"(.*) leaves (\w+) longer than it found it\.", row):
            is_so = any(len(made.left[found[2]]) > len(made.given[found[2]]) for made in named(found[1]) if made.ended)
        else:
            is_so = True  # Python's error, a cure, which has its own test, or a hint
        untrue += [] if is_so else [row]
    return untrue
