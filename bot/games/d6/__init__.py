"""The commands of the D6 game alone."""
