import pytest

from tests.support.playing import FROZEN
from tests.support.server import Server


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    """A server where nothing moves but the test."""
    with Server(tmp_path_factory.mktemp("frozen"), env=FROZEN) as server:
        yield server
