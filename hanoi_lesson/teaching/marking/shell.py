"""IPython as a marking worker needs it: it runs cells as a kernel does, and shows nothing."""

import builtins
import os
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any, NoReturn

from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ... import cell_log, messages
from ...checking.functions import explain
from ...isolation.recompiling import LAZY_ANNOTATIONS
from ...messages import tr


class _NoDisplay(DisplayFormatter):
    """Nobody sees the cells' output, so none is made."""

    def format(self, *_: Any, **__: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class QuietShell(InteractiveShell):
    """`may_run` is asked before each statement. If it says no, the cell ends there."""

    may_run: Callable[[str], bool]  # it is given the name of the statement's file

    def init_display_formatter(self) -> None:
        self.display_formatter = _NoDisplay(parent=self)

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib` asks for this."""

    def system(self, command: str) -> None:
        """So that `!ls` is refused as a program."""
        os.system(command)

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """A cell's result has its error."""

    showsyntaxerror = showindentationerror = showtraceback

    async def run_code(self, code_obj: CodeType, *args: Any, **kwargs: Any) -> bool:
        """Gives whether the cell ends here."""
        if not self.may_run(code_obj.co_filename):
            return True
        return bool(await super().run_code(code_obj, *args, **kwargs))


def _no_input(*_: object) -> NoReturn:
    raise EOFError(tr("It waits for input(), and nobody is there to type."))


def _replace_what_would_wait_or_exit(shell: QuietShell) -> None:
    builtins.input = _no_input
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)


def _choose_languages_without_fonts() -> None:
    """The public `use_language` also loads matplotlib's fonts, which takes time."""
    vars(sys.modules["hanoi_lesson"])["use_language"] = messages.use_language


def _leave_out_the_search_for_cures() -> None:
    """It takes most of a wrong function's time, and only marks lines, which nobody will see."""
    explain.with_cures = lambda findings, subject, is_right: findings  # type: ignore[attr-defined]


def quiet_shell(may_run: Callable[[str], bool]) -> QuietShell:
    shell = QuietShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.may_run = may_run
    # The site's Python evaluates no annotation, so one that names nothing is no error there.
    shell.compile.flags |= LAZY_ANNOTATIONS
    _replace_what_would_wait_or_exit(shell)
    _choose_languages_without_fonts()
    _leave_out_the_search_for_cures()
    cell_log.watch()
    return shell
