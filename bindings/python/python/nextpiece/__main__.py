"""The `nextpiece` program."""

import signal
import sys

from nextpiece import _native


def main() -> int:
    # Python's handler would only note Ctrl-C, to act on it once the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["nextpiece", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
