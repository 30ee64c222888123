"""Where notices go. A destination is its settings and one method.

To add one, write a module here with a subclass of `Destination` whose constructor takes its settings, as
`sns.py` does. Then create it in `handlers/notify.py`, and call it from `_publish` there.
"""

from typing import Protocol

from crosscheck.model.notice import Notice


class Destination(Protocol):
    def publish(self, notice: Notice) -> None:
        """Raises unless the notice was accepted. Every destination then gets it again, with the same id."""
