"""Shorthand for driving a session in tests."""


async def ok(session, tool, **arguments):
    reply = await session.call(tool, arguments)
    assert reply.ok, reply.text
    return reply


async def refused(session, tool, code, **arguments):
    reply = await session.call(tool, arguments)
    assert not reply.ok, reply.text
    assert reply.error.code == code, reply.text
    return reply


async def areas(session, *kinds):
    """Every area on the page, through all pages of eye_see."""
    found, page, more = [], 0, True
    while more:
        data = (await ok(session, "eye_see", page=(page := page + 1))).data
        found += data["areas"]
        more = data["more"]
    return [area for area in found if not kinds or area["kind"] in kinds]


async def number(session, text):
    """The number of the one listed thing with this in its label."""
    [item] = (await ok(session, "eye_list", find=text)).data["items"]
    return item["i"]


async def pick(session, area, *choose):
    return await ok(session, "hand_pick", picks=[{"i": area["i"], "choose": list(choose)}])


async def write(session, area, text):
    return await ok(session, "hand_write", writes=[{"i": area["i"], "text": text}])
