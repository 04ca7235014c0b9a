from contextlib import contextmanager

import pytest

from truco.tables.notices import DeniedError
from truco.tables.storage.snapshot import encode


@contextmanager
def denied(party, notice):
    """The command inside is refused for this reason, and changes nothing."""
    before = encode(party.table), party.room.ledger.version
    with pytest.raises(DeniedError) as caught:
        yield
    assert caught.value.notice is notice
    assert (encode(party.table), party.room.ledger.version) == before
