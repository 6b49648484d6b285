import shutil

import pytest

from tests.web.serving import Laptop

# Without these, Chromium tries to reach its maker's servers.
_QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
          "--disable-component-update", "--disable-sync", "--no-proxy-server"]  # fmt: skip


@pytest.fixture
def laptop(club):
    running = Laptop(club)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("the browser tests need chromium on the PATH")
    playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=chromium, args=_QUIET)
        yield launched
        launched.close()


@pytest.fixture
def phone(browser):
    """A phone's browser, which fails the test on any script error or breach of the content policy."""
    context = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    context.on("dialog", lambda dialog: dialog.accept())
    yield context
    context.close()
    assert not faults
