"""What a ruleset has to say about a design: its problems, and figures with their working."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from designer.model.catalogue import Entry, Origin
from designer.model.design import Design
from designer.model.words import figure


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Problem:
    severity: Severity
    message: str
    #: The mount it leads to, if it is about one.
    mount_id: str = ""


def error(message: str, mount_id: str = "") -> Problem:
    return Problem(Severity.ERROR, message, mount_id)


def warning(message: str, mount_id: str = "") -> Problem:
    return Problem(Severity.WARNING, message, mount_id)


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.ERROR]


@dataclass(frozen=True)
class Step:
    """One line of a figure's working. It has no origin if it is the designer's own choice."""

    text: str
    origin: Origin | None = None


def cite(entry: Entry, key: str, template: str) -> Step:
    """A step that quotes a catalogue value at the `{}` of the template, after the entry's name."""
    value = entry.values[key]
    shown = value if isinstance(value, str) else figure(value)
    return Step(f"{entry.name}: {template.format(shown)}", entry.origins[key])


@dataclass(frozen=True)
class Stat:
    key: str
    label: str
    #: None where there is no figure, such as the load time of an engine that cannot load.
    value: float | None
    text: str
    working: tuple[Step, ...] = ()
    #: For a figure that depends on whom she fires at: the same against another than her twin.
    against: "Callable[[Design], Stat] | None" = field(default=None, compare=False)


@dataclass(frozen=True)
class Gauge:
    """How much she uses of something that her hull has only so much of."""

    label: str
    used: float
    room: float
    unit: str = ""

    @property
    def text(self) -> str:
        return f"{figure(round(self.used, 1))} / {figure(self.room)} {self.unit}".rstrip()
