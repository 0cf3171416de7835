"""A stand-in for openocd: a program on PATH that hands its arguments to a function of the test."""

import contextlib
import json
import os
import re
import socketserver
import sys
import tempfile
import threading
from pathlib import Path

PROGRAM = """#!{python} -SE
import json, socket, sys
with socket.socket(socket.AF_UNIX) as connection:
    connection.connect({address!r})
    connection.sendall(json.dumps(sys.argv[1:]).encode() + b"\\n")
    status, message = json.loads(connection.makefile().readline())
print(message, file=sys.stderr)
sys.exit(status)
"""


def image_of(arguments):
    return Path(re.fullmatch(r"program \{(.*)\} verify reset exit", arguments[-1])[1])


@contextlib.contextmanager
def stand_in_openocd(flash):
    """Yields the environment to run m4kem in. flash(arguments) returns an exit status and a message."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(json.dumps(flash(json.loads(self.rfile.readline()))).encode() + b"\n")

    # A folder of its own, as the path of a socket must be short and that of an interpreter free of spaces.
    with tempfile.TemporaryDirectory() as name, socketserver.UnixStreamServer(f"{name}/socket", Handler) as server:
        folder = Path(name)
        (folder / "python").symlink_to(os.path.realpath(sys.executable))
        (folder / "openocd").write_text(PROGRAM.format(python=folder / "python", address=f"{name}/socket"))
        (folder / "openocd").chmod(0o755)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield {"PATH": f"{name}:{os.environ['PATH']}", "XDG_CACHE_HOME": f"{name}/cache"}
        finally:
            server.shutdown()
