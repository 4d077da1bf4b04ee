"""A Sail design's figures, each with its working."""

from designer.model.catalogue import Catalogue, Entry, Origin
from designer.model.design import AFT, FORE, PORT, Design
from designer.model.findings import Stat, Step, cite
from designer.model.words import counted, figure
from designer.rules.sail.declaration import GENERAL
from designer.rules.sail.design.crewing import SailCrewing
from designer.rules.sail.design.marines import marines_of
from designer.rules.sail.design.ship import Emplacement, design_values, hardpoints
from designer.rules.sail.mechanics import CANNOT_LOAD
from designer.rules.skill import Skill, cost_with_skills
from designer.rules.working import merged

POUNDS_A_TON = 2000


def hull_stat(catalogue: Catalogue, design: Design) -> Stat:
    hull = catalogue.hulls[design.hull]
    points, places = hull.values.whole("hull_points"), hardpoints(catalogue, hull)
    each_side = f"{counted(places[PORT], 'hardpoint')} a side"
    working = [cite(hull, "hull_points", "{} hull points")]
    if hull.values["side_hardpoints"] == "":
        rule = f"{points} ÷ {{}}, rounded down, is {each_side}"
        working.append(cite(catalogue.only(GENERAL), "hull_per_hardpoint", rule))
    else:
        working.append(cite(hull, "side_hardpoints", each_side))
    working += [
        cite(hull, f"{end}_hardpoints", f"{{}} {end}") for end in (FORE, AFT) if end in places
    ]
    return Stat("hull", "Hull", points, str(points), tuple(working))


def speed_stat(catalogue: Catalogue, design: Design) -> Stat:
    hull = catalogue.hulls[design.hull]
    speed = hull.values.whole("speed")
    working = (
        cite(hull, "speed", "{} hexes a round with the wind on the quarter"),
        cite(hull, "knots", "{} knots on a passage"),
        cite(hull, "masts", "{} masts"),
        cite(hull, "mast_points", "{} points a mast"),
    )
    return Stat("speed", "Speed", speed, counted(speed, "hex", "hexes"), working)


def crew_stat(catalogue: Catalogue, design: Design) -> Stat:
    hull = catalogue.hulls[design.hull]
    values = design_values(catalogue, design)
    others = {"spare hand": values.whole("spare_crew"), "marine": values.whole("marines")}
    engines = [Emplacement(catalogue, mount) for mount in design.mounts]
    total = hull.values.whole("sailing_crew") + sum(engine.crew for engine in engines)
    total += sum(others.values())
    steps = [cite(hull, "sailing_crew", "{} to sail her")]
    steps += merged([_crew_step(engine) for engine in engines])
    steps += [Step(counted(number, who)) for who, number in others.items() if number]
    steps += [Step(f"{total} in all"), cite(hull, "berths", "{} berths")]
    return Stat("crew", "Crew", total, f"{total} / {hull.values.whole('berths')}", tuple(steps))


def weight_stat(catalogue: Catalogue, design: Design) -> Stat:
    hull = catalogue.hulls[design.hull]
    engines = [Emplacement(catalogue, mount) for mount in design.mounts]
    pounds = sum(engine.weight_lb for engine in engines)
    tons = pounds / POUNDS_A_TON
    steps = merged([step for engine in engines for step in _weight_steps(engine)])
    steps += [
        Step(f"{figure(pounds)} lb in all, at {POUNDS_A_TON:,} lb a ton", Origin.HOUSE),
        cite(hull, "cargo_tons", "carries {} t"),
    ]
    text = f"{tons:,.1f} / {figure(hull.values.number('cargo_tons'))} t"
    return Stat("weight", "Weight", tons, text, tuple(steps))


def cost_stat(catalogue: Catalogue, design: Design) -> Stat:
    entries = [catalogue.hulls[design.hull], *(catalogue.weapons[m.weapon] for m in design.mounts)]
    if marines := marines_of(catalogue, design):
        entries += [marines.entry] * marines.count
    return _cost(catalogue, entries, SailCrewing(catalogue).skills(design))


def mount_stats(catalogue: Catalogue, engine: Emplacement) -> list[Stat]:
    pounds = engine.weight_lb
    return [
        _load_stat(catalogue, engine),
        Stat("weight_lb", "Weight", pounds, f"{figure(pounds)} lb", _weight_steps(engine)),
        _cost(catalogue, [engine.entry], [SailCrewing(catalogue).artillerist(engine.mount)]),
    ]


def _cost(catalogue: Catalogue, entries: list[Entry], skills: list[Skill]) -> Stat:
    total = sum(entry.values.whole("price") for entry in entries)
    steps = merged([cite(entry, "price", "{} gp") for entry in entries])
    return cost_with_skills(catalogue, total, steps, skills, "gp")


def _load_stat(catalogue: Catalogue, engine: Emplacement) -> Stat:
    rounds, entry = engine.load_rounds(), engine.entry
    if rounds == CANNOT_LOAD:
        least = cite(entry, "least_crew", "needs at least {} to draw it")
        return Stat("load_rounds", "Loads in", None, "cannot load", (least,))
    steps = [cite(entry, "load", "loads in {}"), cite(entry, "crew", "with a full crew of {}")]
    if engine.crew < engine.full_crew:
        ratio = f"{engine.kind.whole('load')} × {engine.full_crew} ÷ {engine.crew} hands"
        steps.append(Step(f"{ratio}, rounded up", Origin.SOURCE))
        steps.append(cite(catalogue.only(GENERAL), "trouble_rounds", "+{} for a short crew"))
    if engine.values.flag("haste"):
        steps.append(Step("Halved by haste, rounded up", Origin.HOUSE))
    steps.append(Step(f"It fires the round after, so every {rounds + 1} rounds", Origin.SOURCE))
    return Stat("load_rounds", "Loads in", rounds, counted(rounds, "round"), tuple(steps))


def _crew_step(engine: Emplacement) -> Step:
    if engine.crew == engine.full_crew:
        return cite(engine.entry, "crew", "a full crew of {}")
    return Step(f"{engine.entry.name}: a crew of {engine.crew}")


def _weight_steps(engine: Emplacement) -> tuple[Step, ...]:
    return (
        cite(engine.entry, "weight_lb", "{} lb"),
        cite(engine.entry, "shot_lb", f"{engine.shots} shots of {{}} lb"),
    )
