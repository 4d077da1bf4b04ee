"""Changes to entries. One that is sound and harms no ship is stored at once; any other is held,
with the reason, until it is mended, applied all the same, or thrown away. It outlasts the
program, and each change to what is held can be undone."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Signal

from designer.campaign import house_rules
from designer.campaign.campaign import Campaign
from designer.campaign.rulebook import usage
from designer.campaign.rulebook.consequences import Harm, harm_done
from designer.model.catalogue import Entry
from designer.model.errors import Refusal
from designer.model.values import Value
from designer.rules.homebrew import EntryKey, alike, revised, with_homebrew
from designer.sim.progress import Progress, finish
from designer.ui.kit.jobs import Job
from designer.ui.kit.typed_work import HoldsTypedWork
from designer.ui.kit.view_history import ViewHistory, ViewStep
from designer.ui.rules.held_file import read_held, write_held

NAME = "name"
#: So few designs and ships are checked sooner than a thread could report back.
_CHECKED_AT_ONCE = 100


@dataclass
class Amendment:
    #: What was typed, by field or `NAME`.
    typed: dict[str, Value] = field(default_factory=dict)
    verb: str = "change"
    #: The entry as it would be, or else why it cannot be.
    entry: Entry | None = None
    fault: str = ""
    #: None until it has been checked.
    harm: list[Harm] | None = None


class Amendments(QObject, HoldsTypedWork):
    changed = Signal()
    #: With the key of an entry for which an undo has changed what is held.
    revisited = Signal(object)

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._on_file = read_held(campaign.path)
        self.held = {
            key: Amendment(dict(typed))
            for key, typed in self._on_file.items()
            if key.find(campaign.rulebook)
        }
        self._history = ViewHistory(self)
        self.job = Job(self)
        self._campaign = campaign
        self._when_checked = partial(self._checked, EntryKey("", "", ""), False)
        self.job.finished.connect(self._finished)
        self.changed.connect(self._keep_on_file)

    def amend(self, key: EntryKey, field_key: str, typed: Value) -> None:
        self._propose(key, Amendment({**self._typed(key), field_key: typed}))

    def reset(self, key: EntryKey) -> None:
        assert key.stock
        self._propose(key, Amendment({**key.stock.values, NAME: key.stock.name}, "reset"))

    def discard(self, key: EntryKey) -> None:
        before = self._typed(key)
        self._drop(key)
        self._record("discard the held change", key, before)

    def store_typed_work(self) -> None:
        """Store each value that would have been stored had it been typed alone.

        The rest stay held.
        """
        self.job.cancel()
        for key, amendment in list(self.held.items()):
            if amendment.verb == "reset":
                continue
            if self._store_if_harmless(key, amendment.typed):
                self.held.pop(key, None)
                continue
            for field_key, typed in list(amendment.typed.items()):
                if self._store_if_harmless(key, {field_key: typed}):
                    amendment.typed.pop(field_key, None)
        self._keep_on_file()

    def apply(self, key: EntryKey) -> None:
        amendment = self.held.pop(key)
        assert amendment.entry
        try:
            house_rules.change_entry(self._campaign, key, amendment.entry, amendment.verb)
        except Refusal as refusal:
            self.held[key], amendment.fault = amendment, str(refusal)
        else:
            self._history.forget(key)
        self.changed.emit()

    def check(self, key: EntryKey, *, then_apply: bool = False) -> None:
        """Weigh what is held for the entry against the campaign as it now is."""
        amendment, stored = self.held[key], key.find(self._campaign.rulebook)
        self.job.cancel()
        amendment.entry, amendment.fault, amendment.harm = None, "", None
        if stored:
            self._read(key, stored, amendment)
        if not stored or alike(amendment.entry, stored):
            self._drop(key)
        elif amendment.entry:
            self._look_for_harm(key, amendment.entry, then_apply)
        else:
            self.changed.emit()

    def _typed(self, key: EntryKey) -> dict[str, Value]:
        return dict(self.held[key].typed) if key in self.held else {}

    def _propose(self, key: EntryKey, amendment: Amendment) -> None:
        before, stored = self._typed(key), key.find(self._campaign.rulebook)
        self.held[key] = amendment
        self.check(key, then_apply=True)
        if stored == key.find(self._campaign.rulebook):
            self._record("the held change", key, before)

    def _record(self, what: str, key: EntryKey, before: dict[str, Value]) -> None:
        if (now := self._typed(key)) != before:
            hold = partial(self._hold, key)
            self._history.add(ViewStep(what, partial(hold, before), partial(hold, now), key))

    def _hold(self, key: EntryKey, typed: dict[str, Value]) -> None:
        self.held[key] = Amendment(dict(typed))
        self.check(key)
        self.revisited.emit(key)

    def _drop(self, key: EntryKey) -> None:
        self.job.cancel()
        self.held.pop(key, None)
        self.changed.emit()

    def _keep_on_file(self) -> None:
        now = {key: self._typed(key) for key in self.held if self.held[key].typed}
        if now != self._on_file:
            self._on_file = now
            write_held(self._campaign.path, now)

    def _store_if_harmless(self, key: EntryKey, typed: dict[str, Value]) -> bool:
        trial = Amendment(dict(typed))
        if stored := key.find(self._campaign.rulebook):
            self._read(key, stored, trial)
        with suppress(Refusal):
            if trial.entry and not finish(self._harm_of(key, trial.entry)[0]):
                house_rules.change_entry(self._campaign, key, trial.entry)
                return True
        return False

    def _read(self, key: EntryKey, stored: Entry, amendment: Amendment) -> None:
        now = {**stored.values, NAME: stored.name}
        amendment.typed = {
            k: v for k, v in amendment.typed.items() if k in now and str(v) != str(now[k])
        }
        values = dict(amendment.typed)
        name = str(values.pop(NAME, stored.name)).strip()
        try:
            if name != stored.name:
                house_rules.require_free_name(self._campaign, key, name)
            amendment.entry = revised(key, stored, name, values)
        except Refusal as refusal:
            amendment.fault = str(refusal)

    def _harm_of(self, key: EntryKey, entry: Entry) -> tuple[Iterator[Progress[list[Harm]]], int]:
        """The work of finding it, and how many designs and ships that looks at."""
        rulebook = self._campaign.rulebook
        with self._campaign.reading() as session:
            holders = usage.concerned(usage.holders(session), [key])
        return harm_done(holders, rulebook, with_homebrew(rulebook, {key: entry})), len(holders)

    def _look_for_harm(self, key: EntryKey, entry: Entry, then_apply: bool) -> None:
        work, count = self._harm_of(key, entry)
        if count <= _CHECKED_AT_ONCE:
            self._checked(key, then_apply, finish(work))
        else:
            self._when_checked = partial(self._checked, key, then_apply)
            self.job.start_in_thread(work)
            self.changed.emit()

    def _finished(self, harm: list[Harm]) -> None:
        self._when_checked(harm)

    def _checked(self, key: EntryKey, then_apply: bool, harm: list[Harm]) -> None:
        self.held[key].harm = harm
        if then_apply and not harm:
            self.apply(key)
        else:
            self.changed.emit()
