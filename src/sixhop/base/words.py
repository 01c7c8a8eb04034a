"""Numbers as people read them."""

from decimal import Decimal


def counted(count: int, noun: str) -> str:
    return f"{Decimal(count):,.30g} {noun}{'s' * (count != 1)}"


def cost_text(cost: float) -> str:
    """Keep whole numbers whole, and four digits or two decimals of the others.

    >>> [cost_text(cost) for cost in (12_345_678.0, 1234.5678, 0.1 + 0.2, 1 / 300)]
    ['12,345,678', '1,234.57', '0.3', '0.003333']
    """
    return f"{round(cost, 2):,.15g}" if cost >= 100 else f"{cost:.4g}"
