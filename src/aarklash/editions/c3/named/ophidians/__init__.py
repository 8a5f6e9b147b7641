"""The revised cards of the Ophidian Alliance."""
