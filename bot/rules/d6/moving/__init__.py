"""Moving along the line, on foot and in craft."""
