"""A file on its way from the browser to a worker."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from resort_core.models import Import, UploadChunk, User
from resort_core.refusals import Refusal
from resort_core.tables.card_masking import card_free_copy
from resort_core.tables.layout import Layout
from resort_core.tables.size_limits import check_size

KEPT_FOR = timedelta(days=1)
_CHUNK_BYTES = 2_000_000


def store(*, kind: str, file: UploadedFile[bytes], user: User, layouts: Sequence[Layout[Any]]) -> Import:
    """Card numbers are masked first, so they never reach the database or a backup."""
    check_size(file.size or 0)
    with tempfile.NamedTemporaryFile() as original:
        original.writelines(file.chunks())
        original.flush()
        with card_free_copy(Path(original.name), layouts) as path, path.open("rb") as safe:
            upload = Import.objects.create(kind=kind, file_name=(file.name or "")[:255], user=user)
            while data := safe.read(_CHUNK_BYTES):
                upload.chunks.create(data=data)
    return upload


@contextmanager
def local_copy(upload: Import) -> Iterator[Path]:
    ids = list(upload.chunks.order_by("id").values_list("id", flat=True))
    if not ids:
        raise Refusal("import_upload_expired", "An upload is kept for one day. Please upload the file again.")
    with tempfile.NamedTemporaryFile() as copy:
        for chunk_id in ids:
            copy.write(UploadChunk.objects.get(pk=chunk_id).data)
        copy.flush()
        yield Path(copy.name)


def forget_old_uploads() -> None:
    old = UploadChunk.objects.filter(upload__created_at__lt=timezone.now() - KEPT_FOR)
    for upload in Import.objects.filter(pk__in=old.values("upload")):
        forget_file(upload)


def forget_file(upload: Import) -> None:
    upload.chunks.all().delete()
    upload.preview = {}
    upload.save(update_fields=["preview"])
