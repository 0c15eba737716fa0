"""The answer to a drill, from a plain run of its code."""

import re
import sys
from contextlib import redirect_stdout
from io import StringIO


def plain_answer(question, text):
    """The answer to the question in this text, from a run under Python's own profiler hook."""
    names, stack, calls, printed = {}, [], [], StringIO()
    exec(question.code, names)
    code = names[question.call.partition("(")[0]].__code__

    def watch(frame, event, _):
        if frame.f_code is code and event == "call":
            stack.append(frame.f_back.f_lineno)
            calls.append((stack[1:], tuple(frame.f_locals.values())))
        elif frame.f_code is code and event == "return":
            stack.pop()

    with redirect_stdout(printed):
        sys.setprofile(watch)
        try:
            result = eval(question.call, names)
        finally:
            sys.setprofile(None)
    lines = printed.getvalue().splitlines()
    if question.topic == "roles":
        return next(given for path, given in calls if path == [*map(int, re.findall(r"line (\d)", text))])
    if question.topic == "move":
        return tuple(lines[int(re.search(r"is move (\d+)", text)[1]) - 1].split()[1:])
    assert len(calls) <= 9 and len(lines) <= 8
    depth = 1 + max(len(path) for path, _ in calls)
    return {"result": result, "prints": lines, "calls": len(calls), "depth": depth}[question.topic]
