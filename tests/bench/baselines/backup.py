"""The plainest backup: backup.py DATABASE FILE. It copies the pages, and checks nothing."""

import sqlite3
import sys

sqlite3.connect(sys.argv[1]).backup(sqlite3.connect(sys.argv[2]))
