"""pywinauto behind the thinnest possible MCP server. Arguments: the folder of its packages, and its back end."""

import json
import site
import sys

PACKAGES, BACKEND = sys.argv[1:]
site.addsitedir(PACKAGES)

import wine_type_library
from pywinauto import Desktop
from pywinauto.timings import Timings

# Controls are found once and kept as wrappers, with no matching of similar names and no pause after a click.
Timings.fast()
Timings.after_click_wait = 0
DESKTOP = Desktop(backend=BACKEND, allow_magic_lookup=False)

# From fixtures/win32/form.c. This back end is quickest by id, since a classic edit has no label of its own.
CONTROL_IDS = {"Name": 100, "Email": 101, "City": 102, "Notes": 105, "Code": 106}


class Win32Form:
    def __init__(self, window, fields):
        self.window = window
        edits = {edit.control_id(): edit for edit in window.children(class_name="Edit")}
        self.edits = [edits[CONTROL_IDS[name]] for name in fields]

    def set_and_read(self, edit, value):
        return edit.set_edit_text(value).window_text()

    def presser(self, label):
        return self.window.children(class_name="Button", title=label)[0].click


class UiaForm:
    def __init__(self, window, fields):
        self.window = window
        edits = {edit.element_info.name.rstrip(":"): edit for edit in window.descendants(control_type="Edit")}
        self.edits = [edits[name] for name in fields]

    def set_and_read(self, edit, value):
        edit.iface_value.SetValue(value)
        return edit.get_value()

    def presser(self, label):
        return self.window.descendants(title=label)[0].invoke


def fill(window, fields, values, button=None):
    """For each value, sets every field, reads it back, and presses the button."""
    form = (UiaForm if BACKEND == "uia" else Win32Form)(window, fields)
    press = form.presser(button) if button else None
    for value in values:
        for edit in form.edits:
            assert form.set_and_read(edit, value) == value
        if press:
            press()
    return {}


def read_table(window):
    if BACKEND == "uia":
        # The header is among the rows, as one text.
        return {"rows": [row for row in window.descendants(class_name="SysListView32")[0].texts() if len(row) > 1]}
    table = window.children(class_name="SysListView32")[0]
    columns = table.column_count()
    cells = table.texts()[1:]
    return {"rows": [cells[start : start + columns] for start in range(0, len(cells), columns)]}


TOOLS = {"fill": fill, "read_table": read_table}


def call(name, arguments):
    del arguments["pid"]
    window = DESKTOP.window(handle=arguments.pop("window_id")).wrapper_object()
    return {"structuredContent": TOOLS[name](window, **arguments)}


for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = call(**request["params"]) if request["method"] == "tools/call" else {}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
