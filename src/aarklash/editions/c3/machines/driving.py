"""The steps of mobile machines."""

from aarklash.kernel.edition import Steps

steps = Steps()
