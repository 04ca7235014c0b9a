class Kept:
    """What a page stores of its table, as static/js/table/saved.js does."""

    def __init__(self, snapshot=None, stamp=(-1, -1), table=None):
        self.table, self.snapshot, self.stamp, self.pages = table, snapshot, list(stamp), {}

    def keep(self, push):
        if "table" in push and push["table"]["id"] != self.table:
            self.__init__(table=push["table"]["id"])
        if "snapshot" in push and push["stamp"] >= self.stamp:
            self.snapshot, self.stamp = push["snapshot"], push["stamp"]
            self.pages = self.pages | {int(n): page for n, page in push.get("ledger", {}).items()}

    def hello(self):
        digests = {number: digest for number, (digest, _) in self.pages.items()}
        return {"snapshot": self.snapshot, "ledger": digests}

    def sealed(self, wanted=None):
        """The wanted pages, or else the last."""
        return {number: self.pages[number][1] for number in wanted or sorted(self.pages)[-1:]}
