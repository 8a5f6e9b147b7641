"""The round and its Orders, firing, and the tests and wounds that every chapter uses."""
