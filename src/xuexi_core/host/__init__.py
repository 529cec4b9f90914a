"""A session and its parts: plugins, the call pipeline and the services."""
