"""The commands that only one game has. They stand on the engine, which knows neither game."""
