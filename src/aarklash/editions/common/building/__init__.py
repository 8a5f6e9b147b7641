"""What every army builder shares."""
