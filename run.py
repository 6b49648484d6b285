"""Runs cricket-score from this folder, setting up what it needs the first time.

python3 run.py demo      try it on a made-up club
python3 run.py test      run the tests; further arguments go to pytest
python3 run.py package   build the download for Windows
python3 run.py ...       anything else goes to cricket-score
"""

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent


def read_requirements(extra: str = "") -> "list[str]":
    """List the libraries that cricket-score needs, with those of an extra such as "test"."""
    import tomllib  # here, because an older Python must get as far as being told so

    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"][extra] if extra else [])]


def explain_failed_install() -> str:
    """Say why the libraries could not be installed, and what to do."""
    if sysconfig.get_platform() == "win-arm64":
        return (
            "This Python is for Windows on ARM, for which uharfbuzz, one of the libraries, has no ready-made build. "
            'Windows 11 also runs the Python marked "64-bit": install that, delete the .venv folders here, '
            "and try again with it. Or use the download for Windows, which needs no Python."
        )
    return (
        "The reason is above. If it could not connect, check the internet connection and try again. If it could not "
        "build a library, there is no ready-made one for this Python: delete the .venv folders here, and try a "
        "64-bit Python 3.13."
    )


def environment(name: str, extra: str = "") -> Path:
    """Set up a virtual environment with the libraries, and return its Python. After that, no network is needed."""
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
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Setting up failed: {error}\nCheck that you may write in this folder. "
            'On Debian or Ubuntu, Python also needs "sudo apt install python3-venv". Then try again.'
        )
    install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *read_requirements(extra)]
    if subprocess.call(install, cwd=HERE, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"The libraries could not be installed. {explain_failed_install()}")
    stamp.write_text(wanted, encoding="ascii")
    return python


def main(arguments: "list[str]") -> int:
    """Run the tests, the build or cricket-score, and return its exit status."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is how an older Python is told
        sys.exit("cricket-score needs Python 3.11 or later, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        command, folder = [str(environment(".venv-test", "test")), "-m", "pytest", *arguments[1:]], HERE
    elif arguments[:1] == ["package"]:
        command, folder = [sys.executable, "-m", "tools.windows.build", *arguments[1:]], HERE
    else:
        command, folder = [str(environment(".venv")), "-P", "-m", "cricket_score", *arguments], Path.cwd()
    # Not an editable install: Python skips or misreads its .pth file under iCloud, or if the path has an accent.
    path = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program to answer
    return subprocess.call(command, cwd=folder, env={**os.environ, "PYTHONPATH": path})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
