"""Invoices and credit notes as Factur-X, XRechnung and FatturaPA, and the pages that give them out."""
