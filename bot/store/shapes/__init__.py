"""Migrations of stored JSON, one to a file named like `m001_what_changes.py`. `migration.py` says how to write one.

Nothing here imports the rules, whose types know only the newest shape.
"""
