"""A PettingZoo environment for every edition. `docs/research.md` describes it."""

try:
    from aarklash.rl.environment import env
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(f"{missing}. Install the extra: pip install 'aarklash[rl]'", name=missing.name) from None

__all__ = ["env"]
