"""A PettingZoo environment for every edition. `docs/research.md` describes it."""

try:
    from aarklash.rl.environment import env
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f'{missing}. Run `pip install ".[rl]"` in the project\'s folder', name=missing.name
    ) from None

__all__ = ["env"]
