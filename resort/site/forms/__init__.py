"""The guests' forms. They may import what `resort.site` may."""
