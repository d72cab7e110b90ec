"""How a character plays D6 by rule."""
