"""Putting a site in a folder that may also hold the user's own files."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from cricket_score.english import listed
from cricket_score.errors import Refused
from cricket_score.files import save
from cricket_score.names import printable

LIST = "published.txt"
_HEADING = "Written by cricket-score publish, which replaces or removes the files below and no others."
_OURS = re.compile(r"[a-z0-9-]+\.(html|pdf|css)")


def replace_pages(folder: Path, files: Mapping[str, bytes]) -> int:
    """Gives how many of the last publication's files were no longer wanted."""
    try:
        if folder.exists() and not folder.is_dir():
            raise Refused(printable(f"{folder} is a file. Name a folder for the pages."))
        before = _published(folder)
        if foreign := [name for name in files if name not in before and _there(folder / name)]:
            raise _in_the_way(folder, foreign)
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, {*before, *files})  # first, so that a publication cut short can be run again
        for name, content in files.items():
            if not ((folder / name).is_file() and (folder / name).read_bytes() == content):
                save(folder / name, content)
        stale = [name for name in before if name not in files and (folder / name).is_file()]
        for name in stale:
            (folder / name).unlink()
        _list(folder, files)
    except OSError as error:
        where = error.filename or folder
        raise Refused(printable(f"Cannot publish to {where}: {error.strerror}. Choose another folder.")) from error
    return len(stale)


def _there(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _published(folder: Path) -> set[str]:
    if not _there(folder / LIST):
        return set()
    lines = (folder / LIST).read_text(encoding="utf-8", errors="replace").splitlines()
    if lines[:1] != [_HEADING]:
        raise _in_the_way(folder, [LIST])
    return set(filter(_OURS.fullmatch, lines))


def _list(folder: Path, names: Collection[str]) -> None:
    save(folder / LIST, "\n".join([_HEADING, *sorted(names), ""]).encode("utf-8"))


def _in_the_way(folder: Path, names: list[str]) -> Refused:
    return Refused(
        printable(
            f"{folder} has files that publish did not write, and would replace: {listed(names[:5])}. "
            f"Move them, or name a folder of its own, such as {folder / 'cricket'}."
        )
    )
