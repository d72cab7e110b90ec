"""Standing orders: reacting and playing turns for someone who is not there to tap."""
