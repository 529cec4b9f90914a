"""Each fault, in mid-call and through a whole session: a clear error, soon, and then work again."""

import pytest

from tests.faults.world import FAULTS, TIMEOUT_S

SOON_S = 4
"""Twice the promise, for a loaded machine, and under every timeout that could end the wait."""


@pytest.mark.parametrize(("fault", "during", "code"), FAULTS)
async def test_a_fault_is_a_clear_error_and_the_next_call_works(world, fault, during, code):
    reply = await getattr(world, fault)(during)
    if code:
        assert reply.error and reply.error.code in code.split(), reply.text
        assert reply.error.hint
    assert world.took < SOON_S + (TIMEOUT_S if code == "TIMEOUT" else 0)
    await world.works()
