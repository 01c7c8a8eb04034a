"""What a log shows of long work."""

import threading

from sixhop.cli import progress_display


def logged(descriptions, capsys, monkeypatch):
    monkeypatch.setattr(progress_display, "NOTICEABLE_SECONDS", 0)
    display = progress_display.ProgressDisplay()
    for description in descriptions:
        before = set(threading.enumerate())
        with display.task(description, None):
            for timer in set(threading.enumerate()) - before:
                timer.join()
    return capsys.readouterr().err.splitlines()


def test_a_run_of_tasks_of_one_name_is_logged_once(capsys, monkeypatch):
    lines = logged(["Compiling", "Compiling", "Reading", "Compiling"], capsys, monkeypatch)
    assert lines == ["Compiling...", "Reading...", "Compiling..."]


def test_a_long_run_is_logged_again(capsys, monkeypatch):
    monkeypatch.setattr(progress_display, "LOG_INTERVAL_SECONDS", -1)
    assert logged(["Compiling"] * 2, capsys, monkeypatch) == ["Compiling..."] * 2
