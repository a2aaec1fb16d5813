"""A row or a column in another currency than the property's is refused."""

import re
from typing import Any

from resort_core.refusals import ChoiceNeeded
from resort_core.tables.currency_signs import currency_signs, foreign_currency_in, is_currency
from resort_core.tables.findings import ForeignCurrency, Unreadable
from resort_core.tables.header_row import Header
from resort_core.tables.layout import Kind, Surroundings


def refuse_foreign_headings(header: Header[Any], surroundings: Surroundings) -> None:
    for column in header.layout.columns:
        if column.kind is Kind.AMOUNT and column.name in header.positions and surroundings.currency:
            heading = header.heading(column.name)
            if foreign := foreign_currency_in(heading, surroundings.currency):
                raise ChoiceNeeded(
                    "column_in_foreign_currency",
                    "The column “{heading}” is in {foreign}, not in the property's currency, {currency}. "
                    "Choose another for {column}, or choose none.",
                    heading=heading,
                    foreign=foreign,
                    currency=surroundings.currency,
                    column=column.name,
                    option="columns",
                    choices=(column.name,),
                )


def own_currency(text: str, currency: str) -> str:
    """Also as "EUR (€)"."""
    parts = {part.strip() for part in re.split("[()]", text.upper())} - {""}
    if not parts <= currency_signs(currency):
        raise Unreadable(ForeignCurrency(currency))
    return currency


def looks_like_foreign_currencies(values: set[str], surroundings: Surroundings) -> bool:
    signs = {value.upper().removesuffix(".") for value in values}
    # Alone, one such as "FR" or "ALL" is more likely something else.
    is_money = signs <= currency_signs("") if len(signs) > 1 else all(map(is_currency, signs))
    return is_money and not signs <= currency_signs(surroundings.currency)
