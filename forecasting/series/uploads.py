"""A file of series from the page: stored at once, or kept while a question about it is open."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from django.utils import timezone

from forecasting.models import SeriesUpload
from forecasting.series.file_reader import UNNAMED, FileSeries, read_series
from forecasting.series.storage import Stored, store_series
from resort_core.imports.uploads import KEPT_FOR
from resort_core.models import User
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.card_masking import card_free_copy
from resort_core.tables.options import Options
from resort_core.text import one_line

MAX_UPLOAD_BYTES = 5_000_000


@dataclass(frozen=True)
class Answers:
    """What the user has said about a file so far."""

    name: str
    kind: str
    is_known_ahead: bool
    options: Options
    gaps: str
    replaces: bool | None


def waiting_upload(pk: int, user: User) -> SeriesUpload:
    upload = SeriesUpload.objects.filter(pk=pk, user=user, created_at__gte=timezone.now() - KEPT_FOR).first()
    if not upload:
        raise Refusal(
            "series_upload_over",
            "That upload is over: it was stored or cancelled, or has waited for more than a day.",
        )
    return upload


def load_upload(upload: SeriesUpload, answers: Answers) -> tuple[list[Stored], list[str]]:
    """The series, and notes on what was left out. With `ChoiceNeeded` the upload is saved for the answer."""
    with _on_disk(upload) as path:
        try:
            found = read_series(path, answers.options, gaps=answers.gaps)
            stored = store_series(
                [_named(series, answers.name) for series in found],
                kind=answers.kind,
                is_known_ahead=answers.is_known_ahead,
                replaces=answers.replaces,
                user=upload.user,
                unnamed=one_line(Path(upload.file_name).stem.replace("_", " ")) or UNNAMED,
            )
        except ChoiceNeeded:
            if not upload.pk:
                with card_free_copy(path, ()) as safe:
                    upload.content = safe.read_bytes()
                upload.save()
            raise
    if upload.pk:
        upload.delete()
    return stored, found.notes


def forget_old_series_uploads() -> None:
    SeriesUpload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


@contextmanager
def _on_disk(upload: SeriesUpload) -> Iterator[Path]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(upload.content)
        file.flush()
        yield Path(file.name)


def _named(series: FileSeries, name: str) -> FileSeries:
    if not name:
        return series
    own = series.points.name
    return replace(series, points=replace(series.points, name=name if own == UNNAMED else f"{name}: {own}"))
