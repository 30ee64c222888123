"""Rules as data: how they are loaded, matched and filled in. The built-in ones are in `builtin/`."""
