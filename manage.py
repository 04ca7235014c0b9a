#!/usr/bin/env python
from truco.cli import main

if __name__ == "__main__":
    main()
