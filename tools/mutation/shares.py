"""A share of a sample, with how far it can be trusted."""

from math import sqrt


def share_text(hits: int, trials: int) -> str:
    """With Wilson's 95% interval, which stays honest near 100%."""
    if trials == 0:
        return "0 of 0"
    z = 1.96
    middle = (hits + z * z / 2) / (trials + z * z)
    reach = z * sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return f"{hits} of {trials} ({hits / trials:.1%}; 95% interval {middle - reach:.1%} to {middle + reach:.1%})"
