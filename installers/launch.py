"""Where both of the built app's programs start."""

from pitchload_desktop.cli.grammar import main

raise SystemExit(main())
