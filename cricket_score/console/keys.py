"""What each key does. Every handler finishes before the next key is read, so keys typed fast keep their order."""

import re

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.key_bindings import ConditionalKeyBindings, KeyBindingsBase
from prompt_toolkit.keys import Keys

from cricket_score.console.completion import complete
from cricket_score.console.controller import Controller

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PAGE = 12  # rows


def bindings(controller: Controller, line: Buffer) -> KeyBindingsBase:
    """Bind every key."""
    always, placing = KeyBindings(), Condition(lambda: controller.field_editor is not None)

    @always.add("c-c", eager=True)
    @always.add("<sigint>")
    @always.add("c-d", filter=Condition(lambda: not line.text), eager=True)
    def leave(event: KeyPressEvent) -> None:
        controller.leaving = True

    @always.add("escape", eager=True)
    def dismiss(event: KeyPressEvent) -> None:
        if line.text:
            line.reset()
        else:
            controller.dismiss()

    return merge_key_bindings(
        [
            ConditionalKeyBindings(_typing(controller, line), ~placing),
            ConditionalKeyBindings(_pointing(controller, line), ~placing),
            ConditionalKeyBindings(_placing(controller), placing),
            always,
        ]
    )


def _typing(controller: Controller, line: Buffer) -> KeyBindings:
    keys, empty = KeyBindings(), Condition(lambda: not line.text)

    def type_in(character: str) -> None:
        if line.cursor_position < len(line.text):
            line.insert_text(character)
        else:
            line.document = Document(controller.typed(line.text, character))

    @keys.add("<any>")
    def character(event: KeyPressEvent) -> None:
        if event.data.isprintable() or not event.data.isascii():
            type_in(event.data)

    @keys.add("enter")
    def enter(event: KeyPressEvent) -> None:
        text = line.text
        line.reset()
        if text.strip() and text not in controller.history[-1:]:
            controller.history.append(text)
        controller.recalled = 0
        controller.enter(text)

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        """Take pasted lines whole, as from a pipe. What follows the last is as if typed."""
        *whole, rest = re.split(r"\r\n?|\n", event.data.replace("\t", " "))
        for text in whole:
            line.insert_text(text)
            enter(event)
            if controller.leaving:
                return
        for character in rest:
            type_in(character)

    @keys.add("tab")
    def tab(event: KeyPressEvent) -> None:
        if line.text:
            line.document = Document(complete(line.text, controller.state, bool(controller.question)).finish(line.text))
        else:
            controller.switch()

    @keys.add("c-z")
    @keys.add("-", filter=empty)
    def undo(event: KeyPressEvent) -> None:
        if line.text:  # the last thing typed is the half-finished line
            line.reset()
        else:
            controller.undo()

    @keys.add("+", filter=empty)
    def redo(event: KeyPressEvent) -> None:
        controller.redo()

    return keys


def _pointing(controller: Controller, line: Buffer) -> KeyBindings:
    """Bind Up and Down, which scroll a long page while there is one, and otherwise recall lines."""
    keys = KeyBindings()

    @keys.add("up")
    @keys.add("down")
    @keys.add("pageup")
    @keys.add("pagedown")
    def scroll(event: KeyPressEvent) -> None:
        name = Keys(event.key_sequence[0].key).value
        step = (-1 if name.endswith("up") else 1) * (_PAGE if name.startswith("page") else 1)
        if controller.page_scrolls:
            controller.scrolled += step
        elif abs(step) == 1:
            controller.recalled = max(0, min(controller.recalled - step, len(controller.history)))
            line.document = Document(controller.history[-controller.recalled] if controller.recalled else "")

    return keys


def _placing(controller: Controller) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("<any>", eager=True)
    def key(event: KeyPressEvent) -> None:
        pressed, placing = event.key_sequence[0].key, controller.field_editor
        name = pressed.value if isinstance(pressed, Keys) else pressed
        assert placing
        controller.page = None
        if name in _ARROWS:
            placing.move(*_ARROWS[name])
        elif name == " ":
            controller.attempt(placing.toggle)
        elif name in ("c-h", "delete"):
            placing.clear()
        elif name in ("c-m", "c-j"):
            controller.finish_field()
        else:
            controller.complain("NOT SCORED: you are setting the field. Enter finishes it, and Esc cancels.")

    return keys
