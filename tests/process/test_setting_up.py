"""What the manual tells a host to type."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import dotenv

ROOT = Path(__file__).parents[2]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_ci_runs_the_readmes_test_command_and_the_other_differs_only_in_what_it_runs():
    run, test = re.findall(r"```sh\n(.+)\n```", read("README.md"))
    assert test in [line.strip() for line in read(".ci/run").splitlines()]
    assert run == test.replace("pytest", "bacta demo")


def test_a_python_that_cannot_make_environments_is_told_what_to_install_in_one_line(tmp_path):
    script = shutil.copy(ROOT / "run.py", tmp_path)
    as_on_debian = (
        "import runpy, sys; sys.modules['ensurepip'] = None; runpy.run_path(sys.argv.pop(1), None, '__main__')"
    )
    ran = subprocess.run([sys.executable, "-c", as_on_debian, script, "pytest"], capture_output=True, check=False)
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, b"apt install python3-venv" in line) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["run.py"]


def test_the_example_file_sets_only_the_token_so_that_it_blanks_nothing_in_docker():
    assert dotenv.dotenv_values(ROOT / ".env.example") == {"DISCORD_TOKEN": ""}


def test_systemd_leaves_the_worker_to_the_bot():
    assert "\nKillMode=mixed\n" in read("docs/hosting.md")


def test_every_setting_is_in_the_example_file_and_the_manual():
    settings = set(re.findall(r'setting\("(\w+)"\)', read("bot/settings.py")))
    assert settings == set(re.findall(r"^(?:# )?(\w+)=", read(".env.example"), re.MULTILINE))
    assert settings == set(re.findall(r"^\| `([A-Z_]+)` \|", read("docs/hosting.md"), re.MULTILINE))


def test_the_docker_line_survives_a_reboot_and_stays_under_discords_daily_logins():
    assert "--restart unless-stopped" in read("docs/hosting.md")
    pause = int(re.search(r"BACTA_FAILURE_PAUSE=(\d+)", read("Dockerfile"))[1])
    assert 24 * 60 * 60 / pause < 1_000


def test_the_demo_plays_where_output_is_not_unicode(tmp_path):
    played = subprocess.run(
        [sys.executable, "-m", "bot", "demo"],
        input=b"",
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    assert all(phrase in played.stdout for phrase in (b"Trooper 1-3", b" - 5 soak = ", b"..........", b"[Undo]"))


def test_piped_lines_are_read_as_utf_8_in_any_locale(tmp_path):
    lines = "/table setup rules:ffg\nana: /character new-ffg name:Padmé wounds:9 strain:9 soak:1\n/status\n"
    settings = {"PYTHONIOENCODING": "cp1252", "BACTA_DATABASE": str(tmp_path / "bacta.db")}
    played = subprocess.run(
        [sys.executable, "-m", "bot", "play"],
        input=lines.encode(),
        env=os.environ | settings,
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    assert "Padmé" in played.stdout.decode("cp1252").partition("> /status")[2]
