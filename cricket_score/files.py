"""Writing a file whole or not at all, and finding the templates and examples that come with the product."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from cricket_score.errors import Refused
from cricket_score.names import printable

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
EXAMPLES = _ROOT / "examples"


_FULL = "the disk is full. Free some space, or save it on another disk."
_REASONS = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EROFS: "the disk is read-only. Save it somewhere else.",
    errno.ENAMETOOLONG: "its name is too long. Choose a shorter one.",
    errno.EINVAL: "this disk does not allow that name. Choose one of letters and digits.",
}


def save(path: Path, content: bytes) -> None:
    """Put `content` at `path`, or refuse and leave whatever was there as it was."""
    try:
        _save(path, content)
    except OSError as error:
        reason = _REASONS.get(error.errno or 0, f"{error.strerror or error}. Try somewhere else.")
        raise _refusal(path, reason) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        why = "a file has that name" if path.is_file() else error.strerror
        raise Refused(printable(f"Cannot make the folder {path}: {why}. Choose another.")) from error


def _save(path: Path, content: bytes) -> None:
    if path.is_dir():
        raise _refusal(path, "it is a folder. Add a name for the file.")
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # a pipe or a device, which must not be replaced
        return
    target = Path(os.path.realpath(path))  # a link keeps pointing at its file
    if not target.parent.is_dir():
        raise _refusal(path, f"there is no folder {target.parent}. Make it first, or choose another.")
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise _refusal(path, "the file is read-only. Allow changes to it, or choose another name.")

    draft = target.with_name(f".cricket-score-{os.urandom(6).hex()}.tmp")
    reason = "its folder is read-only. Save it somewhere else."
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # memory sticks have no permissions to keep
                draft.chmod(mode)
        reason = "it is open in another program. Close it there and try again, or choose another name."
        draft.replace(target)
    except PermissionError as error:
        raise _refusal(path, reason) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _refusal(path: Path, reason: str) -> Refused:
    return Refused(printable(f"Cannot save {path}: {reason}"))
