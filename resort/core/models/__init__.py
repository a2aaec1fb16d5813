from resort.core.models.audit import AuditEntry
from resort.core.models.imports import Import, Importable, Revision, UploadChunk
from resort.core.models.job import Job
from resort.core.models.mail import Mail
from resort.core.models.property import Property
from resort.core.models.pulse import Pulse
from resort.core.models.sent_form import SentForm
from resort.core.models.user import User

__all__ = [
    "AuditEntry",
    "Import",
    "Importable",
    "Job",
    "Mail",
    "Property",
    "Pulse",
    "Revision",
    "SentForm",
    "UploadChunk",
    "User",
]
