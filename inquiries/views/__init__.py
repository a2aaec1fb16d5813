"""The staff's pages about inquiries. They import no workflow."""
