"""The cards of the Elementals and the Familiars."""
