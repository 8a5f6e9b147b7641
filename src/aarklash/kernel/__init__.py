"""Running rules: requests, steps, effects, views and records. Knows no edition and no fighter."""
