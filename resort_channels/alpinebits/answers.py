"""What a portal's answer says of a message. It takes or rejects a message as a whole."""

from resort_channels.alpinebits.protocol import Element, errors_in
from resort_channels.sending.adapter import Answer, Message, Rejection
from resort_channels.sending.grid import Topic
from resort_core.refusals import Refusal
from resort_core.text import one_line

_ADVISORY = "11"
_LONGEST_REMARK = 500
_ASKED_FOR = {
    "ALPINEBITS_SEND_INVENTORY": Topic.ROOMS,
    "ALPINEBITS_SEND_FREEROOMS": Topic.AVAILABILITY,
    "ALPINEBITS_SEND_RATEPLANS": Topic.RATES,
}


def answer_to(message: Message, root: Element) -> Answer:
    errors = root.findall("{*}Errors/{*}Error")
    warnings = root.findall("{*}Warnings/{*}Warning")
    if not errors and root.find("{*}Success") is None:
        raise Refusal("alpinebits_answer_empty", "The portal's answer has neither a success nor an error.")
    # A portal may warn that it does not have a plan that is to be removed, which is as it should be.
    is_removal = message.topic == Topic.RATES and not message.sets
    objections = [] if is_removal else [each for each in warnings if each.get("Type") != _ADVISORY]
    said = errors_in(root) or _words(objections) or ("A warning without words" if objections else "")
    reason = Refusal("alpinebits_rejected", "The portal says: {said}", said=said[:_LONGEST_REMARK])
    statuses = {each.get("Status", "") for each in errors + warnings}
    return Answer(
        rejections=[Rejection(message.sets | message.drops, reason)] if said else [],
        advice="" if said else _words(warnings)[:_LONGEST_REMARK],
        asks_for=frozenset(topic for status, topic in _ASKED_FOR.items() if status in statuses),
        asks_for_handshake="ALPINEBITS_SEND_HANDSHAKE" in statuses,
        is_error=bool(errors),
    )


def _words(warnings: list[Element]) -> str:
    return "; ".join(filter(None, (one_line(each.text or "") for each in warnings)))
