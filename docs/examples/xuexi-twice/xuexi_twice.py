"""A reviewer that asks again with the options reversed, and is unsure if the answer changes."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen
from xuexi_hookspecs import hookimpl
from xuexi_hookspecs.models import Policy, Question, Reviewer, Verdict
from xuexi_hookspecs.services import Host
from xuexi_hookspecs.tools import arg

XUEXI_API = 1


@frozen
class Settings:
    ask: dict[str, Any] = arg("The reviewer to ask twice, as in gate.reviewers")


@frozen
class Twice:
    inner: Reviewer

    async def ready(self) -> None:
        await self.inner.ready()

    async def review(self, questions: Sequence[Question]) -> list[Verdict]:
        first = await self.inner.review(questions)
        second = await self.inner.review([evolve(q, options=q.options[::-1]) for q in questions])
        sure = {v.n: set(v.choose) for v in second if not v.uncertain}
        return [v if sure.get(v.n) == set(v.choose) else evolve(v, uncertain=True) for v in first]


@frozen
class Offer:
    host: Host

    @hookimpl
    def xuexi_add_policies(self, register):
        register(Policy("twice", Settings, self.create))

    def create(self, settings: Settings) -> Twice:
        keys = dict(settings.ask)
        policy = self.host.policies()[keys.pop("policy", "model")]
        return Twice(policy.create(self.host.structure(keys, policy.settings, "ask")))


@hookimpl
def xuexi_start(host, register):
    register(Offer(host))
