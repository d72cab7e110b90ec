"""The builders of starships and vehicles, and the readers of their stat blocks."""
