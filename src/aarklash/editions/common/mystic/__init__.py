"""The cards of spells and miracles, and the gems and faith that pay for them."""
