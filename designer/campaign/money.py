"""Money, which is always a whole number of hundredths of some currency."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from designer.model.errors import Refusal
from designer.store.tables import MAX_AMOUNT


def hundredths(price: float, count: int = 1) -> int:
    """What `count` things come to at a catalogue price, rounded once, halves up."""
    return int((Decimal(str(price)) * count * 100).to_integral_value(ROUND_HALF_UP))


def percent_of(amount: int, percent: int) -> int:
    return (amount * percent + 50) // 100


def as_decimal(amount: int) -> Decimal:
    return Decimal(amount).scaleb(-2)


def money(amount: int, currency: str) -> str:
    """An amount in words, such as "1,250 gp" or "−0.40 gp"."""
    whole, cents = divmod(abs(amount), 100)
    return f"{'−' * (amount < 0)}{whole:,}{f'.{cents:02}' if cents else ''} {currency}"


def purse(amounts: Mapping[str, int]) -> str:
    """Amounts of several currencies, in words.

    Currencies are listed side by side: there is no rate of exchange between rulesets.
    """
    return " and ".join(money(amount, currency) for currency, amount in amounts.items())


def check_amount(amount: int, currency: str) -> None:
    if abs(amount) > MAX_AMOUNT:
        raise Refusal(f"A ledger cannot count past {money(MAX_AMOUNT, currency)}.")
