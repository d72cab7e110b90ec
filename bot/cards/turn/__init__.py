"""A turn's one card, from the slot coming up until the turn has passed."""
