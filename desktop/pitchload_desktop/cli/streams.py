"""Writing to standard output and standard error, whose reader may stop early, as `head` does."""

import errno
import os
import sys
from typing import TextIO

_PIPE_IS_CLOSED = (errno.EPIPE, errno.EINVAL)  # Windows gives either.


def write(stream: TextIO, text: str) -> None:
    """Once the reader has gone, the rest is dropped and the command still does its work."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        if error.errno not in _PIPE_IS_CLOSED:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(message: str) -> None:
    write(sys.stderr, f"{message}\n")
