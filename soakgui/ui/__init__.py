"""The main window, its panels and the players' screen."""

import builtins

import PySide6.QtCore  # noqa: F401

# From now on PySide would read the source of every imported module, for `__feature__`, unused here.
builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
