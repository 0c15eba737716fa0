"""Keeps this process inside its scratch folder, with no network and no other programs.

An audit hook does so on every system, and names what it refuses. It sees only what goes through
Python's own library. Landlock, on Linux, makes the kernel enforce most of the same rules.
"""

import ctypes  # libraries import it too, and importing it does what the hook refuses
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from ...messages import tr, translatable

MOST_MEMORY = 2**30  # bytes, so that a list that grows for ever costs a line, and not the machine
_PR_SET_PDEATHSIG = 1  # asks Linux for a signal when the parent ends
_LARGEST_FILE = 50 * 2**20
_PACKAGE = Path(__file__).resolve().parents[2]
# Python's compiled modules load libraries from these, and matplotlib its fonts.
_SYSTEM_FOLDERS = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share"]
_SYSTEM_FOLDERS += ["/System/Library/Fonts", "/Library/Fonts", "C:/Windows/Fonts"]
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

_READ = translatable("Refused: reading {what}.")
_CHANGE = translatable("Refused: changing {what}.")
_PROGRAM = translatable("Refused: starting or stopping a program ({what}).")
_NETWORK = translatable("Refused: using the network ({what}).")
_OTHER = translatable("Refused: {what}.")

_LISTS_A_FOLDER = {"os.listdir", "os.scandir", "os.chdir"}
_CHANGES_A_FILE = {
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.chmod", "os.chown"),
    *("os.utime", "os.chflags", "os.setxattr", "os.removexattr", "shutil.rmtree"),
}
_NEVER = {
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.spawn"), _PROGRAM),
    **dict.fromkeys(("os.posix_spawn", "os.fork", "os.forkpty", "os.startfile"), _PROGRAM),
    **dict.fromkeys(("_winapi.CreateProcess", "_winapi.OpenProcess", "webbrowser.open"), _PROGRAM),
    **dict.fromkeys(("os.kill", "os.killpg"), _PROGRAM),
    **dict.fromkeys(("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"), _NETWORK),
    **dict.fromkeys(("socket.getaddrinfo", "socket.getnameinfo"), _NETWORK),
    **dict.fromkeys(("socket.gethostbyname", "socket.gethostbyaddr"), _NETWORK),
    # Each of these reaches files in a way that the hook cannot follow.
    **dict.fromkeys(("os.link", "os.symlink", "sqlite3.connect", "_winapi.CreateFile"), _OTHER),
    **dict.fromkeys(("ctypes.dlopen", "ctypes.dlsym", "ctypes.call_function"), _OTHER),
    **dict.fromkeys(("_winapi.CopyFile2", "_winapi.CreateJunction"), _OTHER),
    **dict.fromkeys(("resource.setrlimit", "resource.prlimit"), _OTHER),
    # Windows' registry may be read, as importing pyplot does.
    **dict.fromkeys(("winreg.CreateKey", "winreg.SetValue", "winreg.DeleteKey"), _OTHER),
    **dict.fromkeys(("winreg.DeleteValue", "winreg.LoadKey", "winreg.SaveKey"), _OTHER),
}
_WATCHED = frozenset({"open", *_LISTS_A_FOLDER, *_CHANGES_A_FILE, *_NEVER})


def _pythons_own_folders() -> list[Path]:
    """Not all of sys.path: that may hold a clone of this project, with a teacher's files in it."""
    homes = [Path(prefix).resolve() for prefix in (sys.prefix, sys.base_prefix)]
    searched = [Path(entry).resolve() for entry in sys.path]
    inside = [path for path in searched if any(home in path.parents for home in homes)]
    installed_to = [path for path in searched if any(path.glob("*.dist-info"))]  # as with --user
    libraries = [Path(os.__file__).parent, *(home / "lib" for home in homes)]
    folders = [*inside, *installed_to, *libraries, _PACKAGE]
    return [folder.resolve() for folder in folders if folder.resolve() not in homes]


def end_with(parent: int) -> None:
    """On Linux, this process ends if that one is killed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:  # it has gone already
            os._exit(1)


def _limit_resources(seconds: int) -> None:
    """The time is limited here too, in case `mark` is killed before it can end this process."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_DATA: MOST_MEMORY, resource.RLIMIT_FSIZE: _LARGEST_FILE}
        limits |= {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # there is a lower limit already
                resource.setrlimit(kind, (most, most))


def _apply_landlock(scratch: Path, readable: list[Path]) -> None:
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False).allow_read(*filter(Path.is_dir, readable))
    rules.allow_read_write(scratch).add_path_rule(scratch, access=AccessFs.REFER)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.apply()


def _add_hook(scratch: Path, readable: list[Path], report: Callable[[str], None]) -> None:
    def refuse(message: str, what: object) -> NoReturn:
        report(text := tr(message, what=what))
        raise PermissionError(text)

    def require(given: Any, folders: list[Path], message: str) -> None:
        """A file given by its number is refused: there is no telling where it is."""
        name = given if isinstance(given, int) else os.fsdecode(given or ".")
        path = None if isinstance(name, int) else Path(os.path.realpath(name))
        if name != os.devnull and not (path and any(map(path.is_relative_to, folders))):
            refuse(message, name)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED:
            return
        if event in _NEVER:
            refuse(_NEVER[event], event)
        elif event == "os.mkdir" and arguments[2] == -1 and os.path.isdir(arguments[0]):
            pass  # libraries make sure of their folders in this way, and it changes nothing
        elif event in _CHANGES_A_FILE:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                require(path, [scratch], _CHANGE)
        elif isinstance(arguments[0], int):
            pass  # it was judged when it was opened
        elif event == "open" and arguments[2] & _WRITING:
            require(arguments[0], [scratch], _CHANGE)
        else:
            # A path may be relative to an open folder, and the hook is not told which.
            opens_a_folder = event == "open" and os.path.isdir(arguments[0])
            require(arguments[0], [scratch] if opens_a_folder else [scratch, *readable], _READ)

    if module := sys.modules.get("_posixsubprocess"):  # multiprocessing uses it, with no event
        vars(module)["fork_exec"] = lambda *_: refuse(_PROGRAM, "fork_exec")
    sys.addaudithook(hook)


def confine(
    scratch: Path,
    also_readable: list[Path],
    seconds: int,
    with_landlock: bool,
    report: Callable[[str], None],
) -> None:
    """From now on, only `scratch` can be changed. `report` is told of each refusal."""
    system = [Path(name).resolve() for name in _SYSTEM_FOLDERS if os.path.isdir(name)]
    readable = [*_pythons_own_folders(), *system, *also_readable]
    searchable = [
        path for path in sys.path if any(map(Path(path).resolve().is_relative_to, readable))
    ]
    _limit_resources(seconds)
    if with_landlock:
        _apply_landlock(scratch, readable)
    sys.path[:] = [str(scratch), *searchable]
    _add_hook(scratch, readable, report)
