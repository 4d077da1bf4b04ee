"""Making a ruling take hold, wherever in a step the battle stands."""

from collections.abc import Callable

from designer.model.errors import Refusal
from designer.rules.battle.dice import Throw
from designer.rules.battle.progress import LAST_STEP
from designer.rules.battle.vessel import FIGHTING
from designer.table.changes import changes_between
from designer.table.game import Game
from designer.table.journal import RULING, Answer, Note


def overrule(
    game: Game, text: str, change: Callable[[], object], *, follows: bool = False, **more: object
) -> None:
    """Make a change to the records last.

    In the midst of a step it is kept among the answers, to be made again at the same point.
    """
    board, cut = game.board, answers_kept(game)
    note, answers = Note(RULING, game.round, f"Ruling: {text}."), game.state["answers"]
    if cut == 0:
        board.go_to_mark()
    try:
        before = board.position()
        change()
        after = board.position()
    except Refusal:
        game.stop()
        raise
    if cut == 0:
        more["position"] = after
    else:
        ruling = Answer(ruling=changes_between(before, after))
        more["answers"] = [*answers[:cut], ruling, *answers[cut:]]
    game.record("" if follows else "the ruling", [note], **more)
    go_on(game)


def answers_kept(game: Game) -> int:
    """How many of the step's answers a ruling comes after.

    It comes before the choice of a shot whose dice are asked for, so that it counts for them.
    """
    answers = game.state["answers"]
    cut = len(answers)
    if isinstance(game.question, Throw) or not game.state["lines_told"]:
        while cut and "number" in answers[cut - 1]:
            cut -= 1
    return cut


def go_on(game: Game) -> None:
    """Take up the battle as a ruling has left it."""
    game.stop()
    ships = game.board.battle.ships
    if not game.is_over and len(set(ships["side"][ships["fate"] == FIGHTING])) < 2:
        close_round(game, "", "")
    else:
        game.carry_on()


def close_round(game: Game, input: str, text: str) -> None:
    """Skip to the step that settles damage and fates, and play it."""
    if answers_kept(game) == 0:
        game.board.go_to_mark()
    position = game.board.position()
    position["standing"]["step"] = LAST_STEP
    notes = [Note(RULING, game.round, text)] if text else []
    game.record(input, notes, position=position, answers=[], lines_told=0, arriving=[])
    game.stop()
    game.play_last_step()
