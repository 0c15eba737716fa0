"""Which names a piece of code binds at its top level. The whole package asks here."""

import ast
import re
import symtable
from functools import lru_cache
from warnings import catch_warnings


class _WithOwnScopes(ast.NodeTransformer):
    """From Python 3.12, a comprehension's variables stand in the table of the code around it."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return ast.GeneratorExp(node.elt, node.generators)
        if isinstance(node, ast.DictComp):
            return ast.GeneratorExp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        return node


def _meant_by_broken_code(source: str) -> list[str]:
    """The names at the margin that follow `def` or `class`, or stand before `=`."""
    margin = "".join(re.findall(r"(?m)^([ \t]*)\S", source)[:1])  # IPython takes that off
    definition = r"(?:def|class)\s+(\w+)|(?!else|try)(\w+)\s*(?::[^=\n]+)?[=＝](?!=)"
    matches = re.findall(rf"(?m)^(?:{margin})?(?:{definition})", source)
    return [*dict.fromkeys(function or value for function, value in matches)]


@lru_cache(maxsize=4096)
def names_bound(source: str, with_imports: bool = False) -> tuple[str, ...]:
    """In the order in which they first appear. Code with a syntax error gives those that it meant.

    >>> names_bound("import math\\nwith open('f') as file:\\n    a, b = [x for x in file]")
    ('file', 'a', 'b')
    >>> names_bound(" moves: int = 7\\n def total(n)\\n     rest = 1")
    ('moves', 'total')
    """
    try:
        with catch_warnings(action="ignore"):
            code = ast.unparse(_WithOwnScopes().visit(ast.parse(source)))
            symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return tuple(_meant_by_broken_code(source))
    bound = (one for one in symbols if one.is_assigned() or (with_imports and one.is_imported()))
    names = (symbol.get_name() for symbol in bound)
    return tuple(name for name in names if not name.startswith("__"))  # Python adds some of its own
