"""What a solver's parameters mean, as far as their names tell."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..puzzle import ROLES

_WORDS = {
    "source": (
        "source src from frm fro start origin orig origen origem initial init begin beg quelle von"
        " depart"
    ),
    "auxiliary": (
        "auxiliary auxillary auxiliar aux spare helper help temp tmp temporary via buffer buf using"
        " use other extra intermediate inter through work scratch transit by with"
    ),
    "target": (
        "target tgt destination dest dst des destino to end goal final finish ziel nach arrivee"
    ),
    "size": "n num number count disks discs disk disc rings height size ndisks ndiscs",
    "extra": (
        "moves result results res out output steps log acc path depth level indent pegs towers rods"
        " state board"
    ),
}


def meaning(name: str) -> str | None:
    """The one thing that a parameter's name suggests, if there is one.

    >>> meaning("from_rod"), meaning("numDisks"), meaning("middle")
    ('source', 'size', None)
    """
    words = {word.lower() for word in re.findall(r"[A-Z]?[^\WA-Z\d_]+|[A-Z]+", name)}
    words |= {re.sub(r"(peg|pole|rod|tower|stack)$", "", word) for word in words}
    found = [kind for kind, known in _WORDS.items() if words & set(known.split())]
    return found[0] if len(found) == 1 else None


def told_roles(names: Iterable[str]) -> dict[str, str]:
    """The parameter for each role, if the names suggest them all; or else nothing."""
    meanings = {name: meaning(name) for name in names}
    roles = {role: name for role in ROLES for name in meanings if meanings[name] == role}
    left = [name for name in meanings if meanings[name] not in ROLES]
    if len(roles) == 2 and len(left) == 1:
        roles = {role: roles.get(role, left[0]) for role in ROLES}
    return roles if len(roles) == len(meanings) and {"source", "target"} <= roles.keys() else {}


def default_roles(names: Sequence[str]) -> dict[str, str]:
    """The roles that the names tell, or else those of the lesson's order."""
    return told_roles(names) or dict(zip(ROLES if len(names) == 3 else ROLES[::2], names))


def names_both_ends(roles: Mapping[str, str]) -> bool:
    """Whether the names of the source and the target both say so. That outranks what it does."""
    return all(meaning(roles.get(role, "")) == role for role in ("source", "target"))
