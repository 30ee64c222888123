"""How a scenario is written down."""

from collections.abc import Callable
from dataclasses import dataclass

from crosscheck.diagnosis.graph import ABSENCE_KINDS
from tests.support import builders as b

SCENARIOS = []


@dataclass(frozen=True)
class Scenario:
    """
    Attributes:
        expected: Each finding's rule or category, by its object's name or the start of it. The first leads.
        says: What the first finding must state, besides repeating the error.
        blocks: The names in the first finding's `affected`.
        info: Nobody is to be notified.
        uninstalled: No provider is added for its managed resources.
        rests_on_absence: It shows only where the Snapshot knows what does not exist.
        alone: It would change what other scenarios in the same cluster give.
    """

    build: Callable
    expected: dict
    incidents: int = 1
    says: tuple = ()
    blocks: frozenset | None = None
    info: bool = False
    uninstalled: bool = False
    rests_on_absence: bool = False
    alone: bool = False

    @property
    def name(self):
        return self.build.__name__

    def objects(self):
        """With a healthy provider for each API group that the scenario brings none for."""
        own = self.build()
        views = [b.view(obj) for obj in own]
        served = {
            ref["name"].partition(".")[2] for view in views for ref in view.get("status.objectRefs", [])
        }
        unserved = {view.group for view in views if view.role == "managed"} - served
        for group in () if self.uninstalled else sorted(unserved):
            name = "provider-" + group.replace(".", "-")
            own += [*b.package(name, f"Thing.{group}"), b.package_pod(name)]
        return own

    def snapshot(self):
        """As a scan has it, which knows that it has seen everything."""
        objects = self.objects()
        return b.snapshot(
            objects, complete=sorted(ABSENCE_KINDS | {b.view(obj).group_kind for obj in objects})
        )


def scenario(expected=None, **fields):
    def register(build):
        SCENARIOS.append(Scenario(build, expected or {}, **fields))
        return build

    return register
