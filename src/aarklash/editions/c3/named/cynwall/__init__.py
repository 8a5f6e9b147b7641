"""The revised cards of the Cynwäll Elves."""
