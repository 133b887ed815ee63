from pitchload_desktop.cli import main

raise SystemExit(main())
