"""Webhooks and their deliveries."""

import json
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from resort.api.endpoints import Records, writes
from resort.api.fields import Id, Line, Shape
from resort.api.lists import Filters, audited_since
from resort.api.webhooks import changes
from resort.api.webhooks.event_types import EventType
from resort.api.webhooks.models import LONGEST_ADDRESS, Delivery, Webhook
from resort.api.webhooks.status import with_status
from resort_core.staff.roles import Right


class WebhookSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = Line(max_length=100)
    url = serializers.CharField(max_length=LONGEST_ADDRESS)
    events = serializers.ListField(
        child=serializers.ChoiceField(EventType.choices), min_length=1, max_length=100
    )
    is_paused = serializers.BooleanField(required=False, help_text="Its events wait, for three days.")
    is_failing = serializers.BooleanField(read_only=True)


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.CharField(required=False, help_text="Only in the first answer, not in a repeat's.")


class DeliverySerializer(Shape):
    id = serializers.IntegerField()
    webhook = serializers.IntegerField(source="webhook_id")
    event = serializers.SerializerMethodField(help_text="What is sent.")
    state = serializers.ChoiceField(Delivery.State.choices)
    queued_at = serializers.DateTimeField()
    attempts = serializers.IntegerField()
    attempted_at = serializers.DateTimeField(allow_null=True)
    error = serializers.CharField(allow_blank=True, help_text="Of the last attempt, for a person to read.")

    def get_event(self, delivery: Delivery) -> dict[str, Any]:
        return dict(json.loads(delivery.body))


class WebhookActionSerializer(Shape):
    pass


class WebhooksView(mixins.DestroyModelMixin, Records):
    reading = Right.MANAGE_PROPERTY
    writing = Right.MANAGE_PROPERTY
    serializer_class = WebhookSerializer
    _secret = ""

    def get_queryset(self) -> QuerySet[Webhook]:
        return with_status()

    def changed_since(self, moment: datetime) -> Q:
        return Q(pk__in=audited_since(Webhook, moment))

    @writes(WebhookSerializer, WebhookWithSecretSerializer, 201)
    def create(self, request: Request) -> Response:
        def add(data: dict[str, Any]) -> Webhook:
            webhook, self._secret = changes.add_webhook(
                name=data["name"], url=data["url"], types=data["events"], user=self.user
            )
            return self._paused_as_asked(webhook, data)

        return self._with_secret(self.write(WebhookSerializer, add, 201))

    @writes(WebhookSerializer, WebhookSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        def change(data: dict[str, Any]) -> Webhook:
            webhook = self.get_object()
            values = vars(webhook) | data
            changes.change_webhook(
                webhook, name=values["name"], url=values["url"], types=values["events"], user=self.user
            )
            return self._paused_as_asked(webhook, data)

        return self.write(WebhookSerializer, change)

    def perform_destroy(self, instance: Webhook) -> None:
        changes.remove_webhook(instance, user=self.user)

    @writes(WebhookActionSerializer, WebhookWithSecretSerializer)
    @action(["POST"], detail=True)
    def secret(self, request: Request, pk: int) -> Response:
        """Makes a new secret. The former one signs too for a day."""

        def renew(data: dict[str, Any]) -> Webhook:
            webhook: Webhook = self.get_object()
            self._secret = changes.renew_secret(webhook, user=self.user)
            return webhook

        return self._with_secret(self.write(WebhookActionSerializer, renew))

    @writes(WebhookActionSerializer, WebhookSerializer)
    @action(["POST"], detail=True)
    def test(self, request: Request, pk: int) -> Response:
        """Queues an event of the type `webhook.test`. Its outcome is among the deliveries."""
        return self.write(
            WebhookActionSerializer, lambda data: changes.send_test(self.get_object(), user=self.user).webhook
        )

    def _paused_as_asked(self, webhook: Webhook, data: dict[str, Any]) -> Webhook:
        if "is_paused" in data:
            switch = changes.pause if data["is_paused"] else changes.resume
            switch(webhook, user=self.user)
        return webhook

    def _with_secret(self, response: Response) -> Response:
        if self._secret:
            response.data["secret"] = self._secret
        return response


class DeliveryFilters(Filters):
    webhook = Id(required=False)
    state = serializers.ChoiceField(Delivery.State.choices, required=False)


class DeliveriesView(Records):
    reading = Right.MANAGE_PROPERTY
    writing = Right.MANAGE_PROPERTY
    serializer_class = DeliverySerializer
    filters = DeliveryFilters

    def get_queryset(self) -> QuerySet[Delivery]:
        return Delivery.objects.all()

    def changed_since(self, moment: datetime) -> Q:
        return Q(queued_at__gte=moment) | Q(attempted_at__gte=moment)

    @writes(WebhookActionSerializer, DeliverySerializer)
    @action(["POST"], detail=True)
    def resend(self, request: Request, pk: int) -> Response:
        """With the same event id."""

        def queue(data: dict[str, Any]) -> Delivery:
            delivery: Delivery = self.get_object()
            changes.resend(delivery.webhook, Delivery.objects.filter(pk=pk), user=self.user)
            return delivery

        return self.write(WebhookActionSerializer, queue)
