"""What stands in the place of estimates, on a page that shows the facts without them."""

from pitchload_desktop.ui.parts import Part, button, column, label, row
from pitchload_desktop.ui.workspace import Freshness, Workspace


def awaited(workspace: Workspace) -> str:
    """For a cell."""
    return "Not updated" if workspace.estimates is Freshness.STOPPED else "Updating…"


def awaited_estimates(workspace: Workspace) -> Part:
    """For a panel."""
    if workspace.estimates is not Freshness.STOPPED:
        return label("Updating the estimates…", "muted", wrap=True)
    return column(
        label("The estimates were not updated. What you saved is kept.", "alert", wrap=True),
        row(button("Update now", workspace.refresh, "primary"), None),
    )
