"""Reading the desk's pages, and pressing their buttons as a browser would."""

import html
import re


def kind(page):
    """What the desk said: done, refused or question."""
    return re.search(r'id="said" class="said (\w+)"', page.text)[1]


def fields(form):
    """The values that a form's text boxes, hidden fields and lists would send."""
    found = re.findall(r'<input type="(?:hidden|text|date)" name="([^"]+)"[^>]*? value="([^"]*)"', form)
    found += re.findall(r'<select name="([^"]+)"(?:(?!</select>).)*?value="([^"]*)" selected', form, re.S)
    return {name: html.unescape(value) for name, value in found}


def form_of(page, action):
    return fields(re.search(rf'action="/desk/do/{action}"(.*?)</form>', page.text, re.S)[1])


def offers(page):
    """The labels of the buttons that came with what the desk said."""
    row = re.search(r'id="said".*?<div class="row">(.*?)</div>', page.text, re.S)[1]
    return [html.unescape(label) for label in re.findall(r">([^<>]+)</(?:a|button)>", row)]


def answer(laptop, page, label):
    """Press one of the buttons that came with what the desk said."""
    offer = re.search(rf'<button form="(offer-\d+)"[^>]*>{re.escape(label)}', html.unescape(page.text))[1]
    action, form = re.search(
        rf'id="{offer}" method="post" action="/desk/do/([^"]+)"(.*?)</form>', page.text, re.S
    ).groups()
    return laptop.press(action, **fields(form))


def numbers(club):
    return [row["match"] for row in club.json("match list")["rows"]]
