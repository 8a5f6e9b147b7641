"""Steps that read or change a hidden pile. Each does so last, so that a view can replay it."""

from aarklash.kernel.edition import Steps

steps = Steps()
