"""The one failure that a service reports to its operator."""


class ServiceError(Exception):
    """A service cannot start or go on. The message is one line that names the cause."""
