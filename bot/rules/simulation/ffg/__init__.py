"""How a character plays FFG by rule."""
