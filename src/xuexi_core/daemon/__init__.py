"""``xuexi call``: a small client, and the background process that keeps its sessions.

``client`` and ``link`` run at every call, so they import only a little of the standard library.
"""
