"""The views of one open campaign."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget

from designer.campaign.campaign import Campaign
from designer.campaign.history import Change, Focus
from designer.model.errors import Refusal
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import Splitter
from designer.ui.kit.objects import descendants, timer
from designer.ui.preferences import Preferences
from designer.ui.shell.pages import PAGES
from designer.ui.shell.undoing import Undoing
from designer.ui.workspace import View, Workspace

WATCH_MILLISECONDS = 500


class CampaignPages(QStackedWidget):
    #: With the title of the page that has come forward.
    turned = Signal(str)

    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.workspace = Workspace(campaign, self)
        self.undoing = Undoing(self.workspace, self.turn_to, self)
        self.turned.connect(self.undoing.note_page)
        self._preferences = preferences
        self._views: dict[str, View] = {}
        self.workspace.reveal.connect(self.reveal)
        self.workspace.changed.connect(self._show_what_was_undone)
        self._watch = timer(self, WATCH_MILLISECONDS, self._look_for_outside_changes, once=False)
        self._watch.start()
        # What an undo changed is shown only once the views have heard of the change.
        self._undone: Focus | None = None
        self._reveal_soon = timer(self, 0, lambda: self.reveal(self._undone), once=True)

    def view(self, title: str) -> View:
        view = self._views.get(title) or self._build(title)
        view.catch_up()
        return view

    def turn_to(self, title: str) -> View:
        view = self.view(title)
        self.setCurrentWidget(view)
        self.turned.emit(title)
        return view

    def reveal(self, subject: object) -> None:
        if page := next((page for page in PAGES if page.shows(subject)), None):
            self.turn_to(page.title).reveal(subject)

    def build_ahead(self) -> Iterator[None]:
        """Make the views that have not been opened yet, in short steps."""
        for page in PAGES:
            if page.title not in self._views:
                page.load()
                yield
            if page.title not in self._views:
                self._build(page.title).ensurePolished()
                yield

    def put_away(self) -> None:
        """Stop all that would touch the campaign, which is about to close."""
        for each in descendants(self, QTimer):
            each.stop()
        for job in descendants(self, Job):
            job.cancel()
        for splitter in descendants(self, Splitter):
            if splitter.objectName() and splitter.is_arranged:
                self._preferences.keep(f"panes/{splitter.objectName()}", splitter.saveState())

    def _build(self, title: str) -> View:
        page = next(page for page in PAGES if page.title == title)
        view = self._views[title] = page.load()(self.workspace)
        self.addWidget(view)
        self.undoing.follow(title, view)
        for splitter in descendants(view, Splitter):
            state = self._preferences.state(f"panes/{splitter.objectName()}")
            splitter.is_arranged = splitter.restoreState(state)
        return view

    def _show_what_was_undone(self, change: Change) -> None:
        if change.focus:
            self._undone = change.focus
            self._reveal_soon.start()

    def _look_for_outside_changes(self) -> None:
        try:
            self.workspace.campaign.look_for_outside_changes()
        except Refusal as refusal:
            self.workspace.said.emit(str(refusal))
