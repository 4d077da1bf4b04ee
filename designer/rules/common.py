"""The fields and tables that every ruleset has."""

from designer.model.catalogue import Table
from designer.model.engagement import MAX_ROUNDS
from designer.model.fields import Field, Kind

YARD = "yard"
ICON = "icon"
MAX_PRICE = 100_000_000

PRICE = Field("price", "Price", most=MAX_PRICE)

#: A round limit left to chance is drawn evenly from this span, as if night fell.
CHANCE_ROUNDS = (20, 200)


def rounds_field(label: str, default: int) -> Field:
    return Field(
        "rounds",
        label,
        default=default,
        least=1,
        most=MAX_ROUNDS,
        by_chance=True,
        help="A fight still undecided then is a draw. Left to chance, it is {} to {}.".format(
            *CHANCE_ROUNDS
        ),
    )


def choice(key: str, label: str, choices: dict[str, str], group: str = "", help: str = "") -> Field:
    """A field whose default is the first of its choices."""
    default = next(iter(choices))
    return Field(
        key, label, Kind.CHOICE, default, choices=tuple(choices.items()), group=group, help=help
    )


def icon_field(*icons: str) -> Field:
    return choice(ICON, "Icon", {icon: icon.replace("-", " ").capitalize() for icon in icons})


def yard_table(*own_fields: Field) -> Table:
    """The yard's prices and times: those that a campaign needs, and the ruleset's own."""
    shared = (
        Field("wage", "Wage a hand a day", Kind.NUMBER, most=10_000),
        Field("hiring_fee", "Fee to hire a hand", Kind.NUMBER, most=10_000),
        Field(
            "skill_price",
            "Price of a grade of skill",
            most=100_000,
            help="For each hand. The second grade costs twice this, the third thrice, and so on.",
            formerly=0,
        ),
        Field("skill_saving", "Saved by a grade below the usual", most=100_000, formerly=0),
        Field("skill_wage", "Wage a grade of skill a day", Kind.NUMBER, most=10_000, formerly=0),
        Field("resale_percent", "Resale value, % of price", most=100),
        Field("refit_days", "Days to ship or land a weapon", Kind.NUMBER, most=365),
        Field("hull_repair_percent", "Repair of a whole hull, % of price", most=200),
        Field("hull_repair_days", "Days to repair a hull point", Kind.NUMBER, most=365),
        Field("weapon_repair_percent", "Repair of a weapon, % of price", most=200),
        Field("weapon_repair_days", "Days to repair a weapon", Kind.NUMBER, most=365),
    )
    return Table(YARD, "Yard", shared + own_fields)
