"""What the `duel` command says of a batch, as JSON and as text."""

from designer.cli.shared import table
from designer.model.engagement import DRAW, SURVIVING, YIELDING, Fate
from designer.model.tactics import mixture_in_words
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.sim.results import Results
from designer.sim.wording import escapes_in_words, plain_in_words, plans_in_words


def duel_data(rules: Ruleset, results: Results, plain: Results | None) -> dict[str, object]:
    engagement = results.engagement
    return {
        **_odds(results),
        "seed": results.seed,
        "endings": [
            {
                "winner": None if ending.winner == DRAW else ending.winner,
                "how": ending.key,
                "chance": ending.chance.value,
            }
            for ending in results.how_it_ended(rules)
        ],
        "ships": [
            {
                "side": engagement.side_of(number),
                "name": ship.name,
                "survives": results.fate_chance(number, *SURVIVING).value,
                "escapes": results.fate_chance(number, Fate.ESCAPED).value,
                "sunk": results.fate_chance(number, Fate.SUNK).value,
            }
            for number, ship in enumerate(engagement.ships)
        ],
        "plans": [mixture_in_words(mixture) for mixture in results.tactics],
        "plain": _odds(plain) if plain else None,
        "scenario": dict(rules.combat.scenario_values(engagement.scenario)),
        "briefing": rules.combat.briefing(engagement),
    }


def duel_lines(rules: Ruleset, results: Results, plain: Results | None) -> list[str]:
    engagement, several = results.engagement, len(results.engagement.ships) > 2
    outcomes = [
        (f"{'AB'[side]}: {engagement.side_name(side)} wins", results.chance(side))
        for side in (0, 1)
    ]
    runs = counted(results.runs, "fight" if several else "duel")
    return [
        *rules.combat.briefing(engagement),
        *plans_in_words(results),
        f"{runs} from seed {results.seed}, with 95% intervals:",
        "",
        *table([*outcomes, ("Draws", results.chance(DRAW))]),
        "",
        *table([(end.text, f"{end.chance.value:.1%}") for end in results.how_it_ended(rules)]),
        "",
        *(_ships(results) if several else escapes_in_words(rules, results)),
        f"Length in {rules.about.round_word}s: median {results.median_rounds}, "
        f"mean {results.mean_rounds:.1f}.",
        *([plain_in_words(rules, plain)] if plain else []),
    ]


def _odds(results: Results) -> dict[str, object]:
    return {
        "runs": results.runs,
        "wins": [results.chance(side).value for side in (0, 1)],
        "draws": results.chance(DRAW).value,
        "win_intervals": [results.chance(side).interval for side in (0, 1)],
        "draw_interval": results.chance(DRAW).interval,
        "mean_rounds": results.mean_rounds,
        "median_rounds": results.median_rounds,
    }


def _ships(results: Results) -> list[str]:
    engagement, fates = results.engagement, (SURVIVING, (Fate.ESCAPED,), YIELDING, (Fate.SUNK,))
    rows = [
        (
            "AB"[engagement.side_of(ship)],
            engagement.ship_name(ship),
            *(f"{results.fate_chance(ship, *each).value:.1%}" for each in fates),
        )
        for ship in range(len(engagement.ships))
    ]
    return [*table([("side", "ship", "survives", "gets away", "yields", "is lost"), *rows]), ""]
