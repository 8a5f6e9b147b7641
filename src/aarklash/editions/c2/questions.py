"""The odds."""

from aarklash.editions.skirmish.questions import SkirmishQuestions


class QuestionsC2(SkirmishQuestions):
    shots = ("accurate", "quick", "counter")
