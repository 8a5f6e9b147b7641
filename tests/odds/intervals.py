"""Whether sampled fights agree with exact figures, allowing for how many figures are compared."""

from math import comb

# The chance that sound sampling fails anywhere in a test's run of seeds.
RISK = 0.001


def assert_agree(exact, estimate, fights):
    """Each count must lie in neither binomial tail. The risk is shared out over all the figures of so many fights."""
    assert (exact.samples, [sum(healths.values()) for healths in exact.healths]) == (0, [1, 1])
    trials, tails = estimate.samples, 2 * fights * sum(map(len, exact.healths))
    for sure, seen in zip(exact.healths, estimate.healths, strict=True):
        for health, chance in sure.items():
            count, p = int(seen[health] * trials), float(chance)
            cases = [comb(trials, n) * p**n * (1 - p) ** (trials - n) for n in range(trials + 1)]
            assert min(sum(cases[: count + 1]), sum(cases[count:])) > RISK / tails, (health, count, p * trials)
