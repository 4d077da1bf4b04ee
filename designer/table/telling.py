"""What is told of a battle as it stands: who can fire, who has, and what a roll is for."""

from designer.model.pictures import Line, Point
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import FIGHTING
from designer.rules.facets.tabletop import Weapon
from designer.table.asking import Choice
from designer.table.game import Game
from designer.table.typed_dice import dice_name


def weapons(game: Game, ship: int) -> list[Weapon]:
    weapons = game.rules.tabletop.weapons(game.engagement, game.board.battle, ship)
    if game.board.battle.ships[ship].fate == FIGHTING:
        return weapons
    return [Weapon(each.source, each.name, "out of the fight") for each in weapons]


def recent_shots(game: Game) -> list[Line]:
    """The shots of this round, and any of the last that followed from the latest input."""
    shots: list[Line] = []
    first_round = game.round - 1
    for moment in reversed(game.journal.past):
        then = moment.state["position"]["standing"]["rounds_played"]
        if then < game.round - 1 or moment.state["ships"] is not game.state["ships"]:
            break
        shots += [
            Line("", note.ship, note.target, note.hit)
            for note in moment.notes
            if note.ship is not None and note.target is not None and note.round >= first_round
        ]
        first_round = game.round if moment.input else first_round
    return shots


def chosen_moves(game: Game) -> dict[int, tuple[Point, float]]:
    """The place and heading of each move that people have chosen and that is not yet made."""
    if not isinstance(game.question, Choice):
        return {}
    moves = game.rules.tabletop.moves_chosen(game.board.battle, game.question.decision)
    return {ship: move for ship, move in moves.items() if game.state["by_hand"][ship]}


def source_in_use(game: Game) -> tuple[int, int] | None:
    """The ship and the source of fire that the question is about, if it is about one."""
    shot, asked = game.shot(), game.question
    decision = asked.decision if isinstance(asked, Choice) else shot[0] if shot else None
    if decision is None:
        return None
    source = game.rules.tabletop.source_of(game.board.battle, decision)
    return None if source == NOBODY else (decision.ship, source)


def roll_asked(game: Game, *, in_full: bool = True) -> str:
    """The dice and what they need; and on a second line, with what and at whom they are rolled.

    Unless it is told in full, it gives away no more of the enemy than the number to roll.
    """
    roll, tabletop = game.roll(), game.rules.tabletop
    assert roll
    engagement, battle, throw = game.engagement, game.board.battle, roll.throw
    stakes = tabletop.stakes(engagement, battle, roll) if in_full else roll.plain_need
    dice = ": ".join(filter(None, (f"Roll {dice_name(throw)} {throw.why}", stakes)))
    parties = _shot_in_words(game, throw.ship) or tabletop.parties(engagement, battle, roll)
    return f"{dice}\n{parties}".strip()


def _shot_in_words(game: Game, roller: int) -> str:
    if not (shot := game.shot()):
        return ""
    (decision, target), used = shot, source_in_use(game)
    firer = game.engagement.ship_name(decision.ship)
    if not used:
        return f"{firer}'s salvo → {target.text}"
    name = game.rules.tabletop.source_name(game.engagement, game.board.battle, *used)
    return f"{f'{firer}: ' * (roller != decision.ship)}{name} → {target.text}"
