"""What players are shown: the picture, the panels, measurements and the muster roll."""
