"""The staff's pages about inquiries, and the address to which portals push. They import no workflow."""
