"""A table of forecast figures, which knows the rows that rest on an override."""

from dataclasses import dataclass, field, replace

from billing.reports.table import Column, ReportTable
from resort_core.text import plural


@dataclass
class ForecastTable(ReportTable):
    # For each row, how many of its nights are overridden.
    overridden: list[int] = field(default_factory=list)

    def for_export(self) -> ReportTable:
        if not any(self.overridden):
            return self
        return replace(
            self,
            columns=[*self.columns, Column("Nights overridden", "count")],
            rows=[[*row, count] for row, count in zip(self.rows, self.overridden, strict=True)],
            total=self.total and [*self.total, sum(self.overridden)],
        )

    def for_page(self, currency: str) -> ReportTable:
        """The mark stands with the period, which stays in view."""
        rows = []
        for (period, *figures), count in zip(self.rows, self.overridden, strict=True):
            mark = "override" if count == 1 else plural(count, "override")
            label = f"{self.columns[0].shown(period, currency)} ({mark})" if count else period
            rows.append([label, *figures])
        return replace(self, rows=rows)
