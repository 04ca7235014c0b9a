import pytest

from tests.support.party import Party


@pytest.fixture
def party():
    return Party()
