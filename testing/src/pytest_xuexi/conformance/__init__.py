"""What every driver has to do, tested through the hooks alone.

In a test module of the driver's own package::

    from pytest_xuexi.conformance import *

    @pytest.fixture
    def driver_plugin(tmp_path):
        return MyDriver(profile=tmp_path)

``driver_plugin`` gives the object that implements the eye and hand hooks, not yet attached. Each
test works in a tab that it opens and closes. A test of a capability that the driver does not
declare is skipped.
"""

from pytest_xuexi.conformance._capabilities import TestCapabilities
from pytest_xuexi.conformance._frames import TestFrames, TestSandbox
from pytest_xuexi.conformance._input import TestKeys, TestPointer
from pytest_xuexi.conformance._media import TestCapture, TestFetch
from pytest_xuexi.conformance._rig import rig
from pytest_xuexi.conformance._tabs import TestDialogs, TestNavigation, TestTabs

__all__ = [
    "TestCapabilities",
    "TestCapture",
    "TestDialogs",
    "TestFetch",
    "TestFrames",
    "TestKeys",
    "TestNavigation",
    "TestPointer",
    "TestSandbox",
    "TestTabs",
    "rig",
]
