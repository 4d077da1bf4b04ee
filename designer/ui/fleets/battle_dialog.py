"""Applying a simulated battle to the fleet ships that fought it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.campaign.encounters import Setup
from designer.campaign.fleet import after_action
from designer.campaign.fleet.after_action import Outcome
from designer.rules.interface import Ruleset
from designer.sim.replay import Replay
from designer.ui.company.casualties import CasualtyQuestions
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.layout import card, column, panel, row, scrolling
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.workspace import Workspace


def ask_to_apply(
    parent: QWidget, workspace: Workspace, rules: Ruleset, setup: Setup, fought: Replay
) -> None:
    picks = setup.sides[0] + setup.sides[1]
    report = after_action.simulated_report(workspace.campaign, rules, picks, fought)
    title = name_box("Name of the fight", report.title)
    asked = [(result, CasualtyQuestions(rules, result)) for result in report.outcomes]

    def apply() -> None:
        outcomes = [questions.answered(result) for result, questions in asked]
        answered = replace(report, title=title.text(), outcomes=outcomes)
        after_action.apply_report(workspace.campaign, answered)
        workspace.said.emit("The battle has been applied to the fleets. Undo takes it back.")

    designs = " Library designs are never changed." * (len(report.outcomes) < len(picks))
    cards = scrolling(panel(column(*(_card(rules, *each) for each in asked), None)))
    dialog = FormDialog(
        parent,
        "Apply this battle",
        "Apply",
        apply,
        row(label("Name of the fight"), (title, 1)),
        label(report.summary + designs, wrap=True),
        (cards, 1),
    )
    dialog.fit_around(cards, 760)
    dialog.open()


def _card(rules: Ruleset, result: Outcome, questions: CasualtyQuestions) -> QWidget:
    ship, deck = result.after, DeckPicture(margin=10, captions=False)
    deck.show_ship(rules, ship.design, ship.losses)
    deck.setFixedSize(360, 140)
    said = "\n".join(after_action.changes(rules, result)) or "Unharmed"
    words = column(
        label(ship.name, "heading", wrap=True),
        questions,
        label(said, wrap=True),
        None,
    )
    return card(row(column(deck, None), (words, 1), spacing=12))
