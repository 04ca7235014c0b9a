"""A real nginx on loopback, with HTTPS."""

import http.client
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager

from tests.serving.wire import SECONDS, wait_until

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, block):
    """`block` listens on `port`, with the certificate that this puts in `folder`."""
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=truco.test"
    files = ["-out", "fullchain.pem", "-keyout", "privkey.pem"]
    subprocess.run(["openssl", *certificate.split(), *files], cwd=folder, check=True)
    paths = "".join(f"{kind}_temp_path spool;" for kind in TEMPORARY)
    frame = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{frame} http {{ {paths} {block} }}")
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: is_listening(port))
            (folder / "spool").rmdir()  # Any temporary file is now an error.
            yield
        finally:
            process.terminate()


def post(site, path, body, source="127.0.0.1", **headers):
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    options = {"timeout": SECONDS, "source_address": (source, 0), "context": unchecked}
    with closing(http.client.HTTPSConnection("127.0.0.1", site.public_port, **options)) as client:
        client.request("POST", path, body, FORM | headers)
        return client.getresponse()
