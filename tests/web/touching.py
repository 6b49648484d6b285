"""Using the scoring page with a finger."""

import math
import time

import pytest

sync_api = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
expect = sync_api.expect

_DELIBERATE = 0.4  # seconds between two taps in one place that are both meant
_last_tap = {"at": (0, 0), "time": 0.0}


def opened(phone, link):
    page = phone.new_page()
    page.goto(link)
    expect(page.locator("#saved")).to_have_text("All saved")
    return page


def button(page, label):
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    return within.get_by_role("button", name=label, exact=True)


def touch(page, target, times=1):
    """Tap something on purpose. Any further `times` follow 130 ms apart, on whatever is there by then."""
    expect(target).to_be_enabled()
    point = target.evaluate("""(target) => {
        target.scrollIntoView({block: "nearest"});
        const box = target.getBoundingClientRect();
        return box.width && [box.x + box.width / 2, box.y + box.height / 2];
    }""")
    assert point, "it is hidden"
    if math.dist(point, _last_tap["at"]) < 30:
        time.sleep(max(0, _last_tap["time"] + _DELIBERATE - time.time()))
    if times == 1:
        page.touchscreen.tap(*point)
    else:
        # The touches carry their own times, so a busy machine cannot part them.
        screen, began = page.context.new_cdp_session(page), time.time()
        for count in range(times):
            time.sleep(0.13 if count else 0)
            for kind, points in ("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", []):
                event = {"type": kind, "touchPoints": points, "timestamp": began + 0.13 * count}
                screen.send("Input.dispatchTouchEvent", event)
    page.evaluate("new Promise(requestAnimationFrame)")
    _last_tap.update(at=point, time=time.time())


def press(page, *labels, times=1):
    for label in labels:
        touch(page, button(page, label), times)


def spots(page, *names):
    for name in names:
        touch(page, page.locator(f'[data-spot="{name}"]'))


def saved(page, total):
    expect(page.locator("#total")).to_have_text(total)
    expect(page.locator("#saved")).to_have_text("All saved")


def waiting(page, count):
    expect(page.locator("#saved")).to_have_text(f"{count} not yet saved")


def reconnect(page):
    page.context.set_offline(False)
    page.evaluate("dispatchEvent(new Event('online'))")
