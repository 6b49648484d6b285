"""Which match the undo and redo keys are for: straight after `2: 4 1`, it is match 2."""


class Trail:
    def __init__(self) -> None:
        self.done: list[int] = []  # the match of each change made at this console
        self.undone: list[int] = []

    def follow(self, number: int, steps: int) -> None:
        """`steps` is how much longer the match's list of things to undo has grown."""
        if steps > 0:
            self.done.append(number)
            self.undone = self.undone[:-1] if self.undone[-1:] == [number] else []
        for _ in range(-steps):
            self.undone.append(number)
            if number in self.done:
                del self.done[-1 - self.done[::-1].index(number)]
