"""The e-invoice formats. Each takes an invoice's `Particulars` and gives bytes, with no query inside."""
