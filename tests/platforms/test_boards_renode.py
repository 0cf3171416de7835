"""Both boards under Renode, whose peripheral models are not ours. RENODE_ENV names a conda environment with it."""

import contextlib
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from board_samples import BOARDS, HALS, known_answer
from stand_in import image_of, stand_in_openocd
from support import m4kem, toy

from m4kem import processes

pytestmark = pytest.mark.skipif(
    not os.environ.get("RENODE_ENV"), reason="RENODE_ENV does not name Renode's environment"
)


def wait_for(condition, run, log):
    deadline = time.monotonic() + 180
    while not condition():
        text = log.read_text()
        assert run.poll() is None and time.monotonic() < deadline and "There was an error" not in text, text
        time.sleep(0.1)


def offline():
    """A prefix that runs a command without a network, where the system allows that."""
    prefix = ["unshare", "--map-root-user", "--net"]
    return prefix if shutil.which("unshare") and processes.run([*prefix, "true"], 30)[0] == 0 else []


@contextlib.contextmanager
def renode(board, folder):
    """With --console it opens no network port, and our platform files name no download."""
    shutil.copytree(Path(__file__).parent / "renode", folder / "platform")
    port, log = folder / "port", folder / "log"
    setup = f"""mach create; machine LoadPlatformDescription @{folder}/platform/{board}.repl;
        emulation CreateUartPtyTerminal "term" "{port}" true; connector Connect sysbus.uart term;
        cpu PerformanceInMips 24; emulation SetGlobalAdvanceImmediately true"""
    command = [
        *offline(),
        "micromamba",
        "run",
        "-p",
        os.environ["RENODE_ENV"],
        "renode",
        "--disable-gui",
        "--console",
        "--plain",
    ]
    # At its start Renode deletes every renode-* in the temporary folder, so it gets one of its own.
    env = os.environ | {"XDG_CONFIG_HOME": str(folder), "TMPDIR": str(folder)}
    with (
        log.open("wb") as output,
        processes.start(
            [*command, "-e", " ".join(setup.split())], stdin=subprocess.PIPE, stdout=output, env=env
        ) as run,
    ):

        def flash(arguments):
            image = shutil.copy(image_of(arguments), folder / "image.elf")
            done = f"flashed-{time.monotonic_ns()}"
            load = f"pause; machine Reset; sysbus LoadELF @{image}; cpu VectorTableOffset 0x08000000"
            run.stdin.write(f'{load}; start; log "{done}" 2\n'.encode())
            run.stdin.flush()
            wait_for(lambda: f"Script: {done}" in log.read_text(), run, log)
            return 0, ""

        try:
            wait_for(port.exists, run, log)
            with stand_in_openocd(flash) as runner_env:
                yield ["-p", board, "-u", port, "--probe", "NOSUCHPROBE"], runner_env
        finally:
            processes.stop(run)
    for complaint in ("There was an error", "non existing peripheral"):
        assert complaint not in log.read_text()


@pytest.mark.parametrize("hal", HALS)
@pytest.mark.parametrize("board", BOARDS)
def test_known_answers_and_a_fault_report(tmp_path, board, hal):
    record = known_answer("timer", tmp_path)
    faulty = toy(tmp_path, AFTER_KEYGEN='__asm__ volatile("udf #1");')
    with renode(board, tmp_path) as (options, env):
        env |= {"OPENCM3_DIR": hal}
        assert "1 record matches" in m4kem("kat", "timer", "--impl", "m4", "--rsp", record, *options, env=env)
        assert "(undefined instruction) at PC 0x08" in m4kem("bench", "--extern", faulty, *options, env=env, status=1)
