"""Formatting for guest pages, in their language."""

from decimal import Decimal

from django import template

from online import local

register = template.Library()


@register.simple_tag(takes_context=True)
def price(context: template.Context, amount: Decimal) -> str:
    return local.money(amount, context["house"].currency)


@register.simple_tag(takes_context=True)
def own(context: template.Context, text: object) -> str:
    return local.own_text(text, context["house"])


register.filter("local_number", local.number)
register.filter("deadline", local.deadline)
