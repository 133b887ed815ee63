"""The whole product without a window, behind `club.Club`."""
