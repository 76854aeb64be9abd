"""Prints a workbook as JSON, as openpyxl reads it: rows by sheet, each cell as its Python type and its text."""
import json
import sys

import openpyxl
from openpyxl.utils.escape import unescape


def described(cell):
    value = cell.value
    if value is None:
        return None
    if cell.data_type == "f":
        return ["formula", value]
    if cell.is_date:
        return ["date", value.isoformat(timespec="milliseconds")]
    return [type(value).__name__, unescape(value) if isinstance(value, str) else repr(value)]


workbook = openpyxl.load_workbook(sys.argv[1])
print(json.dumps({sheet.title: [[described(cell) for cell in row] for row in sheet.rows] for sheet in workbook}))
