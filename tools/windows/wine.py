"""A scratch Windows, under Wine."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.windows.build import run


def install_wine() -> None:
    """Install Debian's Wine, and the linker that `start_wine` needs, unless they are here."""
    if all(shutil.which(tool) for tool in ("wine", "wineserver", "ld")):
        return
    if not shutil.which("apt-get"):
        sys.exit("Testing the download needs 64-bit Wine and GNU binutils. Install them, then try again.")
    print("Installing Wine.", flush=True)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    if os.geteuid() != 0:
        apt.insert(0, "sudo")
    run(*apt, "update")
    # The preloader reserves the addresses that Windows programs need, before Linux can put anything else there.
    run(*apt, "install", "--yes", "--no-install-recommends", "wine", "wine64", "wine64-preloader", "binutils")


class Wine:
    """A Windows of its own in `folder`, which shares no files or settings with the user's."""

    def __init__(self, folder: Path) -> None:
        self.drive = folder / "prefix/drive_c"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),  # Wine makes the home folder's Documents its own
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            # No offers to download .NET or Gecko, no menu entries, and no browser of this computer's.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;winebrowser.exe=",
        }

    def name(self, path: Path) -> str:
        """Give a path on the C drive as Windows writes it."""
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def start(self, folder: Path, *command: str) -> subprocess.Popen[bytes]:
        """Start a Windows program in `folder`, with a pipe to it and one from it."""
        pipe, both = subprocess.PIPE, subprocess.STDOUT
        return subprocess.Popen(
            ["wine", *command], cwd=folder, env=self.environment, stdin=pipe, stdout=pipe, stderr=both
        )

    def control(self, *command: str, check: bool = True) -> None:
        """Run one of Wine's own tools. It gets no pipe, which the services that it starts would hold open."""
        nothing = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdin=nothing, stdout=nothing, stderr=nothing, check=check)


@contextmanager
def start_wine(folder: Path) -> Iterator[Wine]:
    """Start a Windows 10 in a new `folder`, and stop it and all its programs afterwards."""
    wine = Wine(folder)
    wine.drive.parent.mkdir(parents=True)
    try:
        wine.control("wineserver", "--persistent")
        wine.control("wine", "wineboot", "--init")
        wine.control("wine", "winecfg", "-v", "win10")
        # Wine 8 lacks this part of Windows 10, from which libraries written in Rust get random numbers.
        library = wine.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = folder / "bcryptprimitives.def"
            exports.write_text(f"LIBRARY {library.name}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports)
        yield wine
    finally:
        wine.control("wineserver", "--kill", check=False)
        wine.control("wineserver", "--wait", check=False)
