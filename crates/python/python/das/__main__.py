"""The `das` command."""

import signal
import sys

from das._das import run_command


def main() -> None:
    """Run the command line of this process, and exit with its status."""
    # Python's own handler would keep Ctrl-C waiting until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(sys.argv[1:]))


if __name__ == "__main__":
    main()
