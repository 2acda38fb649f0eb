"""The package's exceptions. The module raises most of them, by name."""


class Error(Exception):
    """The base of Magnetar's own exceptions."""


class LoadError(Error):
    """A project, scene or blueprint has errors, which the message lists."""


class RunError(Error):
    """A graph failed while it ran. That ended its activation only, so the world can go on."""


class SaveError(Error):
    """A saved game cannot be written or read. The world is as it was."""


class ClosedError(Error):
    """The world has been closed."""


class ExpressionError(Error):
    """An expression is too large, has no one truth value, or mixes the columns of two views."""


class ReadOnlyError(Error):
    """A column is written to, but its view only reads it."""


class StaleViewError(Error):
    """Entities have come into or left a view's storage since the view was taken."""
