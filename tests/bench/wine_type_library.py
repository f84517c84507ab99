"""Import it before pywinauto, which then gets along with Wine's type library of UI Automation as with Windows' own."""

import ctypes
import pathlib
import re
import sys

# The multithreaded apartment, which pywinauto chooses when it is the first to import comtypes.
sys.coinit_flags = 0

import comtypes.client
import comtypes.safearray

UIA_CLIENT_LIBRARY = ("{944DE083-8FB8-45CF-BCB7-C477ACB2F897}", 1, 0)
# The lab's drive Y: is /usr/share.
UIA_HEADER = pathlib.Path(r"Y:\mingw-w64\include\uiautomationclient.h")

get_module = comtypes.client.GetModule
make_array_type = comtypes.safearray._make_safearray_type


def get_module_by_id(name):
    """pywinauto takes the first library in the file, and Wine has another in that place. Wine's also lacks the ids."""
    if name != "UIAutomationCore.dll":
        return get_module(name)
    module = get_module(UIA_CLIENT_LIBRARY)
    if not hasattr(module, "UIA_ValuePatternId"):
        for constant, value in re.findall(r"#define (UIA_\w+Id) \(?(\d+)", UIA_HEADER.read_text()):
            setattr(module, constant, int(value))
    return module


def make_array_of_pointers(item):
    """Wine declares arrays of interfaces, where comtypes expects arrays of pointers to them."""
    return make_array_type(ctypes.POINTER(item) if issubclass(item, comtypes.IUnknown) else item)


comtypes.client.GetModule = get_module_by_id
comtypes.safearray._make_safearray_type = make_array_of_pointers
# What comtypes generates stays in memory, since two servers may start at once.
comtypes.client.gen_dir = None
