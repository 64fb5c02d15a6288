"""What bad input raises. Each message names the cause and is fit to show to a user."""


class InputError(ValueError):
    """A value that pokercalc cannot work with."""


class CardError(InputError):
    """An unknown or repeated card, or the wrong number of cards."""


class PayTableError(InputError):
    """A pay table that is unreadable, incomplete or ambiguous."""


class IllegalMoveError(InputError):
    """A move that the rules do not allow now. The round is unchanged."""
