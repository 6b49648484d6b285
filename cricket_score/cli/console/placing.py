"""Setting a field by moving a cursor over the board."""

from cricket_score.errors import Refused
from cricket_score.match.diagram import Diagram, flagged
from cricket_score.match.entries import SetField
from cricket_score.match.scorebook import Scorebook


class Placing:
    """A field in the making. Nothing is recorded until its `line` is entered."""

    def __init__(self, book: Scorebook) -> None:
        self.game, self._rules = book.setup.game, book.setup.rules
        self._ground = book.state.now.ground
        self._spots = {spot.name: spot for spot in self.game.diagram(self._ground, self._rules).spots}
        self.cursor = self._spots[(self._ground.places or self.game.places)[0]]

    @property
    def placed(self) -> int:
        return len(self._ground.field)

    @property
    def line(self) -> str:
        return " ".join(["field", *self._places()])

    @property
    def here(self) -> str:
        """What is under the cursor, in words."""
        name = self.cursor.name
        return "a fielder" if name in self._ground.places else "free" if name in self._free() else "not allowed"

    def diagram(self) -> Diagram:
        drawn, free = self.game.diagram(self._ground, self._rules), self._free()
        return flagged(drawn, barred=[spot.name for spot in drawn.spots if not spot.label and spot.name not in free])

    def move(self, across: int, down: int) -> None:
        """Off one edge is on at the other, which is the short way between the files that take fielders."""
        grid = {(spot.column, spot.row): spot for spot in self._spots.values()}
        columns, rows = (max(side) + 1 for side in zip(*grid, strict=True))
        self.cursor = grid[(self.cursor.column + across) % columns, (self.cursor.row + down) % rows]

    def toggle(self) -> None:
        """Lifts the fielder under the cursor, or puts one there."""
        name = self.cursor.name
        if name in self._ground.places:
            self._ground = self._ground._replace(field=tuple(man for man in self._ground.field if man[0] != name))
        elif name not in self._free():
            raise Refused(f"No fielder may stand on {name}. Choose a place that has no x.")
        elif self.placed == self.game.fielders:
            raise Refused(f"All {self.placed} are placed. Lift one with Space, or press Enter to finish.")
        else:
            self._ground = self.game.place(SetField((*self._places(), name)), self._ground)

    def clear(self) -> None:
        self._ground = self._ground._replace(field=())

    def _places(self) -> list[str]:
        return [piece + place for place, piece in self._ground.field]

    def _free(self) -> tuple[str, ...]:
        return self.game.free_places(self._ground.places, self._ground, self._rules)
