"""The `polydle` command."""

import signal
import sys

from polydle import _native


def main() -> None:
    # Python's handler would only note a Ctrl-C, for when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["polydle", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
