"""The specials in a price, as prices and stays show them."""

from rest_framework import serializers

from resort.api.fields import Money, Shape


class SpecialInPriceSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    amount = Money(
        read_only=True, help_text="It is in the price already, with its tax. Below zero for a saving."
    )
