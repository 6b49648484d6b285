"""Files on their way between the browser and the club: uploads, and downloads that had to be made first."""

import os
import re
import secrets
import shutil
import threading
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

_MOST_KEPT = 12


class Scratch:
    """A private temporary folder, which keeps the last few files and goes when the server stops."""

    def __init__(self) -> None:
        self._files: dict[str, Path] = {}
        self._lock = threading.Lock()

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="cricket-score-", ignore_cleanup_errors=True)

    def new(self, name: str) -> Path:
        """Give a place for a file, with a harmless form of this name. Its folder's name is its key."""
        with self._lock:
            path = Path(
                self._folder.name, secrets.token_hex(8), re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "file"
            )
            path.parent.mkdir()
            self._files[path.parent.name] = path
            if len(self._files) > _MOST_KEPT:
                shutil.rmtree(self._files.pop(next(iter(self._files))).parent, ignore_errors=True)
            return path

    def find(self, key: str) -> Path | None:
        """Find the file that has a key, if it has been written and is still kept."""
        path = self._files.get(key)
        return path if path and path.is_file() else None

    def without_folders(self, text: str) -> str:
        """Call the files in a message by their bare names, which are all that the user knows of them."""
        for path in list(self._files.values()):
            text = text.replace(f"{path.parent}{os.sep}", "")
        return text

    def clear(self) -> None:
        """Delete every file, since they hold children's names."""
        if self._files:
            self._folder.cleanup()
