"""What each key does. Every handler finishes before the next key is read, so keys typed fast keep their order."""

import re

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.key_bindings import ConditionalKeyBindings, KeyBindingsBase
from prompt_toolkit.keys import Keys

from cricket_score.cli.console.completion import complete
from cricket_score.cli.console.news import Note
from cricket_score.cli.console.umpire import Umpire

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PAGE = 12  # rows


def bindings(umpire: Umpire, line: Buffer) -> KeyBindingsBase:
    always, placing = KeyBindings(), Condition(lambda: umpire.placing is not None)

    @always.add("c-c", eager=True)
    @always.add("<sigint>")
    @always.add("c-d", filter=Condition(lambda: not line.text), eager=True)
    def leave(event: KeyPressEvent) -> None:
        umpire.leaving = True

    @always.add("escape", eager=True)
    def dismiss(event: KeyPressEvent) -> None:
        if line.text:
            line.reset()
        else:
            umpire.dismiss()

    return merge_key_bindings(
        [
            ConditionalKeyBindings(_typing(umpire, line), ~placing),
            ConditionalKeyBindings(_pointing(umpire, line), ~placing),
            ConditionalKeyBindings(_placing(umpire), placing),
            always,
        ]
    )


def _typing(umpire: Umpire, line: Buffer) -> KeyBindings:
    keys, empty = KeyBindings(), Condition(lambda: not line.text)

    def type_in(character: str) -> None:
        if line.cursor_position < len(line.text):
            line.insert_text(character)
        else:
            line.document = Document(umpire.typed(line.text, character))

    @keys.add("<any>")
    def character(event: KeyPressEvent) -> None:
        if event.data.isprintable() or not event.data.isascii():
            type_in(event.data)

    @keys.add("enter")
    def enter(event: KeyPressEvent) -> None:
        text = line.text
        line.reset()
        if text.strip() and text not in umpire.history[-1:]:
            umpire.history.append(text)
        umpire.recalled = 0
        umpire.enter(text)

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        """Whole lines are taken whole, as from a pipe. What follows the last is as if typed."""
        *whole, rest = re.split(r"\r\n?|\n", event.data.replace("\t", " "))
        for text in whole:
            line.insert_text(text)
            enter(event)
            if umpire.leaving:
                return
        for character in rest:
            type_in(character)

    @keys.add("tab")
    def tab(event: KeyPressEvent) -> None:
        if line.text:
            line.document = Document(complete(line.text, umpire.desk, bool(umpire.question)).finish(line.text))
        else:
            umpire.switch()

    @keys.add("c-z")
    @keys.add("-", filter=empty)
    def undo(event: KeyPressEvent) -> None:
        if line.text:  # the last thing typed is the half-finished line
            line.reset()
        else:
            umpire.undo()

    @keys.add("+", filter=empty)
    def redo(event: KeyPressEvent) -> None:
        umpire.redo()

    return keys


def _pointing(umpire: Umpire, line: Buffer) -> KeyBindings:
    """Up and Down scroll a long page while there is one, and otherwise recall lines."""
    keys = KeyBindings()

    @keys.add("up")
    @keys.add("down")
    @keys.add("pageup")
    @keys.add("pagedown")
    def scroll(event: KeyPressEvent) -> None:
        name = Keys(event.key_sequence[0].key).value
        step = (-1 if name.endswith("up") else 1) * (_PAGE if name.startswith("page") else 1)
        if umpire.scrolls:
            umpire.scrolled += step
        elif abs(step) == 1:
            umpire.recalled = max(0, min(umpire.recalled - step, len(umpire.history)))
            line.document = Document(umpire.history[-umpire.recalled] if umpire.recalled else "")

    return keys


def _placing(umpire: Umpire) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("<any>", eager=True)
    def key(event: KeyPressEvent) -> None:
        pressed, placing = event.key_sequence[0].key, umpire.placing
        name = pressed.value if isinstance(pressed, Keys) else pressed
        assert placing
        umpire.page = None
        if name in _ARROWS:
            placing.move(*_ARROWS[name])
        elif name == " ":
            umpire.attempt(placing.toggle)
        elif name in ("c-h", "delete"):
            placing.clear()
        elif name in ("c-m", "c-j"):
            umpire.finish_placing()
        else:
            umpire.tell(Note(["NOT SCORED: you are setting the field. Enter finishes it, and Esc cancels."], "trouble"))

    return keys
