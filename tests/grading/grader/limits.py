"""Runs a program, or compiles a student's file, within limits of time, memory and output."""
import contextlib
import os
import pwd
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

WARNING = ("Warning: students' code runs as you, with limits on its time and memory, and is not "
           "otherwise confined.\nIt can read and change your files and use the network. Grade in "
           "a container, or in an account made for it.")

MEMORY_BYTES = 512 << 20
FILE_BYTES = 16 << 20
CPU_SECONDS = 10
WALL_SECONDS = 120
KEPT_OUTPUT_BYTES = 20_000


@dataclass(frozen=True)
class Ending:
    succeeded: bool
    output: str


def printable(text: str) -> str:
    """Control characters would upset a terminal, and XML cannot hold them."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def run_limited(words: list[str], folder: Path, user: str = "", report: int = -1) -> Ending:
    """`report` is a file descriptor that the program inherits."""
    limits = [f"--as={MEMORY_BYTES}", f"--fsize={FILE_BYTES}", f"--cpu={CPU_SECONDS}", "--core=0"]
    environment = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
    if user:
        account = pwd.getpwnam(user)
        words = ["setpriv", f"--reuid={account.pw_uid}", f"--regid={account.pw_gid}",
                 "--clear-groups", "--no-new-privs", *words]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(["prlimit", *limits, *words], cwd=folder, env=environment,
                                   stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                                   pass_fds=[report] if report >= 0 else [],
                                   start_new_session=True)
        try:
            process.communicate(timeout=WALL_SECONDS)
        except subprocess.TimeoutExpired:
            output.write(f"stopped after {WALL_SECONDS} s\n".encode())
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        text = output.read(KEPT_OUTPUT_BYTES).decode(errors="replace")
    return Ending(process.returncode == 0, printable(text))
