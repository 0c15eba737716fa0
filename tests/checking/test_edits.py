"""For each kind of slip, the line that was meant is among the changes that are tried."""

import ast

import pytest

from hanoi_lesson.checking.edits import LARGER, ONE_WORD, TYPING, Names, edits, statements_on


@pytest.mark.parametrize(
    "slip, meant, size",
    [
        ("print('{a} to {b}')", "print(f'{a} to {b}')", TYPING),
        ("move(n, 'A', b)", "move(n, a, b)", TYPING),
        ("move(n, 'A', 'C')", "move(n, a, b)", TYPING),
        ("while n > 0:", "if n > 0:", ONE_WORD),
        ("if n > 0:", "elif n > 0:", ONE_WORD),
        ("f(n - 1)", "yield from f(n - 1)", ONE_WORD),
        ("print(n)", "return (n)", ONE_WORD),
        ("return f(n - 1)", "f(n - 1)", ONE_WORD),
        ("if not a:", "if  a:", ONE_WORD),
        ("if a:", "if not a:", ONE_WORD),
        ("move(1, a, b)", "move(n, a, b)", ONE_WORD),
        ("if n < 9:", "if n < 10:", ONE_WORD),
        ("if n < 9:", "if n <= 9:", ONE_WORD),
        ("return f(a[:1])", "return f(a[1:])", ONE_WORD),
        ("b.append(a.pop(0))", "b.append(a.pop())", ONE_WORD),
        ("return", "return []", ONE_WORD),
        ("a = None", "a = []", ONE_WORD),
        ("move(n, a, b)", "pass", ONE_WORD),
        ("move(n, b, a)", "move(n, a, b)", ONE_WORD),
        ("g(n, a, b)", "f(n, a, b)", TYPING),
        ("if n == 0: return 1", "if n == 0: return 0", ONE_WORD),
        ("elif n == 0: return 1", "elif n == 1: return 1", ONE_WORD),
        ("else: f(a); f(b)  # twice", "else: f(a); f(a)", ONE_WORD),
        ("a *= f(n)", "a *= n + f(n)", LARGER),
        ("f(b, n, a)", "f(n, a, b)", LARGER),
        ("return f(n - 1) + 1", "return f(n - 1)", LARGER),
        ("a = n * f(n - 1)", "a = f(n - 1)", LARGER),
        ("return a[0] + f(a[1:])", "return f(a[1:]) + a[0]", LARGER),
        ("return f(n - 1, a)", "return f(a, n - 1)", ONE_WORD),
        ("return f(n - 1)", "return f(n - 1) * a", LARGER),
        ("return f(b[1:]) + [n] + f(a)", "return f(a) + [n] + f(b[1:])", LARGER),
        ("return [n] + b", "return a + ([n] + b)", LARGER),
        ("f(n - 1)", "a += f(n - 1)", LARGER),
        ("return f(a[1:])", "return 1 + f(a[1:])", LARGER),
    ],
)
def test_the_slip_is_undone(slip, meant, size):
    def meaning(line):
        return line.startswith("el"), [*map(ast.dump, statements_on(line))]

    tried = edits(slip, Names(["n", "a", "b"], "f", ["n"], given=["g"]))
    assert min(edit.size for edit in tried if meaning(edit.text) == meaning(meant)) == size
