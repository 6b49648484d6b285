"""Runs cricket-score from this folder, setting up what it needs the first time.

python3 run.py demo      try it on a made-up club
python3 run.py test      run the tests; further arguments go to pytest
python3 run.py ...       anything else goes to cricket-score
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent


def environment(name: str, extras: str = "") -> Path:
    """A virtual environment's Python. Once it is set up, no network is needed."""
    folder = HERE / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # An environment does not survive a move of this folder, and goes stale when the dependencies change.
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)).hexdigest()
    stamp = folder / "cricket-score.stamp"
    if python.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return python
    print(f"Setting up in {folder}. This needs the internet, once, and takes a minute or so.", file=sys.stderr)
    try:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt", clear=not python.exists())
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
        subprocess.run([str(python), *install], cwd=HERE, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
        stamp.write_text(wanted, encoding="ascii")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Setting up failed: {error}\nCheck the internet connection, and that you may write in this folder. "
            'On Debian or Ubuntu, Python also needs "sudo apt install python3-venv". Then try again.'
        )
    return python


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is how an older Python is told
        sys.exit("cricket-score needs Python 3.11 or later, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        command, folder = [str(environment(".venv-test", "[test]")), "-m", "pytest", *arguments[1:]], HERE
    else:
        command, folder = [str(environment(".venv")), "-P", "-m", "cricket_score", *arguments], Path.cwd()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program to answer
    return subprocess.call(command, cwd=folder)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
