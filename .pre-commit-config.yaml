# The project's own tools, so that a hook and CI never disagree about a version.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: python3 run.py ruff check --fix
        language: system
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: python3 run.py ruff format
        language: system
        types: [python]
        require_serial: true
      - id: mypy
        name: mypy
        entry: python3 run.py mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: lint-imports
        name: lint-imports
        entry: python3 run.py lint-imports
        language: system
        types: [python]
        pass_filenames: false
