from pitchload_desktop.cli.grammar import main

raise SystemExit(main())
