"""Logarithms and odds from + - * / and sqrt, since `math.log` differs between machines."""

from math import sqrt

_HALVINGS = 20
_PARTS = 1 << _HALVINGS
MARKS_A_UNIT = 10  # of log-odds


def log(x: float) -> float:
    """
    >>> round(log(10), 4)
    2.3026
    """
    for _ in range(_HALVINGS):
        x = sqrt(x)
    return (x - 1) * _PARTS


def exp(x: float) -> float:
    """
    >>> round(exp(1), 4)
    2.7183
    """
    power = 1 + x / _PARTS
    for _ in range(_HALVINGS):
        power *= power
    return power


def odds_of(edge: float) -> float:
    """The chance of winning with an edge of so many marks.

    >>> round(odds_of(8), 2)
    0.69
    """
    return 1 / (1 + exp(-edge / MARKS_A_UNIT))


def edge_of(odds: float) -> float:
    """The edge in marks that gives that chance, which is above 0 and below 1."""
    return MARKS_A_UNIT * log(odds / (1 - odds))
