"""`run.py`, the Mac's file beside it, and the build of the Windows download."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

import run
from tools.windows import build

MAC_FILE = run.HERE / "Open the desk.command"
needs_sh = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


def test_the_code_is_found_in_a_folder_with_accents_without_being_installed(tmp_path):
    folder = tmp_path / "Zoë & Łukasz"
    (folder / "cricket_score").mkdir(parents=True)
    (folder / "cricket_score/__init__.py").touch()
    (folder / "cricket_score/__main__.py").write_text("raise SystemExit(42)")
    shutil.copy(run.HERE / "run.py", folder)
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); import run; "
        "run.environment = lambda *_: sys.executable; sys.exit(run.main([]))"
    )
    assert subprocess.call([sys.executable, "-c", script, folder], cwd=tmp_path) == 42


@pytest.mark.parametrize(("platform", "cause"), [("win-arm64", "Windows on ARM"), ("win-amd64", "reason is above")])
def test_a_failed_install_gives_its_cause_and_is_not_taken_for_done(tmp_path, monkeypatch, platform, cause):
    shutil.copy(run.HERE / "pyproject.toml", tmp_path)
    monkeypatch.setattr(run, "HERE", tmp_path)
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: platform)
    monkeypatch.setattr(run.venv, "create", lambda folder, **_: folder.mkdir())
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: 1)
    with pytest.raises(SystemExit, match=cause):
        run.environment(".venv")
    assert not list((tmp_path / ".venv").iterdir())


def double_click(programs):
    """Run the Mac's file with only the `programs` folder on the PATH."""
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    return subprocess.run(
        [MAC_FILE], env={"PATH": str(programs), "HOME": str(programs)}, capture_output=True, text=True
    )


def add_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@needs_sh
def test_the_macs_file_opens_the_desk_from_the_home_folder(tmp_path):
    add_program(tmp_path / "python3", '[ "$1" = -c ] || printf "%s\\n" "$PWD" "$@"')
    assert double_click(tmp_path).stdout.splitlines() == [str(tmp_path), str(run.HERE / "run.py"), "open"]


@needs_sh
@pytest.mark.parametrize("has_old_python", [False, True])
def test_the_macs_file_says_where_to_get_python(tmp_path, has_old_python):
    if has_old_python:
        add_program(tmp_path / "python3", "exit 1")
    done = double_click(tmp_path)
    assert done.returncode == 1 and "python.org" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the download is built on Linux")
def test_the_build_names_a_missing_tool(tmp_path):
    command = [sys.executable, run.HERE / "run.py", "package"]
    done = subprocess.run(command, env={**os.environ, "PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1 and "needs micromamba" in done.stderr


def test_the_download_pins_a_version_of_every_dependency_that_will_do():
    pins = dict(pin.split("==") for pin in build.read_pins("wheels.txt"))
    for needed in map(Requirement, run.read_requirements()):
        assert pins[needed.name] in needed.specifier


def add_wheel(app, name, *files):
    info = app / build.SITE_PACKAGES / f"{name}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (info / "RECORD").write_text("".join(f"{info.name}/{file},,\n" for file in ("METADATA", *files)))
    for file in files:
        (info / file).parent.mkdir(exist_ok=True)
        (info / file).write_text(file)


def test_every_licence_is_gathered(tmp_path):
    (tmp_path / "conda-meta").mkdir()
    record = {"name": "python", "version": "3", "extracted_package_dir": str(tmp_path)}
    (tmp_path / "conda-meta/python.json").write_text(json.dumps(record))
    (tmp_path / "info/licenses").mkdir(parents=True)
    (tmp_path / "info/licenses/LICENSE").write_text("Python's")
    add_wheel(tmp_path, "bat", "LICENSE", "vendored/LICENSE")
    build.add_licences(tmp_path, tmp_path)
    gathered = {(file.parent.name, file.read_text()) for file in tmp_path.glob("licences/*/*")}
    assert gathered == {("python-3", "Python's"), ("bat-1.0", "LICENSE"), ("bat-1.0", "vendored/LICENSE")}


def test_a_wheel_with_no_licence_stops_the_build(tmp_path):
    add_wheel(tmp_path, "ball")
    with pytest.raises(SystemExit, match="ball"):
        build.add_licences(tmp_path, tmp_path)


def test_a_download_that_is_too_big_is_not_written(tmp_path, monkeypatch):
    app, download = tmp_path / "app", tmp_path / "dist/app.zip"
    shutil.copytree(build.HERE / "files", app)
    monkeypatch.setattr(build, "MOST_BYTES", 100)
    with pytest.raises(SystemExit, match="limit"):
        build.pack(app, download)
    assert not download.exists()
