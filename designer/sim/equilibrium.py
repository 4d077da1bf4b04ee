"""Mixtures of plans from which neither side gains by switching alone."""

from collections.abc import Sequence

_ITERATIONS = 160

Matrix = Sequence[Sequence[float]]


def equilibrium(payoffs_a: Matrix, payoffs_b: Matrix) -> tuple[list[float], list[float]]:
    """Each side's shares. Its payoffs are by its own plan and then by the enemy's.

    This is regret matching with negative regrets dropped, later rounds weighing more (Tammelin's
    "plus" variant). Sides with the same payoffs get the same shares.
    """
    payoffs = (payoffs_a, payoffs_b)
    regrets = [[0.0] * len(own) for own in payoffs]
    totals = [[0.0] * len(own) for own in payoffs]
    for iteration in range(_ITERATIONS):
        shares = [_normalised(each) for each in regrets]
        for side in (0, 1):
            values = [_weighted(row, shares[1 - side]) for row in payoffs[side]]
            mean = _weighted(values, shares[side])
            for plan, value in enumerate(values):
                regrets[side][plan] = max(0.0, regrets[side][plan] + value - mean)
                totals[side][plan] += iteration**2 * shares[side][plan]
    return _normalised(totals[0]), _normalised(totals[1])


def _weighted(values: Sequence[float], shares: Sequence[float]) -> float:
    return sum(value * share for value, share in zip(values, shares, strict=True))


def _normalised(weights: list[float]) -> list[float]:
    """Scale weights to add up to 1.

    With no weight anywhere, the first plan has it all.
    """
    total = sum(weights)
    return [each / total for each in weights] if total else [1.0, *weights[1:]]
