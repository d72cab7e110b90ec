"""Other tools' files and pasted stat blocks, read into draft characters.

Start at `formats.read`, which tells the format and hands each character to that format's module. The module copies
what it finds into a `Builder`, and the builder makes the draft, with notes on whatever was left out.
Nothing here knows of a table or of Discord, so it can all run in the worker process.
"""
