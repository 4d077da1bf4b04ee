"""What people may answer or command. Each only says what is to happen: `Game.advance` plays it."""

from collections.abc import Sequence

from designer.model.errors import Refusal
from designer.rules.battle.dice import DECLINED, Throw
from designer.rules.battle.records import NOBODY
from designer.table.asking import AS_IT_COMES, Choice, Policy, Question, Reply, as_it_comes
from designer.table.game import Game, Run
from designer.table.journal import RULING, Note
from designer.table.typed_dice import faces_called, faces_typed, throw_in_words


def choose(game: Game, answer: int, *, with_dice: bool = False) -> None:
    """Answer the decision that is being asked.

    `with_dice` is for a shot whose dice are already thrown. Every weapon that can then joins it,
    and it waits for the dice whoever usually rolls them.
    """

    def waiting(question: Question) -> Reply:
        if isinstance(question, Throw):
            return None
        aims = question.decision.what in game.rules.tabletop.aim_decisions
        return question.legal[0] if aims else game.usual(question)

    if not (isinstance(game.question, Choice) and answer in game.question.legal):
        raise Refusal("The rules do not allow that now.")
    first = _once(answer, waiting if with_dice else game.usual)
    game.start(Run(f"the {game.question.decision.what} of {_asked(game)}", first, game.usual))


def type_dice(game: Game, typed: str) -> None:
    faces = faces_typed(_throw(game), typed)
    _reply(game, f"the roll {_throw(game).why}", faces)


def call(game: Game, successes: int) -> None:
    """Give the outcome of the throw without its dice."""
    throw, faces = _throw(game), faces_called(_throw(game), successes)
    text = f"{_asked(game)} {throw_in_words(throw, faces, called=True)}."
    game.journal.add(game.state, [Note(RULING, game.round, text)], f"the roll {throw.why}")
    _reply(game, "", faces)


def go_on(game: Game) -> None:
    """Roll the dice that are asked for, take the captain's choice, or simply play on."""
    if isinstance(game.question, Choice):
        choose(game, game.question.decision.proposal)
    elif game.question:
        _reply(game, f"the roll {game.question.why}", AS_IT_COMES)
    else:
        game.start(Run("play on", game.usual, game.usual))


def roll_for_captains(game: Game) -> None:
    """Roll all that the captains owe, up to the next question for a player."""

    def policy(question: Question) -> Reply:
        return game.usual(question) if game.is_by_hand(question) else AS_IT_COMES

    if game.question and policy(game.question) is None:
        raise Refusal(f"The captains owe nothing now: {_asked(game)} is steered by hand.")
    game.start(Run("the captains' rolls", policy, policy))


def finish_turn(game: Game, answer: int | None = None) -> None:
    """Fire all that she has with rolled dice, at this target wherever that is legal."""
    asked = game.question if isinstance(game.question, Choice) else None
    if asked and answer is not None and answer not in asked.legal:
        raise Refusal("The rules do not allow that now.")

    def policy(question: Question) -> Reply:
        if not isinstance(question, Choice):
            return AS_IT_COMES
        same = asked is not None and question.decision.what == asked.decision.what
        if same and answer in question.legal:
            return answer
        return AS_IT_COMES if not game.is_by_hand(question) else _eager(game, question)

    game.start(Run(f"the fire of {_asked(game)}", policy, game.usual))


def play_until_fire(game: Game) -> None:
    """Let the captains handle every ship, and roll every die, until someone can fire."""

    def policy(question: Question) -> Reply:
        return None if game.is_fire(question) else AS_IT_COMES

    if game.is_fire(game.question):
        raise Refusal(f"{_asked(game)} can fire now.")
    game.start(Run("play on until someone can fire", policy, policy, tireless=True))


def play_out(game: Game) -> None:
    """Let the captains finish the battle, with rolled dice."""
    game.start(Run("play to the end", as_it_comes, as_it_comes, tireless=True))


def steer(game: Game, ships: Sequence[int], *, by_hand: bool) -> None:
    steered = [by_hand if n in ships else was for n, was in enumerate(game.state["by_hand"])]
    if steered != game.state["by_hand"]:
        game.record("the change of who steers", [], by_hand=steered)
        game.carry_on()


def _asked(game: Game) -> str:
    ship = game.question.ship if game.question else NOBODY
    return "the table" if ship == NOBODY else game.engagement.ship_name(ship)


def _throw(game: Game) -> Throw:
    if not isinstance(game.question, Throw):
        raise Refusal("No dice are asked for just now.")
    return game.question


def _eager(game: Game, choice: Choice) -> int:
    """The captain's answer, unless he would hold his fire."""
    proposal = choice.decision.proposal
    return choice.legal[0] if proposal == DECLINED and game.is_fire(choice) else proposal


def _reply(game: Game, input: str, reply: Reply) -> None:
    game.start(Run(input, _once(reply, game.usual), game.usual))


def _once(reply: Reply, then: Policy) -> Policy:
    replies = [reply]
    return lambda question: replies.pop() if replies else then(question)
