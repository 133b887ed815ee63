"""Where both of the built app's programs start."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from pitchload_desktop.cli.grammar import main

# An icon starts it in the program's own folder, or in / on a Mac, where file dialogs would open.
if Path(sys.executable).stem == "pitchload-window" and not sys.argv[1:]:
    with suppress(OSError):
        os.chdir(platformdirs.user_documents_dir())

raise SystemExit(main())
