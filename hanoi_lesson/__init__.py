"""Solvers, a call tracer, pictures and a checker, for a lesson on recursion."""

import lazy_loader

from . import cell_log

cell_log.watch()  # from now on, so that a check can tell when the cell with an answer has failed

# __init__.pyi lists the public names. Each is imported on first use, so the package starts at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
