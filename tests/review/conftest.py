import asyncio
import json
from typing import NamedTuple

import pytest
from django.test import AsyncClient
from threadpoolctl import threadpool_limits


class Answer(NamedTuple):
    status: int
    text: str

    @property
    def parts(self):
        return [json.loads(line) for line in self.text.splitlines()]

    def html(self, into):
        return [part["html"] for part in self.parts if part.get("into") == into]


@pytest.fixture(scope="module", autouse=True)
def one_blas_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def post():
    async def exchange(path, body, headers):
        response = await AsyncClient().post(path, body, "text/plain", headers=headers)
        if response.streaming:
            content = b"".join([chunk async for chunk in response.streaming_content])
        else:
            content = response.content
        return Answer(response.status_code, content.decode())

    def send(path, body, language="en"):
        return asyncio.run(exchange(path, body, {"Accept-Language": language}))

    return send
