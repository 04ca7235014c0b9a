"""Members of a group without a browser: they keep its pages, and go where its page would go."""

import asyncio
import re
import secrets
import urllib.request

import msgspec

from tests.support.bots import Bot


def post(server, path, token, body=b""):
    """The answer's text. Raises `HTTPError` for a refusal."""
    request = urllib.request.Request(server.url + path, token.encode() + b"\n" + body)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return response.read().decode()


class Member(Bot):
    """One browser's socket to a group. `state` has the last value of each key that was pushed."""

    path = "group/"

    def __init__(self, server, group=None, address=None, language="en"):
        super().__init__(server, address, language)
        self.group = group
        self.pages = {}
        self.tables = {}
        self.state = {}
        self.sections = {}

    @property
    def digests(self):
        return {number: digest for number, (digest, _) in self.pages.items()}

    async def found(self, name, nickname):
        body = msgspec.json.encode(
            {"seed": secrets.token_hex(8), "name": name, "nickname": nickname}
        )
        path = await asyncio.to_thread(post, self.server, "/g/new/", self.token, body)
        self.group = path.split("/")[2]
        return await self.open()

    async def join(self, nickname):
        await self.open()
        await self.do(do="enrol", nickname=nickname)
        return self

    async def open(self, **hello):
        """Returns once the group has answered: with its page, or with why there is none."""
        self.state, self.sections, self._hello = {}, {}, hello
        await self.connect()
        await self._say_hello()
        await self.until(lambda: "me" in self.state or "refused" in self.state)
        return self

    async def _say_hello(self, wanted=()):
        if wanted:
            for start in range(0, len(wanted), 40):
                pages = {n: self.pages[str(n)][1] for n in wanted[start : start + 40]}
                await self.send(do="pages", pages=pages)
        said = {"group": self.group, "token": self.token, "language": self.language}
        await self.send(do="hello", digests=self.digests, **said, **self._hello)

    async def do(self, **command):
        """Returns the words of a refusal or a question, or None once the command is done."""
        for key in ("done", "notice", "ask"):
            self.state.pop(key, None)
        await self.send(**command)
        await self.until(
            lambda: self.state.get("done") == command["do"] or {"notice", "ask"} & self.state.keys()
        )
        return self.state.get("notice") or self.state.get("ask")

    async def look(self, at):
        await self.send(do="look", at=at)
        await self.until(lambda: self.state.get("at") == at)
        return self.screen

    async def sit_at(self, table, on_push=None):
        """A bot on a table's page, in this same browser."""
        bot = Bot(self.server, self.address, self.language)
        bot.token, bot.on_push = self.token, on_push or bot.on_push
        bot.kept = self.tables.setdefault(table, bot.kept)
        return await bot.enter("guest", table=table, **bot.kept.hello())

    async def follow(self):
        """Goes to the table that the group has for it, and stays in touch with the group."""
        await self.until(lambda: self.state.get("follow"))
        table = self.state["follow"]
        assert not await self.do(do="go", table=table)
        await self.leave()
        bot = await self.sit_at(table)
        await self.open(table=table)
        return bot

    def found_in(self, section, pattern):
        return re.findall(pattern, self.sections.get(section, ""))

    async def _hear(self, text):
        push = msgspec.json.decode(text)
        self.pages |= push.get("ledger", {})
        self.state |= push
        shown = self.sections | push.get("sections", {})
        self.sections = {name: shown[name] for name in self.state.get("layout", ())}
        self.screen = "".join(self.sections.values())
        self.on_push(text, push)
        self._news.set()
        if "want" in push:
            await self._say_hello(push["want"])
        if push.get("newcomers"):
            await self.send(do="welcome", people=push["newcomers"]["people"])
        if "more" in push:
            await self.send(do="more")


async def gather_group(server, size, address=lambda number: None):
    """A group's members, all online, in both languages. The first is its organiser."""
    first = await Member(server, None, address(0)).found("Truco de Quinta", "Amigo 0")
    others = [
        Member(server, first.group, address(n), ("en", "pt-br")[n % 2]) for n in range(1, size)
    ]
    await asyncio.gather(*(each.join(f"Amigo {n}") for n, each in enumerate(others, 1)))
    return [first, *others]


async def let_wiped_phones_in(host, count):
    """Each empty browser taps a name, and the host lets them all in with one tap."""
    phones = [await Member(host.server, host.group).open() for _ in range(count)]
    for phone, person in zip(phones, phones[0].found_in("door", r'id="claim-(\d+)"'), strict=True):
        assert not await phone.do(do="claim", person=person)
    await host.until(lambda: len(host.found_in("knocks", 'id="knock-')) == count)
    [everyone] = host.found_in("knocks", r"""id="vouch-all"[^>]*data-send='(.*?)'""")
    assert not await host.do(**msgspec.json.decode(everyone))
    for phone in phones:
        await phone.until(lambda phone=phone: phone.state["me"] and phone.digests == host.digests)
    return phones


async def start_tournament(organiser, **plan):
    for command in (
        {"do": "set_rules", "choices": {"seats": "4", "pace": "fast", "level": "easy"}},
        {"do": "open_sign_up", "size": 2},
        {"do": "enter_everyone"},
        {"do": "start_tournament", **plan},
    ):
        assert not await organiser.do(**command)
