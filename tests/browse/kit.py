"""Shorthand for calling the browse tools."""


class User:
    def __init__(self, session):
        self.session = session

    async def call(self, tool, **arguments):
        reply = await self.session.call(f"browser_{tool}", arguments)
        assert reply.ok, reply.text
        return reply

    async def refused(self, tool, code, **arguments):
        reply = await self.session.call(f"browser_{tool}", arguments)
        assert not reply.ok, reply.text
        assert reply.error.code == code, reply.text
        return reply

    async def outline(self, **arguments):
        return (await self.call("snapshot", **arguments)).data["outline"]

    async def ref(self, name=None, role=None):
        refs = (await self.call("snapshot")).data["refs"]
        return next(
            each["ref"]
            for each in refs
            if name in (None, each["name"]) and role in (None, each["role"])
        )

    async def act(self, action, name=None, **arguments):
        if name is not None:
            arguments["ref"] = await self.ref(name)
        return await self.call("act", action=action, **arguments)
