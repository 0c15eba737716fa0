"""The small changes to one line that would undo an ordinary slip, made on its syntax."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import combinations, permutations, product
from typing import Any, NamedTuple
from warnings import catch_warnings

# The sizes of changes. The smaller is the likelier.
TYPING, ONE_WORD, LARGER, MISSING_PART = range(4)


class Edit(NamedTuple):
    text: str  # the line, changed
    size: int


class Names(NamedTuple):
    """What an edit may put in a line."""

    variables: Sequence[str]
    function: str  # the one that the line is in
    parameters: Sequence[str]
    given: Sequence[str] = ()  # the lesson's functions that it calls, perhaps in place of itself


_SIGNS: list[Mapping[type, str]] = [
    {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Div: "/", ast.Mod: "%"},
]
_OPPOSITES = {"min": "max", "any": "all", "append": "extend"}
_OPPOSITES |= {other: word for word, other in _OPPOSITES.items()}
_SIMPLE = ["0", "1", "''", "[]", "[[]]", "['']", "True", "False"]
_PIECES = ["[1:]", "[:-1]", "[0]", "[-1]", "[1:-1]"]
_SMALLER = [" - 1", " - 2", " // 10", "[1:]", "[:-1]", "[1:-1]", "[0]", "[1]", "[2]"]
_FORGOTTEN_ENDS = [" + 1", " - 1", " + 2", " % 2", " % 10", " // 2", " // 10", " + ' '"]
_HOLE = "__hole__"


def statements_on(line: str) -> list[ast.stmt]:
    """There are none if it is only a part of one. An opened block is empty, and `elif` is `if`."""
    text = line.strip().removeprefix("else:").strip()
    text = text.removeprefix("el") if text.startswith("elif") else text
    for whole in text, f"{text}\n pass":
        with suppress(SyntaxError, ValueError), catch_warnings(action="ignore"):
            return ast.parse(whole).body
    return []


def _code(node: ast.AST) -> str:
    """An expression as text that can stand anywhere."""
    return f"({ast.unparse(node)})"


def _one_of(forms: Sequence[str], names: Sequence[str]) -> list[str]:
    return [form.format(name) for form in forms for name in names]


def _other_signs(sign: ast.AST) -> list[str]:
    family = next((signs for signs in _SIGNS if type(sign) in signs), _SIGNS[1])
    return [text for kind, text in family.items() if kind is not type(sign)]


def _for_a_constant(value: Any, names: Names) -> Iterator[Edit]:
    if type(value) is int:
        near = [*map(str, [value - 1, value + 1, 0, 1, 2, 3, -1])]
        others = near + _one_of(["{}", "{} - 1", "{}[0]"], names.variables)
        yield from (Edit(other, ONE_WORD) for other in others)
        return
    if isinstance(value, str):
        if "{" in value:
            yield Edit(f"f{value!r}", TYPING)
        if value.isalnum() or value.isidentifier():
            yield from (Edit(bare, TYPING) for bare in [value, *names.variables])
    yield from (Edit(other, ONE_WORD) for other in _SIMPLE)


def _for_a_variable(name: str, names: Names) -> Iterator[Edit]:
    for other in [*names.variables, f"{name} - 1", f"{name} + 1", "1", "0"]:
        yield Edit(other, ONE_WORD)
    pieces = [name + piece for piece in _PIECES]
    for other in [*pieces, f"[{name}]", f"len({name})", f"str({name})", f"{name} // 2"]:
        yield Edit(other, LARGER)


def _for_a_call(call: ast.Call, names: Names) -> Iterator[Edit]:
    function = ast.unparse(call.func)
    given = [*map(ast.unparse, call.args)]
    keywords = [*map(ast.unparse, call.keywords)]

    def with_arguments(arguments: Sequence[str], called: str = function) -> str:
        return f"{called}({', '.join([*arguments, *keywords])})"

    owner, dot, word = function.rpartition(".")
    if word in _OPPOSITES:
        yield Edit(with_arguments(given, owner + dot + _OPPOSITES[word]), ONE_WORD)
    if word == "pop":
        yield Edit(with_arguments([] if given else ["0"]), ONE_WORD)
    if function in names.given:
        yield Edit(with_arguments(given, names.function), TYPING)
    if function == "print" and [*map(type, call.args)] == [ast.Call]:
        yield Edit(given[0], TYPING)
    yield from (Edit(with_arguments(order), size) for order, size in _reordered(given))

    for at, name in product(range(len(given) + 1), names.variables[:4]):  # one was left out
        yield Edit(with_arguments([*given[:at], name, *given[at:]]), MISSING_PART)

    # Two or three pegs in quotes are one slip.
    quoted = [at for at, node in enumerate(call.args) if isinstance(getattr(node, "value", 0), str)]
    if 2 <= len(quoted) <= 3:
        for variables in permutations(names.variables[:5], len(quoted)):
            new = dict(zip(quoted, variables))
            arguments = [new.get(at, old) for at, old in enumerate(given)]
            yield Edit(with_arguments(arguments), TYPING)
    if 2 <= len(given) <= 4 and all(text.isalnum() or text.isidentifier() for text in given):
        for variables in permutations(names.variables[:4], len(given)):
            yield Edit(with_arguments(variables), LARGER)

    whole = _code(call)
    for start in ["1 + ", *_one_of(["{} + ", "{} * ", "{}[0] + "], names.variables)]:
        yield Edit(start + whole, LARGER)
    yield from (Edit(f"{whole} + {name}[0]", LARGER) for name in names.variables)


def _reordered(items: Sequence[str]) -> Iterator[tuple[list[str], int]]:
    """The items with two of them swapped, or with three neighbours turned round."""
    for one, other in combinations(range(min(len(items), 8)), 2):
        swapped = [*items]
        swapped[one] = items[other]
        swapped[other] = items[one]
        yield swapped, ONE_WORD
    for start in range(len(items) - 2):
        a, b, c = items[start : start + 3]
        for turned in [b, c, a], [c, a, b]:
            yield [*items[:start], *turned, *items[start + 3 :]], LARGER


def _for_an_expression(node: ast.expr, names: Names) -> Iterator[Edit]:
    """What may have been meant in the place of this piece of a line."""
    match node:
        case ast.Constant(value):
            yield from _for_a_constant(value, names)
        case ast.Name(name) if name in names.variables:
            yield from _for_a_variable(name, names)
        case ast.Call():
            yield from _for_a_call(node, names)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            a = _code(left)
            b = _code(right)
            yield from (Edit(f"{a} {other} {b}", ONE_WORD) for other in _other_signs(sign))
            if isinstance(node, ast.BinOp):
                swapped = ast.unparse(ast.BinOp(right, node.op, left))
                yield from (Edit(other, LARGER) for other in [a, b, swapped, f"max({a}, {b})"])
                yield Edit(f"[{a}, {b}]", LARGER)
            if isinstance(node, ast.BinOp) and isinstance(left, ast.BinOp):
                ends_swapped = ast.BinOp(ast.BinOp(right, left.op, left.right), node.op, left.left)
                yield Edit(ast.unparse(ends_swapped), LARGER)
        case ast.BoolOp(sign, values):
            word = " or " if isinstance(sign, ast.And) else " and "
            yield Edit(word.join(map(_code, values)), ONE_WORD)
        case ast.UnaryOp(_, value):
            yield Edit(_code(value), ONE_WORD)
        case ast.Subscript(value):
            yield from (Edit(_code(value) + piece, ONE_WORD) for piece in [*_PIECES, ""])
        case ast.List([]):
            yield from (Edit(other, ONE_WORD) for other in _SIMPLE)
        case ast.List(items) | ast.Tuple(items):
            brackets = "[{}]" if isinstance(node, ast.List) else "({})"
            for order, size in _reordered([*map(_code, items)]):
                yield Edit(brackets.format(", ".join(order)), size)
        case ast.Yield(ast.expr() as value):
            yield Edit(f"(yield from {_code(value)})", ONE_WORD)
        case ast.YieldFrom(value):
            yield Edit(f"(yield {_code(value)})", ONE_WORD)


def _left_out_of(node: ast.expr, names: Names) -> Iterator[Edit]:
    """This piece with a part put in that was forgotten: a term, or a recursive call."""
    piece = _code(node)
    texts = [piece + end for end in _FORGOTTEN_ENDS]
    texts += [piece + end for end in _one_of([" + {}", " - {}", " * {}"], names.variables)]
    texts.append(f"{names.function}{piece}")
    if isinstance(node, ast.Call) and ast.unparse(node.func) == names.function:
        texts += _smaller_calls(names)
    return (Edit(text, MISSING_PART) for text in texts)


def _smaller_calls(names: Names) -> Iterator[str]:
    """Calls in which one argument is made smaller, or all are."""
    choices = [*([name] for name in names.parameters), names.parameters]
    for smaller, chosen in product(_SMALLER, choices):
        arguments = (name + smaller if name in chosen else name for name in names.parameters)
        yield f"{names.function}({', '.join(arguments)})"


def _for_a_value(start: str, value: ast.expr, names: Names) -> Iterator[Edit]:
    """Changes to the whole of what is returned or assigned. `start` is the text before it."""
    whole = _code(value)
    forms = [f"[{whole}]", *(whole + end for end in _one_of([" + {}", " * {}"], names.variables))]
    forms += [f"{name} + {whole}" for name in names.variables]
    yield from (Edit(f"{start} {form}", LARGER) for form in forms)

    terms = ["1", "2", "' '", *_smaller_calls(names)]
    terms += _one_of(["{}", "{}[0]", "{}[-1]", "[{}[0]]", "{} % 10"], names.variables)
    for term in terms:
        yield Edit(f"{start} {term}", MISSING_PART)
        for sign in "+*":
            yield Edit(f"{start} {whole} {sign} {term}", MISSING_PART)
            yield Edit(f"{start} {term} {sign} {whole}", MISSING_PART)


def _for_a_statement(node: ast.stmt, names: Names) -> Iterator[Edit]:
    """What may have been meant in the place of a statement that opens no block."""
    yield Edit("pass", ONE_WORD)
    if isinstance(node, ast.Return | ast.Pass):
        yield Edit("return", ONE_WORD)
        yield from (Edit(f"return {other}", ONE_WORD) for other in [*_SIMPLE, *names.variables])
    match node:
        case ast.Return(ast.expr() as value):
            yield from (Edit(word + _code(value), ONE_WORD) for word in ("", "yield ", "print"))
            yield from _for_a_value("return", value, names)
        case ast.Expr(value):
            for word in "return ", "yield ", "yield from ":
                yield Edit(word + _code(value), ONE_WORD)
            if isinstance(value, ast.Call) and ast.unparse(value.func) == "print":
                yield Edit(f"return {', '.join(map(_code, value.args))}", ONE_WORD)
            for start in _one_of(["{} = ", "{} += "], names.variables):
                yield Edit(start + _code(value), LARGER)
        case ast.Assign([target], value) | ast.AugAssign(target, _, value):
            for sign in "=", "+=", "-=", "*=":
                yield Edit(f"{ast.unparse(target)} {sign} {_code(value)}", ONE_WORD)
            own_sign = ast.unparse(node).removeprefix(ast.unparse(target)).split()[0]
            yield from _for_a_value(f"{ast.unparse(target)} {own_sign}", value, names)


def _for_a_test(node: ast.If | ast.While, word: str) -> Iterator[Edit]:
    test = _code(node.test)
    yield Edit(f"{word} not {test}:", ONE_WORD)
    if word == "while":
        yield Edit(f"if {test}:", ONE_WORD)
    else:
        yield from (Edit(f"{other} {test}:", ONE_WORD) for other in ("if", "elif", "while"))


def _with_a_hole(node: Any, piece: ast.AST) -> Any:
    """A copy of the syntax, with a name in the place of this piece."""
    if node is piece:
        return ast.Name(_HOLE)
    if isinstance(node, list):
        return [_with_a_hole(item, piece) for item in node]
    if not isinstance(node, ast.AST):
        return node
    twin = copy(node)
    for field, value in ast.iter_fields(node):
        setattr(twin, field, _with_a_hole(value, piece))
    return twin


def _pieces(statement: ast.stmt) -> list[ast.expr]:
    """The expressions that give a value. A function's name and an f-string's text do not."""
    nodes = [*ast.walk(statement)]
    skipped: list[ast.AST] = [node.func for node in nodes if isinstance(node, ast.Call)]
    skipped += [part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values]
    pieces = [node for node in nodes if isinstance(node, ast.expr) and node not in skipped]
    return [
        piece
        for piece in pieces
        if not isinstance(piece, ast.Slice) and type(getattr(piece, "ctx", None)) is not ast.Store
    ]


def _for_pieces(statement: ast.stmt, names: Names) -> Iterator[Edit]:
    """Changes to each expression in a statement. Of a block, only the first line is written."""
    for piece in _pieces(statement):
        frame = ast.unparse(_with_a_hole(statement, piece)).partition("\n")[0]
        for edit in [*_for_an_expression(piece, names), *_left_out_of(piece, names)]:
            yield edit._replace(text=frame.replace(_HOLE, f"({edit.text})"))


def _for_a_row(row: list[ast.stmt], names: Names) -> Iterator[Edit]:
    """Changes to simple statements that share a line."""
    texts = [*map(ast.unparse, row)]
    for index, statement in enumerate(row):
        for edit in [*_for_a_statement(statement, names), *_for_pieces(statement, names)]:
            yield edit._replace(text="; ".join([*texts[:index], edit.text, *texts[index + 1 :]]))


def _for_a_block(opener: Any, is_elif: bool, names: Names) -> Iterator[Edit]:
    """Changes to a line that opens a block, and to what follows its colon."""
    row = [statement for statement in opener.body if statement.lineno == 1]
    after = "; ".join(map(ast.unparse, row))
    opener.body = [ast.Pass()]
    prefix = "el" if is_elif else ""
    header = prefix + ast.unparse(opener).partition("\n")[0]
    if isinstance(opener, ast.If | ast.While):
        for edit in _for_a_test(opener, header.partition(" ")[0]):
            yield edit._replace(text=f"{edit.text} {after}")
    for edit in _for_pieces(opener, names):
        yield edit._replace(text=f"{prefix}{edit.text} {after}")
    for edit in _for_a_row(row, names):
        yield edit._replace(text=f"{header} {edit.text}")


def edits(line: str, names: Names) -> Iterator[Edit]:
    """Changes to a line, given without its indentation. Some are not Python, and many are alike."""
    row = statements_on(line)
    if row and hasattr(row[0], "body"):
        yield from _for_a_block(row[0], line.startswith("elif"), names)
    else:
        prefix = "else: " if line.startswith("else:") else ""
        yield from (edit._replace(text=prefix + edit.text) for edit in _for_a_row(row, names))
