"""Prints the seconds of one read-only pass over a workbook's main sheet."""

import re
import sys
import time

import openpyxl

started = time.perf_counter()
workbook = openpyxl.load_workbook(sys.argv[1], read_only=True, data_only=True)
name = next(name for name in workbook.sheetnames if re.match(r"SCF \d", name))
cells = sum(len(row) for row in workbook[name].iter_rows(values_only=True))
assert cells > 0
print(time.perf_counter() - started)
