"""The command in a process of its own: pipes, logs, full disks, terminals and signals."""

import os
import signal
import subprocess

import pytest

from helpers import POKERCALC, output, posix_only

HAND = "eval AsKsQs"
full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")


def shell(line, folder=None):
    """Run `pokercalc LINE` with the shell's redirections."""
    line = ["/bin/sh", "-c", f'"$@" {line}', "sh", *POKERCALC]
    return subprocess.run(line, input="", capture_output=True, text=True, cwd=folder)


@pytest.fixture
def terminal():
    """The descriptors of a screen, and of the terminal that shows on it."""
    import pty
    import termios

    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 80))
    yield screen, device
    os.close(device)
    os.close(screen)


@posix_only
@pytest.mark.parametrize(
    "target",
    ["/dev/stdout >>log", "/dev/fd/1 >>log", "/dev/stderr 2>>log", "/dev/fd/7 7>>log", "link >>log", "log >>log"],
)
def test_a_log_is_added_to_under_any_name(target, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    assert shell(f"{HAND} -o {target}", tmp_path).returncode == 0
    assert (tmp_path / "log").read_text() == "earlier\n" + output(HAND)


@posix_only
def test_a_file_that_is_only_open_for_reading_is_replaced(tmp_path):
    (tmp_path / "old").write_text("earlier\n")
    assert shell(f"{HAND} -o old 7<old", tmp_path).returncode == 0
    assert (tmp_path / "old").read_text() == output(HAND)


@pytest.mark.parametrize("form", ["html", "csv", "markdown"])
def test_piped_documents_are_utf8_in_any_locale(form, tmp_path):
    table = tmp_path / "ставки.txt"
    table.write_text(output("mississippi paytables standard"), "utf-8")
    line = [*POKERCALC, "mississippi", "bonus", "--table", table.name, "--format", form]
    piped = subprocess.check_output(line, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "ставки" in piped.decode("utf-8")


@posix_only
@pytest.mark.parametrize("line", ["--help", "mississippi play", HAND])
@pytest.mark.parametrize("redirection", [pytest.param(">/dev/full", marks=full_disk), ">&-"])
def test_output_that_cannot_be_written_gets_one_message(line, redirection):
    done = shell(f"{line} {redirection}")
    assert done.returncode == 2
    assert done.stderr.startswith("pokercalc: cannot write the output")
    assert done.stderr.count("\n") == 1


@posix_only
def test_a_file_needs_no_standard_stream(tmp_path):
    assert shell(f"{HAND} -o hand.txt <&- >&- 2>&-", tmp_path).returncode == 0
    assert (tmp_path / "hand.txt").read_text() == output(HAND)


@full_disk
@posix_only
def test_a_message_that_cannot_be_written_keeps_its_status():
    assert shell("eval AsAs 2>/dev/full").returncode == 2


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*POKERCALC, "mississippi", "ev", "--street", "5"], stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
@pytest.mark.parametrize("named", [False, True])
def test_a_binary_format_never_goes_to_a_terminal(terminal, named):
    _, device = terminal
    line = [*POKERCALC, *HAND.split(), "--format", "pdf", "-o", os.ttyname(device) if named else "-"]
    done = subprocess.run(line, stdout=subprocess.DEVNULL if named else device, stderr=-1, text=True)
    assert (done.returncode, "a terminal cannot show pdf" in done.stderr) == (2, True)


@posix_only
def test_a_long_run_shows_the_time_left_and_stops_on_ctrl_c(terminal):
    screen, device = terminal
    line = [*POKERCALC, "mississippi", "simulate", "--rounds", "1e12", "--threads", "64"]
    with subprocess.Popen(line, stdout=-1, stderr=device, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as job:
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 1000)
        job.send_signal(signal.SIGINT)
        assert (job.stdout.read(), job.wait()) == (b"", 130)
