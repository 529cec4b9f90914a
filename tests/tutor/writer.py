"""Writes lessons as a process of its own, and prints the title of each once it is confirmed."""

import asyncio
import sys

from xuexi_core import open_session


def body(title):
    return f"{title} begins.\n\n{'Filler. ' * 500}\n\n{title} ends."


async def main(name, count):
    async with open_session("tutor") as session:
        print("ready", flush=True)
        sys.stdin.readline()
        for n in range(count):
            title = f"{name}-{n}"
            reply = await session.call("edu_notes", {"lesson": title, "markdown": body(title)})
            assert reply.ok, reply.text
            print(title, flush=True)
            again = {"lesson": "Shared", "markdown": body("Shared"), "replace": True}
            assert (await session.call("edu_notes", again)).ok


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
