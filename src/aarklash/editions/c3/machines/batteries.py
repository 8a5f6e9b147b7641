"""The steps of artillery and its crews."""

from aarklash.kernel.edition import Steps

steps = Steps()
