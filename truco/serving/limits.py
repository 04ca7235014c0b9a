"""What one connection, one address and everyone together may ask of the server.

A party of a hundred behind one address fits. docs/self-hosting.md lists the same figures.
"""

import sys
from typing import Final

from truco.serving.rates import Rate, Share

KIB: Final = 1024
MIB: Final = 1024 * KIB

# On Windows the event loop can watch 512 sockets at most.
_WINDOWS: Final = sys.platform == "win32"
CONNECTIONS: Final = Share(each=450, total=500) if _WINDOWS else Share(each=1000, total=5000)
SOCKETS: Final = Share(each=300, total=400 if _WINDOWS else 2500)

BODY_BYTES: Final = 4 * MIB
BODY_BYTES_HELD: Final = Share(each=32 * MIB, total=128 * MIB)
REQUESTS: Final = Rate(burst=1000, per_second=40)
# For a whole request to arrive, counted from the connection's start or its last response.
REQUEST_SECONDS: Final = 60

MESSAGE_BYTES: Final = 256 * KIB
FRAMES: Final = Rate(burst=500, per_second=200)
UNREAD_BYTES: Final = 1 * MIB
UNSENT_BYTES: Final = 1 * MIB
# Short, since the others see that a phone has gone only when its socket does.
PING_SECONDS: Final = 5
PONG_SECONDS: Final = 10

WRONG_PASSPHRASES: Final = Rate(burst=30, per_second=0.1)
