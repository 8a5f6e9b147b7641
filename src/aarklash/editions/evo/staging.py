"""EVO at a real table."""

from aarklash.editions.skirmish.companion.staging import Staging


class StagingEvo(Staging):
    # The players say who is under cover when he is shot at.
    left_out = (*Staging.left_out, "cover.early")
