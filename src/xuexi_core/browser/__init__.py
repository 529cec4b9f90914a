"""The page service: seeing and working the bound tab through a driver and the page script."""

from xuexi_core.browser.page import Browser

__all__ = ["Browser"]
