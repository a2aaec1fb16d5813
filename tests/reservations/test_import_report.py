"""An import's report is stored as findings, and put into words when it is shown."""

import importlib
import json
from collections import Counter
from datetime import date
from decimal import Decimal
from typing import get_args, get_origin

import msgspec
import pytest
from django.apps import apps

from reservations.models import Guest, Stay
from resort.workflows.privacy.erasure import erase_guest
from resort_core.dates import Span
from resort_core.imports.findings import RecordCount
from resort_core.imports.report import Report
from resort_core.models import Import
from resort_core.stored_facts import AnyFact, fact_classes
from resort_core.tables.findings import BadRow, CellFault, Finding, NotADate, Quoted
from tests.support.files import stay

KINDS = [kind for kind in fact_classes(Finding) if kind not in (CellFault, RecordCount)]
SAMPLES = {
    int: 1234,
    str: "no_show",
    Stay.Status: Stay.Status.NO_SHOW,
    date: date(2025, 1, 31),
    Decimal: Decimal("1080.50"),
    Span: Span(date(2025, 1, 31), date(2025, 2, 2)),
    AnyFact: Quoted("{braces}"),
}


def sample_of(kind):
    if kind in SAMPLES:
        return SAMPLES[kind]
    if get_origin(kind) is list:
        return [sample_of(*get_args(kind))]
    if get_args(kind):
        return sample_of(get_args(kind)[0])
    return kind(**{field.name: sample_of(field.type) for field in msgspec.structs.fields(kind)})


def test_each_kind_has_a_name_of_its_own():
    names = Counter(kind.__name__ for kind in KINDS)
    assert len(names) > 70
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("kind", KINDS)
def test_each_finding_reads_the_same_after_it_was_stored(kind):
    report = Report(summary=[sample_of(kind)])
    again = Report.from_json(json.loads(json.dumps(report.as_json())))
    assert again == report
    assert again.facts == report.facts != [""]


def test_the_stored_report_holds_values_and_no_sentences(load):
    rows = [stay("A", 3, room="101"), stay("B", 3, room="101"), stay("C", 3) | {"departure": "soon"}]
    report = load(rows, skip_bad_rows=True)
    stored = Import.objects.get().report
    assert Report.from_json(stored) == report
    assert report.bad_rows.findings == [BadRow(4, "departure", NotADate(text="soon"))]
    assert report.bad_rows.lines == ["Row 4, column “departure”: “soon” is not a date."]
    assert report.misfits.lines == ["B, Fri 13 Jun to Sun 15 Jun 2025: Room 101 is taken."]
    assert "is not a date" not in str(stored)


def test_erasing_a_guest_leaves_the_report_readable(load):
    rows = [
        stay("A", -9, guest_name="No Show", status="no_show"),
        stay("B", 3) | {"departure": "ask No Show"},
    ]
    load(rows, skip_bad_rows=True)
    erase_guest(guest=Guest.objects.get(), user=None)
    report = Report.from_json(Import.objects.get().report)
    assert report.facts == ["1 reservation: 1 no-show."]
    assert report.bad_rows.lines == ["Row 3, column “departure”: “ask [erased]” is not a date."]


def test_a_report_of_sentences_reads_as_before_once_it_is_migrated(db):
    sentences = {
        "added": 7,
        "changed": 1,
        "unchanged": 2,
        "facts": ["10 reservations: 10 confirmed."],
        "notices": {
            "counts": {"Without a night, kept": 6},
            "examples": {"Without a night, kept": [*"abcde"]},
        },
        "bad_rows": {"count": 501, "lines": ["Row 2, column “{x}”: is empty."]},
        "conflicts": {"count": 0, "lines": []},
        "misfits": {"count": 1, "lines": ["a, Fri 13 Jun 2025: Room 9 does not exist."]},
        "twin_ids": [4],
    }
    old = Import.objects.create(report=sentences)
    unchecked = Import.objects.create()
    migration = importlib.import_module("resort_core.migrations.0013_import_reports_as_findings")
    migration.keep_sentences_as_findings(apps, None)
    report = Report.from_json(Import.objects.get(pk=old.pk).report)
    assert str(report.headline) == "7 added, 1 changed, 2 unchanged, 0 conflicts, 501 skipped"
    assert report.facts == sentences["facts"]
    assert report.notice_lines == ["Without a night, kept: 6 (a, b, c, d, e, …)"]
    assert report.bad_rows.lines == sentences["bad_rows"]["lines"]
    assert report.misfits.lines == sentences["misfits"]["lines"]
    assert report.twin_ids == [4]
    assert Import.objects.get(pk=unchecked.pk).report == {}
