#!/usr/bin/env python
from bgsite.cli import main

if __name__ == "__main__":
    main()
