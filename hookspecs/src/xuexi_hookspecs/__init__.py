"""The contract between the xuexi host and its plugins.

A plugin is a module named by an entry point in the group ``xuexi``. It sets ``XUEXI_API`` to the
version that it was written for and marks its functions with :data:`hookimpl`.

- ``specs``: the hooks
- ``driver``: what a driver reports and is given
- ``faults``, ``launching``: a driver's errors, and finding its browser
- ``page``: what the host makes of a page, and the page service
- ``tools``: declaring a tool, and its call and result
- ``services``: the host, storage, and ways to reach the person
- ``models``: language models, reviewers and other things that a plugin can offer
- ``commands``: command-line subcommands
- ``errors``: the one error type
"""

import pluggy

__all__ = ["API_VERSION", "hookimpl"]

API_VERSION = 1

hookimpl = pluggy.HookimplMarker("xuexi")
