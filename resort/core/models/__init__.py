from resort.core.models.audit import AuditEntry
from resort.core.models.imports import Import, Importable, UploadChunk
from resort.core.models.job import Job
from resort.core.models.property import Property
from resort.core.models.user import User

__all__ = ["AuditEntry", "Import", "Importable", "Job", "Property", "UploadChunk", "User"]
