"""The commands of the Fantasy Flight game alone."""
