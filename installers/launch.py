"""Where both of the built app's programs start."""

from pitchload_desktop.cli import main

raise SystemExit(main())
