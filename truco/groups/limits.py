"""How large a group may grow. docs/groups.md lists the same figures."""

from typing import Final

MAX_MEMBERS: Final = 200
MAX_MATCHES: Final = 20_000
# The characters of sealed pages, which is what a group takes of a browser's storage.
MAX_STORED: Final = 1_400_000
MAX_PAGES: Final = 1_500
# Matches under way when a limit is reached still count, so a group may run this far over.
OVERRUN: Final = 1.1
MAX_FILE_BYTES: Final = 4 * 2**20
# The longest sealed page that a browser sends back.
MAX_PAGE_LENGTH: Final = 150_000
