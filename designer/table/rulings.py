"""What the game master may rule. Each ruling is one input, and a line in the log."""

import math
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from designer.model.condition import HULL, Combatant, Track
from designer.model.engagement import DRAW, MAX_ROUNDS, MAX_SHIPS_A_SIDE, Fate
from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.pictures import Point
from designer.model.values import NO_VALUES, Values
from designer.model.words import clean_name, counted, signed
from designer.rules.battle.records import fill
from designer.rules.battle.vessel import FIGHTING, MAX_MODIFIERS, MOST_BONUS
from designer.rules.facets.tabletop import Settings
from designer.rules.naming import track_name
from designer.table.game import Game
from designer.table.inputs import choose
from designer.table.journal import RULING, Note, entrant
from designer.table.overruling import answers_kept, close_round, go_on, overrule

ROUND_LIMIT = "round_limit"


class Modifier(NamedTuple):
    slot: int
    #: "fog, −4 to hit, 3 rounds".
    text: str


class Rulings:
    def __init__(self, game: Game) -> None:
        self._game, self._tabletop = game, game.rules.tabletop

    def tracks(self, ship: int) -> list[tuple[Track, str, int]]:
        """Each of her tracks, with its full name and what she has left on it."""
        game = self._game
        design, losses = game.engagement.ships[ship].design, game.ship_states()[ship].losses
        tracks = game.rules.upkeep.tracks(design)
        return [(each, track_name(game.rules, design, each), each.left(losses)) for each in tracks]

    def ship_settings(self, ship: int) -> Settings:
        return self._tabletop.ship_settings(self._game.engagement, self._game.board.battle, ship)

    def scene_settings(self) -> Settings:
        game, word = self._game, self._game.rules.about.round_word
        limit = Field(ROUND_LIMIT, f"Last {word}", least=max(1, game.round), most=MAX_ROUNDS)
        own = self._tabletop.scene_settings(game.board.battle)
        return [*own, (limit, int(game.board.referee.round_limit))]

    def modifiers(self, ship: int) -> list[Modifier]:
        """The modifiers that are in force."""
        game, found = self._game, []
        for slot, name in enumerate(game.state["modifiers"][ship]):
            each = game.board.battle.ships[ship].modifiers[slot]
            if (rounds := int(each.last_round) + 1 - self._coming_round) > 0:
                text = self._modifier_in_words(name, int(each.to_hit), int(each.speed), rounds)
                found.append(Modifier(slot, text))
        return found

    def change_ship(self, ship: int, left: Mapping[str, int], values: Values = NO_VALUES) -> None:
        """Set what she has left on some tracks, and some of her `ship_settings`."""
        boxes, said = self._box_changes(ship, left)
        values, more = _setting_changes(self.ship_settings(ship), values)
        if not (boxes or values):
            raise Refusal("Nothing has been changed.")

        def change() -> None:
            self._tabletop.set_ship(self._game.engagement, self._game.board.battle, ship, values)
            self._set_boxes(ship, boxes)

        overrule(self._game, f"{self._name(ship)}: {'; '.join(said + more)}", change)

    def change_scene(self, values: Values) -> None:
        values, said = _setting_changes(self.scene_settings(), values)
        if not values:
            raise Refusal("Nothing has been changed.")

        def change() -> None:
            board = self._game.board
            board.referee.round_limit = int(values.get(ROUND_LIMIT, board.referee.round_limit))
            if own := values.updated({ROUND_LIMIT: None}):
                self._tabletop.set_scene(board.battle, own)

        overrule(self._game, "; ".join(said), change)

    def roll_scene(self, field: Field) -> None:
        """Draw one of the `scene_settings` by lot, as the wind may be."""
        value, name = secrets.choice(field.choices)

        def change() -> None:
            self._tabletop.set_scene(self._game.board.battle, Values({field.key: value}))

        overrule(self._game, f"{field.label} {name.lower()}, by lot", change)

    def put(self, ship: int, place: Point) -> None:
        """Put her anywhere. If she is being asked for her course, this is her move."""
        game, battle = self._game, self._game.board.battle
        asked = game.question and game.question.ship == ship and game.prompt()
        moves = [(each.answer, each.place) for each in asked.options if each.helm] if asked else []
        if not moves:
            text = f"{self._name(ship)} is put in a new place"
            overrule(self._game, text, lambda: self._tabletop.put(battle, ship, place))
            return
        answer, nearest = min(moves, key=lambda move: math.dist(move[1] or place, place))
        choose(game, answer)
        if math.dist(nearest or place, place) > 0.5:
            game.play_step()
            text = f"{self._name(ship)} ends her move where the game master puts her"
            overrule(
                self._game,
                text,
                lambda: self._tabletop.end_move_at(battle, ship, place),
                follows=True,
            )

    def turn(self, ship: int, steps: int) -> None:
        if not (degrees := abs(steps) * self._tabletop.turn_degrees):
            raise Refusal(f"A {self._game.rules.about.name} ship has no heading to change.")
        text = f"{self._name(ship)} is turned {degrees}° to {'starboard' if steps > 0 else 'port'}"
        overrule(
            self._game, text, lambda: self._tabletop.turn(self._game.board.battle, ship, steps)
        )

    def add_modifier(
        self, ships: list[int], name: str, to_hit: int, speed: int, rounds: int
    ) -> None:
        """Give a ship a named modifier.

        It holds from the round under way, or else the next.
        """
        game, name = self._game, clean_name(name, "modifier's name")
        if not (to_hit or speed):
            raise Refusal("Give it a change to hit, or to speed.")
        if max(abs(to_hit), abs(speed)) > MOST_BONUS or rounds < 1:
            raise Refusal(f"A modifier is at most {MOST_BONUS} either way, for a round or more.")
        names, slots = [list(each) for each in game.state["modifiers"]], {}
        for ship in ships:
            free = set(range(MAX_MODIFIERS)) - {each.slot for each in self.modifiers(ship)}
            if not free:
                raise Refusal(f"{self._name(ship)} has {MAX_MODIFIERS} modifiers. Lift one first.")
            slots[ship] = min(free)
            names[ship][min(free)] = name
        last_round = min(MAX_ROUNDS, self._coming_round + rounds - 1)

        def change() -> None:
            for ship, slot in slots.items():
                record = game.board.battle.ships[ship].modifiers[slot]
                fill(record, to_hit=to_hit, speed=speed, last_round=last_round)

        everyone = len(ships) == len(names)
        who = "Every ship" if everyone else ", ".join(map(self._name, ships))
        text = f"{who}: {self._modifier_in_words(name, to_hit, speed, rounds)}"
        overrule(self._game, text, change, modifiers=names)

    def lift_modifier(self, ship: int, slot: int) -> None:
        game = self._game
        text = f"{self._name(ship)} is rid of {game.state['modifiers'][ship][slot]}"
        overrule(
            self._game,
            text,
            lambda: fill(game.board.battle.ships[ship].modifiers[slot], last_round=0),
        )

    def set_fate(self, ship: int, fate: Fate) -> None:
        """Order her to surrender or to leave; or with `FIGHTING`, refuse her surrender."""
        words = {
            Fate.FIGHTING: "fights on",
            Fate.STRUCK: "surrenders",
            Fate.ESCAPED: "gets away",
            Fate.SUNK: "is lost",
        }
        if fate is Fate.FIGHTING and self._game.board.battle.ships[ship].hull <= 0:
            raise Refusal(f"{self._name(ship)} has no hull left. Give her some first.")
        overrule(
            self._game, f"{self._name(ship)} {words[fate]}", lambda: self._set_fate(ship, fate)
        )

    def board(self, left: Mapping[int, Mapping[str, int]], taken: int | None) -> None:
        """Book a boarding that was fought by hand: what two crews have left, and who is taken."""
        changes = {ship: self._box_changes(ship, each) for ship, each in left.items()}
        if len({self._game.engagement.side_of(ship) for ship in left}) != 2:
            raise Refusal("A boarding is between ships of different sides.")

        def change() -> None:
            for ship, (boxes, _) in changes.items():
                self._set_boxes(ship, boxes)
            if taken is not None:
                self._set_fate(taken, Fate.STRUCK)

        crews = (
            f"{self._name(n)}: {'; '.join(said) or 'no loss'}" for n, (_, said) in changes.items()
        )
        end = "Each crew holds its own ship" if taken is None else f"{self._name(taken)} is taken"
        overrule(self._game, f"Boarding. {'. '.join(crews)}. {end}", change)

    def bring_in(self, side: int, ship: Combatant, ship_id: int | None = None) -> None:
        """Add a ship to the battle.

        She joins at once if the round has not begun, and otherwise at its end.
        """
        game = self._game
        everyone = [*game.state["ships"], *game.state["arriving"]]
        if game.is_over:
            raise Refusal("The battle is over. Go back to before its end to bring a ship in.")
        if ship.design.ruleset != game.rules.about.id:
            raise Refusal(f"{ship.name} is not a {game.rules.about.name} ship.")
        if ship_id is not None and any(each["ship_id"] == ship_id for each in everyone):
            raise Refusal(f"{ship.name} is in this battle already.")
        if sum(each["side"] == side for each in everyone) >= MAX_SHIPS_A_SIDE:
            raise Refusal(f"A side holds at most {MAX_SHIPS_A_SIDE} ships.")
        now = game.state["position"]["standing"]["step"] == 0 and answers_kept(game) == 0
        when = "" if now else f", and will join when this {game.rules.about.round_word} ends"
        note = Note(RULING, game.round, f"Ruling: {ship.name} is brought in{when}.")
        arriving = [*game.state["arriving"], entrant(side, ship, ship_id)]
        answers = [] if now else game.state["answers"]
        game.record(f"bring in {ship.name}", [note], arriving=arriving, answers=answers)
        if now:
            game.board.go_to_mark()
            game.bring_in_arrivals()
        go_on(game)

    def end(self, winner: int) -> None:
        """Hits that have been rolled are suffered first."""
        game = self._game
        if game.is_over:
            raise Refusal("The battle is over already.")
        verdict = "a draw" if winner == DRAW else f"{game.engagement.side_name(winner)} wins"
        close_round(game, "end the battle", f"Ruling: the battle ends, and {verdict}.")
        position = game.state["position"]
        standing = position["standing"] | {"in_progress": False, "winner": winner}
        game.record("", [], position=position | {"standing": standing})
        game.stop()

    def _set_fate(self, ship: int, fate: Fate) -> None:
        board = self._game.board
        fill(board.battle.ships[ship], fate=fate)
        if fate is Fate.FIGHTING:
            self._tabletop.fight_on(board.battle, ship)
            board.referee.known_fate[ship] = FIGHTING
        # An ended battle is judged afresh.
        if not board.referee.in_progress and board.referee.rounds_played < MAX_ROUNDS:
            limit = max(board.referee.round_limit, board.referee.rounds_played + 1)
            fill(board.referee, in_progress=True, round_limit=limit, known_fate=FIGHTING)

    def _box_changes(self, ship: int, left: Mapping[str, int]) -> tuple[dict[str, int], list[str]]:
        boxes, said = {}, []
        for track, name, was in self.tracks(ship):
            now = left.get(track.key, was)
            if not 0 <= now <= track.size:
                raise Refusal(f"{name} has 0 to {track.size} boxes, not {now}.")
            if now != was:
                boxes[track.key] = now
                said.append(f"{name} {was} → {now} left")
        return boxes, said

    def _set_boxes(self, ship: int, boxes: Mapping[str, int]) -> None:
        game = self._game
        for key, left in boxes.items():
            self._tabletop.set_left(game.engagement, game.board.battle, ship, key, left)
        if boxes.get(HULL) == 0:
            self._set_fate(ship, Fate.SUNK)

    @property
    def _coming_round(self) -> int:
        referee = self._game.board.referee
        return int(referee.rounds_played + (referee.step == 0))

    def _modifier_in_words(self, name: str, to_hit: int, speed: int, rounds: int) -> str:
        effects = [f"{signed(by)} {to}" for by, to in ((to_hit, "to hit"), (speed, "speed")) if by]
        return ", ".join((name, *effects, counted(rounds, self._game.rules.about.round_word)))

    def _name(self, ship: int) -> str:
        return self._game.engagement.ship_name(ship)


def _setting_changes(settings: Settings, values: Values) -> tuple[Values, list[str]]:
    """Those of the values that differ, checked, and each in words."""
    changes, said = {}, []
    for field, was in settings:
        if field.key in values and (now := field.read(values[field.key])) != was:
            changes[field.key] = now
            label = " ".join(filter(None, (field.group, field.label)))
            said.append(f"{label}, {field.show(was)} → {field.show(now)}")
    return Values(changes), said
