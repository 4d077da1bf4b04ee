"""The figures of a Sail design's fire at crews, each with its working."""

from designer.model.catalogue import Catalogue, Entry
from designer.model.design import Design
from designer.model.findings import Stat, Step, cite
from designer.model.words import figure
from designer.rules.sail.crew_odds import Missile, deck_odds
from designer.rules.sail.declaration import GENERAL
from designer.rules.sail.design.marines import marines_of
from designer.rules.sail.design.ship import Emplacement, RangeBand
from designer.rules.sail.mechanics import shown_need


def marine_stats(catalogue: Catalogue, design: Design) -> list[Stat]:
    marines = marines_of(catalogue, design)
    if not marines:
        return []
    general, weapon = catalogue.only(GENERAL), marines.entry
    working = (
        Step(str(marines)),
        cite(weapon, "damage", "{} damage"),
        cite(weapon, "load", f"loads in {{}}, so shoots every {marines.load_rounds + 1} rounds"),
        cite(weapon, "long_to", "reaches {} hexes"),
        cite(general, "marine_thac0", "a marine has THAC0 {}"),
        cite(general, "deck_penalty", "he needs {} more on a pitching deck"),
        cite(
            general, "rail_a_hull_point", f"{{}} a hull point can shoot, so {marines.rail} at once"
        ),
        *_felling_steps(general, marines.missile, marines.bands()),
        Step(f"Together, at short range: {figure(marines.felled_a_round(1))} hands a round"),
    )
    return [Stat("marines", "Marines", marines.count, f"{marines.count} · {weapon.name}", working)]


def engine_stats(catalogue: Catalogue, engine: Emplacement) -> list[Stat]:
    if not engine.at_crew:
        return []
    general, missile, bands = catalogue.only(GENERAL), engine.missile, engine.bands()
    onward = "skipping" if missile.skips else "shrapnel"
    working = (
        cite(engine.entry, "direct_hit", "{} for a direct hit"),
        cite(engine.entry, onward, f"{{}} {onward}, in each of {missile.hexes} hexes"),
        cite(general, "hexes_a_hand", "1 hex in {} holds a hand"),
        *_felling_steps(general, missile, bands),
    )
    best = engine.deck_odds(bands[0]).mean_felled
    return [Stat("hands_felled", "Fells", best, f"up to {figure(best)} a shot", working)]


def _felling_steps(general: Entry, missile: Missile, bands: list[RangeBand]) -> list[Step]:
    steps = [
        cite(general, "hand_ac", "a hand is AC {}"),
        cite(general, "hand_points", "he falls to a blow of {} or more"),
    ]
    for band in bands:
        felled = deck_odds(general.values, missile, band.needed).mean_felled
        need = f"{band.start}–{band.end} hexes: needs {shown_need(band.needed)}"
        steps.append(Step(f"{need}, and fells {felled:.3f} a shot"))
    return steps
