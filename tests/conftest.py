import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Tests read what the terminal says in English, whatever this machine speaks.
os.environ["LANGUAGE"] = "en"
# Run as a background job, the tests would ignore Ctrl-C, and so would the servers that they start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run tests/chaos at full length")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which CI counts as a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """The server that tests share, so not one to kill. Anything that it logs fails the test."""
    seen = len(shared_server.output)
    yield shared_server
    assert not shared_server.output[seen:]


@pytest.fixture
def start_server(tmp_path_factory):
    """`start_server(*arguments, env={...})` gives a server of the test's own."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            Server(tmp_path_factory.mktemp("server"), *arguments, **options)
        )


# Playwright keeps an event loop running, which would break `asyncio.run` in later modules.
@pytest.fixture(scope="module")
def browser():
    from tests.support.browser import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` is another device. A script or CSP error fails the test."""
    from tests.support.browser import Devices

    devices = Devices(browser)
    yield devices
    devices.close()
    assert not devices.problems


@pytest.fixture
def page(new_page):
    return new_page()
