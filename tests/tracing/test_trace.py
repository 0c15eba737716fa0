from collections import OrderedDict, defaultdict, deque, namedtuple

import pytest
from support.oracle import LESSON, define, shortest

from hanoi_lesson import solve, trace
from hanoi_lesson.tracing.copying import Copier


def names(run):
    return [repr(call) for call in run.calls]


def test_the_lessons_function():
    run = trace(define(LESSON), 2, "A", "B", target="C")
    assert names(run) == ["hanoi(2, 'A', 'B', 'C')", "hanoi(1, 'A', 'C', 'B')", "hanoi(1, 'B', 'A', 'C')"]
    assert run.root.arguments == {"n": 2, "source": "A", "auxiliary": "B", "target": "C"}
    assert (run.root.children, run.depth, run.result, run.error) == (run.calls[1:], 2, None, None)
    assert run.output.splitlines() == ["Move disk {} from {} to {}".format(*move) for move in shortest(2)]


@pytest.mark.parametrize(
    "source, expected, result",
    [
        ("def f(n): return n == 0 or g(n - 1)\ndef g(n): return n != 0 and f(n - 1)", "f(2) g(1) f(0)", True),
        ("def f(n):\n def go(k): return k and k + go(k - 1)\n return go(n)", "f(2) go(2) go(1) go(0)", 3),
        ("f = lambda n: n and n + f(n - 1)", "<lambda>(2) <lambda>(1) <lambda>(0)", 3),
        ("class T:\n def f(self, n): return n and self.f(n - 1)\nf = T().f", "f(T,2) f(T,1) f(T,0)", 0),
        ("def f(n): return 1 + sum([f(k) for k in range(n)])", "f(2) f(0) f(1) f(0)", 4),
        ("def f(n):\n if n:\n  yield from f(n - 1)\n  yield n", "f(2) f(1) f(0)", [1, 2]),
        ("def d(g):\n def w(*a): return g(*a)\n return w\n@d\ndef f(n): return n and f(n - 1)", "f(2) f(1) f(0)", 0),
        ("def add(s): s.add(1)\ndef f(n):\n add(set())\n return n and f(n - 1)", "f(2) f(1) f(0)", 0),
        ("import copy\ndef f(n): return copy.deepcopy([[n]])", "f(2)", [[2]]),
        ("f = abs", "abs(2)", 2),
    ],
)
def test_the_tree_holds_the_recursive_functions(source, expected, result):
    run = trace(define(source, "f"), 2)
    assert ([name.replace(" ", "") for name in names(run)], run.result) == (expected.split(), result)


def test_a_solver_from_the_package_can_be_traced():
    run = trace(solve, 3)
    assert (len(run.calls), run.result) == (8, shortest(3))


def test_arguments_are_as_they_were_on_entry():
    run = trace(define("def f(xs):\n if xs[0]:\n  xs[0].pop()\n  f(xs)", "f"), [[1, 2]])
    assert [call.arguments["xs"] for call in run.calls] == [[[1, 2]], [[1]], [[]]]


def test_a_cache_is_cleared_and_a_hit_is_no_call():
    fib = define("import functools\n@functools.cache\ndef fib(n): return n if n < 2 else fib(n-1) + fib(n-2)", "fib")
    assert names(trace(fib, 4)) == names(trace(fib, 4)) == ["fib(4)", "fib(3)", "fib(2)", "fib(1)", "fib(0)"]


def test_a_crash_keeps_the_trace_so_far():
    run = trace(define("def f(n):\n print(n)\n return f(n - 1) if n else 1 / 0", "f"), 2)
    assert (len(run.calls), run.output, type(run.error)) == (3, "2\n1\n0\n", ZeroDivisionError)


def test_a_generator_that_delegates_and_yields_on_one_line_is_one_call():
    run = trace(define("def f(n):\n if n: yield from f(n - 1); yield n; yield from f(n - 1)", "f"), 2)
    assert names(run) == ["f(2)", "f(1)", "f(0)", "f(0)", "f(1)", "f(0)", "f(0)"] and run.result == [1, 2, 1]


def test_events_record_changed_variables_and_printed_text():
    run = trace(define("def f(n, row):\n k = n + 1\n row.append(k)\n print(k)\n del k", "f"), 1, [])
    told = [
        (line, {name: held and held.value for name, held in value.items()} if kind == "variables" else value)
        for kind, _, line, value in run.events
        if kind in ("variables", "print")
    ]
    assert told == [(1, {"n": 1, "row": []}), (2, {"k": 2}), (3, {"row": [2]}), (4, "2"), (4, "\n"), (5, {"k": None})]


def test_a_waiting_call_sees_a_change_to_the_list_that_it_shares():
    run = trace(define("def f(n, row):\n if n: f(0, row); f(0, row[:])\n else: row[0] += 1", "f"), 1, [0])
    rows = [(run.calls.index(e.call), *e.value["row"]) for e in run.events if e.kind == "variables"]
    assert rows == [(0, [0], 0), (1, [0], 0), (0, [1], 0), (1, [1], 0), (2, [1], 1), (2, [2], 1)]


@pytest.mark.parametrize(
    "line, waited_for",
    [
        ("return len('塔') * f(n - 1) + f(0)", ["f(n - 1)", "f(0)"]),
        ("return sum([f(k) for k in range(n)])", ["f(k)"]),
        ("return 1 + (lambda *a: f(n - 1))()", ["(lambda *a: f(n - 1))()"]),
    ],
)
def test_a_call_knows_the_expression_that_waits_for_it(line, waited_for):
    run = trace(define(f"def f(n):\n if not n: return 1\n {line}", "f"), 1)
    spans = [child.span for child in run.root.children]
    assert [f" {line}".encode()[span.column : span.end_column].decode() for span in spans] == waited_for


def test_a_long_run_says_where_its_variables_stop():
    kinds = [event.kind for event in trace(define("def f(n):\n while n: n -= 1", "f"), 100_000).events]
    assert kinds.count("untracked") == 1 and "variables" not in kinds[kinds.index("untracked") :]


def test_the_result_of_a_call_is_refused():
    with pytest.raises(TypeError, match="function itself"):
        trace(None)


@pytest.mark.parametrize(
    "make, inner",
    [
        (lambda: defaultdict(list, all=[]), lambda seen: seen["all"]),
        (lambda: OrderedDict(all=[]), lambda seen: seen["all"]),
        (lambda: deque([[]], maxlen=1), lambda seen: seen[0]),
        (lambda: namedtuple("Seen", "all")([]), lambda seen: seen.all),
    ],
)
def test_a_subclass_of_a_container_is_recorded_as_it_was_on_entry(make, inner):
    def note(n, seen):
        inner(seen).append(n)
        if n:
            note(n - 1, seen)

    assert [inner(call.arguments["seen"]) for call in trace(note, 2, make()).calls] == [[], [2], [2, 1]]


def test_a_list_that_holds_one_list_many_times_is_copied_with_little_work():
    rows = []
    for _ in range(60):
        rows = rows + [rows]
    copier = Copier()
    twin = copier.copy(rows)
    rows[3].append("later")
    assert twin[3] == [[], [[]], [[], [[]]]] and copier.items < 5 * 60**2
