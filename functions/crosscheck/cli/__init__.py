"""The command line. A command is a function in a module of its name, listed in `app.COMMANDS`."""
