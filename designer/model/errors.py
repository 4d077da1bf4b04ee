"""The errors that are the user's to read."""


class Refusal(Exception):
    """Something asked for cannot be done. The message names the cause; nothing was changed."""


class IllegalDesign(Refusal):
    """A ship that breaks her ruleset's rules was sent to fight."""
